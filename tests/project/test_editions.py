from dataclasses import replace

import pytest

from taxonomist import Note, RefusedError
from tests.building import decided, import_records, paths


def read(project, text):
    file = project.path.with_name("classes.csv")
    file.write_text(text, encoding="utf-8")
    return project.editions.read(file)


@pytest.mark.parametrize(("column", "mark"), [("notation", ""), ("uri", "urn:x:")])
def test_a_newer_edition_keeps_decisions_and_shows_its_changes_first(empty_project, column, mark):
    project = empty_project
    project.editions.apply(read(project, f"class,{column}\nA,{mark}1\nA > B,{mark}2\nC,{mark}3\nD,{mark}4\n"))
    import_records(project, [{"id": "a", "text": "one", "classes": ["A > B"]}])
    edition = read(project, f"class,{column}\nA,{mark}1\nC,{mark}3\nC > Bee,{mark}2\nE,{mark}5\n")
    assert (edition.added, edition.missing) == (["E"], ["D"])
    assert edition.renamed == edition.moved == [("A > B", "C > Bee")]
    assert paths(project) == ["A", "A > B", "C", "D"]
    project.editions.apply(edition)
    assert paths(project) == ["A", "C", "C > Bee", "D", "E"]
    assert decided(project, "a") == {"Bee": "CONFIRMED"}


def test_the_same_file_again_changes_nothing_and_keeps_own_notes(empty_project):
    project = empty_project
    project.editions.apply(read(project, "class\nA > B\n"))
    about = project.taxonomy[project.taxonomy.find("B")].description
    project.classes.describe("B", replace(about, notes=(Note("Mine"),)))
    edition = read(project, "class\nA > B\n")
    assert not edition.added and not edition.alters_existing


def test_another_vocabulary_with_the_same_notations_is_not_a_renaming(empty_project):
    empty_project.editions.apply(read(empty_project, "class,notation,uri\nA,1,urn:x:1\n"))
    assert read(empty_project, "class,notation,uri\nZ,1,urn:y:1\n").added == ["Z"]


def test_an_edition_is_refused_once_the_classes_have_changed(empty_project):
    edition = read(empty_project, "class\nA\n")
    empty_project.classes.add("B")
    with pytest.raises(RefusedError, match="have changed"):
        empty_project.editions.apply(edition)


def test_a_pasted_outline_becomes_a_subtree(project):
    project.editions.apply(project.editions.outline("Jazz\n  Bebop\nOpera", "Music"))
    assert paths(project)[-3:] == [
        "Arts > Music > Jazz",
        "Arts > Music > Jazz > Bebop",
        "Arts > Music > Opera",
    ]
