import pytest

from tests.building import decided, import_records, paths
from tests.formats.reading.files import write


@pytest.fixture
def shelf(empty_project, tmp_path):
    write(tmp_path / "shelf/Wildlife/Birds/owls.txt", "Owls hunt at night")
    write(tmp_path / "shelf/Rail/trams.txt", "Trams run by day")
    empty_project.importer.documents(tmp_path / "shelf")
    return tmp_path / "shelf"


def test_a_folder_follows_its_class_when_that_is_renamed_and_moved(empty_project, shelf):
    empty_project.classes.rename("Wildlife", "Nature")
    empty_project.classes.rename("Birds", "Fowl")
    empty_project.classes.move(["Fowl"], "Rail")
    write(shelf / "Wildlife/Birds/swans.txt", "Swans swim")
    report = empty_project.importer.refresh()
    assert (report.added, report.classes, report.decisions) == (1, 0, 1)
    assert decided(empty_project, "Wildlife/Birds/swans.txt") == {"Fowl": "CONFIRMED"}


def test_other_documents_may_use_a_name_that_was_given_up(empty_project, shelf):
    empty_project.classes.rename("Rail", "Trams")
    import_records(empty_project, [{"id": "x", "text": "A wading bird", "classes": ["Rail"]}])
    assert decided(empty_project, "x") == {"Rail": "CONFIRMED"}


def test_only_an_import_brings_back_a_deleted_class(empty_project, shelf):
    empty_project.classes.delete(["Rail"])
    assert "deleted or merged" in str(empty_project.importer.refresh().unmatched[0])
    assert "Rail" not in paths(empty_project)
    empty_project.importer.documents(shelf)
    assert decided(empty_project, "Rail/trams.txt") == {"Rail": "CONFIRMED"}


@pytest.mark.parametrize("again", ["Rail", "Rail/trams.txt", ".."])
def test_a_file_is_one_document_by_whichever_folder_it_comes(empty_project, shelf, again):
    write(shelf / "Rail/trams.txt", "Trams run all night")
    report = empty_project.importer.documents(shelf / again)
    assert (report.added, report.updated) == (0, 1)
    assert empty_project.documents.get("Rail/trams.txt").text == "Trams run all night"


def test_importing_a_moved_folder_finds_the_originals_again(empty_project, shelf):
    moved = shelf.rename(shelf.with_name("moved"))
    assert empty_project.importer.documents(moved).added == 0
    assert empty_project.documents.get("Rail/trams.txt").source == str(moved / "Rail/trams.txt")


def test_a_path_may_lead_through_an_extra_parent(empty_project, tmp_path):
    table = "class,other_parents\nScience,\nArts,\nArts > Photography,Science\n"
    empty_project.importer.taxonomy(write(tmp_path / "classes.csv", table))
    report = import_records(
        empty_project, [{"id": "x", "text": "Lenses", "classes": ["Science > Photography"]}]
    )
    assert (report.classes, report.decisions) == (0, 1)


def test_a_clash_names_the_file_that_brought_it(project):
    project.decisions.reject("Optics", ["a"])
    (clash,) = import_records(project, [{"id": "a", "classes": ["Optics"]}], "labels.jsonl").clashes
    assert clash.source.endswith("labels.jsonl")
