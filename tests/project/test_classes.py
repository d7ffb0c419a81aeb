import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomist import ClashError, RefusedError
from taxonomist.core.paths import join_path, split_path, tidy_name
from tests.building import decided, paths


def children(project, parent=None):
    taxonomy = project.taxonomy
    return [taxonomy.name(each) for each in taxonomy.children(taxonomy.find(parent) if parent else 0)]


@given(st.lists(st.text(alphabet="a >\\", min_size=1).map(tidy_name).filter(bool), min_size=1))
def test_any_names_survive_a_path(names):
    assert split_path(join_path(names)) == tuple(names)


def test_a_class_is_found_by_path_name_notation_uri_or_other_name(project):
    lasers = project.classes.add("Lasers", "Optics", notation="535.5", uri="urn:x:l", other_names=["Masers"])
    for reference in ("science > physics > optics > lasers", "Science>Physics>Optics>Lasers", "LASERS"):
        assert project.taxonomy.find(reference) == lasers
    assert {project.taxonomy.find(each) for each in ("535.5", "urn:x:l", "Masers")} == {lasers}


def test_a_name_may_repeat_under_different_parents_only(project):
    project.classes.add("History", "Arts")
    project.classes.add("History", "Science")
    with pytest.raises(RefusedError, match="already a class"):
        project.classes.add("history", "Arts")
    with pytest.raises(RefusedError, match="names 2 classes"):
        project.taxonomy.find("History")


def test_renaming_keeps_the_decisions(project):
    project.decisions.confirm("Optics", ["a"])
    project.classes.rename("Optics", "  Light > sight ")
    assert decided(project, "a") == {"Light > sight": "CONFIRMED"}
    assert r"Science > Physics > Light \> sight" in paths(project)


def test_reordering_and_moving(project):
    project.classes.move("Acoustics", "Physics", before="Optics")
    assert children(project, "Physics") == ["Acoustics", "Optics"]
    project.classes.move(["Music", "Biology"], None, before="Arts")
    assert children(project) == ["Science", "Biology", "Music", "Arts"]


def test_there_is_always_room_between_two_siblings(project):
    for turn in range(40):
        project.classes.move(project.classes.add(f"n{turn}"), None, before="Arts")
    assert children(project) == ["Science", *(f"n{turn}" for turn in range(40)), "Arts"]


@pytest.mark.parametrize("parent", ["Science", "Optics"])
def test_a_cycle_is_refused(project, parent):
    with pytest.raises(RefusedError, match="into itself"):
        project.classes.move("Science", parent)


def test_a_move_that_would_clash_asks_first(project):
    project.decisions.confirm("Acoustics", ["a"])
    project.decisions.reject("Arts", ["a", "b"])
    with pytest.raises(ClashError):
        project.classes.move("Acoustics", "Music")
    project.classes.move("Acoustics", "Music", override_clashes=True)
    assert (decided(project, "a"), decided(project, "b")) == (
        {"Acoustics": "CONFIRMED"},
        {"Arts": "REJECTED"},
    )


def test_sorting_by_name_and_by_notation(empty_project):
    for name, notation in [("b10", "510.2"), ("Éa", "510.12"), ("B9", "")]:
        empty_project.classes.add(name, notation=notation)
    empty_project.classes.sort(by="name")
    assert children(empty_project) == ["B9", "b10", "Éa"]
    empty_project.classes.sort(by="notation")
    assert children(empty_project) == ["Éa", "b10", "B9"]


def test_undoing_a_deletion_brings_back_the_subtree_and_its_decisions(project):
    project.decisions.confirm("Optics", ["a"])
    project.decisions.reject("Physics", ["b"])
    before = paths(project)
    project.classes.delete("Science")
    assert (paths(project), project.info().confirmed) == (["Arts", "Arts > Music"], 0)
    project.undo()
    assert paths(project) == before
    assert (decided(project, "a"), decided(project, "b")) == (
        {"Optics": "CONFIRMED"},
        {"Physics": "REJECTED"},
    )


def test_a_deleted_class_can_pass_its_examples_to_its_parent(project):
    project.decisions.confirm("Optics", ["a", "b"])
    project.decisions.confirm("Biology", ["b"])
    project.classes.delete("Physics", examples_to_parent=True)
    assert (decided(project, "a"), decided(project, "b")) == (
        {"Science": "CONFIRMED"},
        {"Biology": "CONFIRMED"},
    )


def test_a_tree_past_the_depth_limit_is_refused_whole(empty_project):
    with pytest.raises(RefusedError, match="64 levels"):
        empty_project.classes.add_path(" > ".join("x" * 65))
    assert empty_project.info().classes == 0


def test_the_taxonomy_is_a_networkx_tree(project):
    taxonomy = project.taxonomy
    graph = taxonomy.graph()
    assert len(taxonomy) > 3
    assert nx.is_arborescence(graph)
    assert list(nx.dfs_preorder_nodes(graph, 0)) == [0, *taxonomy]
