import shutil

import pytest

from taxonomist import Decision, Origin, Project, RefusedError, TaxonomistError
from taxonomist.core.decisions import Decisions
from taxonomist.core.progress import Progress
from tests.building import decided, fill, import_records, paths, standing


@pytest.fixture
def theirs(project, tmp_path):
    """A copy made after `a` was confirmed in Optics and `b` in Physics."""
    project.decisions.confirm("Optics", "a")
    project.decisions.confirm("Physics", "b")
    (tmp_path / "theirs").mkdir()
    with Project(shutil.copy(project.path, tmp_path / "theirs" / "copy.taxo"), author="ada") as copy:
        yield copy


def merge(project, theirs, choice=None):
    found = project.colleague.compare(theirs.path)
    project.colleague.merge(found, {each.document: choice for each in found.disagreements if choice})
    return found


def test_their_work_comes_over_whole_in_one_step_and_their_file_is_untouched(project, theirs):
    theirs.classes.add_path("Arts > Dance > Ballet")
    import_records(theirs, [{"id": "new", "title": "Swan Lake", "text": "Tutus", "metadata": {"year": 1877}}])
    theirs.decisions.confirm("Ballet", "new")
    theirs.decisions.confirm("Acoustics", "b")
    theirs.decisions.reject("Music", "c")
    theirs.decisions.mark_no_class("d")
    project.classes.add_path("Sport")
    import_records(project, [{"id": "own", "title": "Chess"}], "own.jsonl")
    content, before = theirs.path.read_bytes(), project.info()
    assert not merge(project, theirs).disagreements
    assert [standing(project, id_) for id_ in ["new", *"abcd"]] == [
        standing(theirs, id_) for id_ in ["new", *"abcd"]
    ]
    assert project.documents.get("new").metadata == {"year": 1877}
    assert theirs.path.read_bytes() == content
    again = project.colleague.compare(theirs.path)
    assert not project.colleague.merge(again) and not again.remarks
    project.undo()
    assert project.info() == before


def test_a_spot_check_of_theirs_keeps_its_probability(project, theirs):
    project.decisions.confirm("Music", "c", Origin.BULK)
    with theirs._store.action("Check") as step:
        checked = Decisions.make(
            [theirs.documents.get("c").number], theirs.taxonomy.find("Music"), 1, Origin.SPOT_CHECK
        )
        step.add_decisions(checked, {int(checked.keys[0]): Decision("", probability=0.25)})
    merge(project, theirs)
    assert standing(project, "c") == standing(theirs, "c")
    assert standing(project, "c")["Music"][-1] == 0.25


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        (
            None,
            [{"Optics": "CONFIRMED"}, {"Music": "CONFIRMED"}, {"Music": "CONFIRMED", "Biology": "CONFIRMED"}],
        ),
        ("mine", [{"Optics": "CONFIRMED"}, {"Music": "CONFIRMED"}, {"Music": "CONFIRMED"}]),
        ("theirs", [{}, {"Arts": "REJECTED"}, {"Biology": "CONFIRMED"}]),
    ],
)
def test_disagreements_are_settled_as_chosen(project, theirs, choice, expected):
    project.decisions.confirm("Music", ["c", "d"])
    theirs.decisions.take_back("Optics", "a")
    theirs.decisions.reject("Arts", "c")
    theirs.decisions.confirm("Biology", "d")
    found = merge(project, theirs, choice)
    assert [each.compatible for each in found.disagreements] == [False, False, True]
    assert found.disagreements[1].theirs[0].author == "ada"
    assert [decided(project, id_) for id_ in "acd"] == expected


def test_what_was_taken_back_here_does_not_return(project, theirs):
    project.decisions.take_back("Optics", "a")
    assert not merge(project, theirs).disagreements
    assert decided(project, "a") == {}


def test_agreement_counts_only_what_both_judged_on_their_own(project, theirs):
    project.decisions.confirm("Music", ["c", "d"])
    project.decisions.confirm("Biology", ["e", "f"])
    theirs.decisions.confirm("Music", "c")
    theirs.decisions.confirm("Biology", ["d", "e", "f"])
    found = project.colleague.compare(theirs.path)
    by_name = {found.taxonomy.name(each.class_id): each for each in found.agreement}
    music = by_name["Music"]
    assert (music.both, music.only_mine, music.only_theirs, music.neither) == (1, 1, 0, 2)
    assert (music.share, music.kappa) == (0.5, 0.5)
    assert "Optics" not in by_name


def test_classes_are_followed_through_renames_and_merges_and_losses_are_reported(project, theirs):
    project.classes.rename("Music", "Sound art")
    project.reshape.merge("Acoustics", into="Optics")
    project.classes.delete("Biology")
    project.documents.remove("f")
    for copy in (project, theirs):
        copy.classes.add_path("Arts > Dance")
    for name, id_ in [("Music", "c"), ("Dance", "c"), ("Acoustics", "d"), ("Biology", "e"), ("Music", "f")]:
        theirs.decisions.confirm(name, id_)
    before, remarks = paths(project), " ".join(merge(project, theirs).remarks)
    assert paths(project) == before
    assert [set(decided(project, id_)) for id_ in "cde"] == [{"Sound art", "Dance"}, {"Optics"}, set()]
    assert "1 decision of theirs on classes deleted" in remarks and "on documents removed" in remarks


def test_a_document_is_known_by_its_id_and_its_wording(project, theirs):
    theirs.documents.edit("c", title="Corrected")
    import_records(project, [{"id": "x", "title": "Bees"}], "x.jsonl")
    import_records(theirs, [{"id": "x", "title": "Fugues"}], "x.jsonl")
    theirs.decisions.confirm("Music", ["c", "x"])
    assert len(merge(project, theirs).remarks) == 2
    assert [row.title for row in project.documents.rows(project.decisions.examples("Music"))] == [
        "Title c",
        "Fugues",
    ]
    assert project.colleague.compare(theirs.path).new_documents == 0


def test_projects_built_apart_are_matched_by_path_and_id(project, tmp_path):
    with Project.create(tmp_path / "apart.taxo", words_only=True) as apart:
        fill(apart, "fedcba").decisions.confirm("Optics", "e")
        found = merge(project, apart)
    assert (found.new_classes, found.new_documents, decided(project, "e")) == ([], 0, {"Optics": "CONFIRMED"})


def test_a_stale_comparison_and_a_wrong_file_are_refused(project, theirs, tmp_path):
    found = project.colleague.compare(theirs.path)
    project.decisions.confirm("Music", "c")
    with pytest.raises(RefusedError, match="Compare them again"):
        project.colleague.merge(found)
    (tmp_path / "notes.txt").write_text("Not a project at all, but long enough to have a header. " * 9)
    for path in (project.path, tmp_path / "notes.txt", tmp_path / "missing.taxo"):
        with pytest.raises(TaxonomistError):
            project.colleague.compare(path)


@pytest.mark.parametrize("here", [True, False])
def test_an_undo_during_the_comparison_gets_a_clear_refusal(project, theirs, here):
    undoer = project if here else theirs
    undoer.decisions.confirm("Music", "c")
    waiting = [undoer]

    def undo_once(stage, *_):
        if stage == "Comparing decisions" and waiting:
            waiting.pop().undo()

    with pytest.raises(RefusedError, match="Compare them again"):
        project.colleague.compare(theirs.path, Progress(undo_once))
    assert not project.colleague.compare(theirs.path).new_decisions
