import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from taxonomist import ClashError, Link, Origin, Project, RefusedError
from taxonomist.core.deciding import contradictions
from tests.building import decided, paths, standing


def state(project):
    return [project.taxonomy[each] for each in project.taxonomy], [standing(project, id_) for id_ in "abcdef"]


def test_a_merge_takes_decisions_names_and_links_along_in_one_undo_step(project):
    project.classes.edit("Acoustics", names={"de": "Akustik"}, scope_note="Sound.", notation="534")
    project.classes.edit("Biology", related=["Acoustics"])
    with Project(project.path, author="ada") as hers:
        hers.decisions.confirm("Acoustics", "a", Origin.BULK)
        hers.decisions.reject("Acoustics", "b")
    project.refresh()
    before = state(project)
    project.reshape.merge("Acoustics", into="Music")
    about = project.taxonomy[project.taxonomy.find("Music")].description
    assert (about.name("de").text, about.scope_note(), about.notation) == ("Akustik", "Sound.", "534")
    assert project.taxonomy.find("Acoustics") == project.taxonomy.find("Music")
    music = project.taxonomy[project.taxonomy.find("Music")].uid
    assert project.taxonomy[project.taxonomy.find("Biology")].description.links == (Link("related", music),)
    for id_, old in zip("ab", before[1], strict=False):
        assert standing(project, id_) == {"Music": old["Acoustics"]}
    project.undo()
    assert state(project) == before


def test_of_two_like_decisions_the_firmer_stands_for_both(project):
    project.decisions.confirm("Optics", "a", Origin.SPOT_CHECK)
    project.decisions.confirm("Music", ["a", "b"], Origin.BULK)
    project.decisions.skip("Optics", "b")
    project.reshape.merge("Optics", into="Music")
    assert [standing(project, id_)["Music"][1] for id_ in "ab"] == [Origin.SPOT_CHECK, Origin.BULK]


def test_clashes_are_shown_and_settled_document_by_document(project):
    project.decisions.confirm("Optics", ["a", "b", "c"])
    project.decisions.reject("Music", ["a", "b"])
    project.decisions.reject("Arts", "c")
    clashes = project.reshape.clashes("Optics", "Music")
    assert [project.taxonomy.name(each.rejected_for) for each in clashes] == ["Music", "Music", "Arts"]
    with pytest.raises(ClashError, match="3 documents"):
        project.reshape.merge("Optics", "Music")
    project.reshape.merge("Optics", "Music", override_clashes=True, keep_rejected=[clashes[1].document])
    assert [decided(project, id_)["Music"] for id_ in "abc"] == ["CONFIRMED", "REJECTED", "CONFIRMED"]


def test_children_follow_a_merge_and_namesakes_merge_too(project):
    project.decisions.confirm(project.classes.add_path("Arts > Acoustics"), "a")
    project.reshape.merge("Physics", into="Arts")
    assert paths(project) == [
        "Science",
        "Science > Biology",
        "Arts",
        "Arts > Music",
        "Arts > Acoustics",
        "Arts > Optics",
    ]
    assert decided(project, "a") == {"Acoustics": "CONFIRMED"}


@pytest.mark.parametrize(("source", "target"), [("Physics", "Optics"), ("Optics", "Optics")])
def test_a_senseless_merge_is_refused(project, source, target):
    with pytest.raises(RefusedError):
        project.reshape.merge(source, target)


def test_dissolving_sends_examples_up_and_rejections_down(project):
    project.decisions.confirm_here_only("Physics", "a")
    project.decisions.reject("Physics", "b")
    rejection = standing(project, "b")["Physics"]
    project.reshape.dissolve("Physics")
    assert paths(project)[:4] == ["Science", "Science > Optics", "Science > Acoustics", "Science > Biology"]
    assert decided(project, "a") == {"Science": "HERE_ONLY"}
    assert standing(project, "b") == {"Optics": rejection, "Acoustics": rejection}


@pytest.mark.parametrize("name", ["Arts", "Biology"])
def test_dissolving_asks_first_where_no_parent_can_take_the_examples(project, name):
    project.classes.edit("Science", heading=True)
    project.decisions.confirm(name, "a")
    with pytest.raises(ClashError, match="1 example"):
        project.reshape.dissolve(name)
    project.reshape.dissolve(name, override_clashes=True)
    assert decided(project, "a") == {}


def test_a_parent_is_inserted_in_the_place_of_its_first_child(project):
    project.classes.add_path("Science > Geology")
    project.reshape.insert_parent("Lab", ["Biology", "Optics"])
    assert [each for each in paths(project) if "Lab" in each] == [
        "Science > Lab",
        "Science > Lab > Optics",
        "Science > Lab > Biology",
    ]
    assert paths(project).index("Science > Lab") < paths(project).index("Science > Geology")
    project.undo()
    assert "Science > Biology" in paths(project)


def test_deleting_passes_examples_to_the_parent_with_their_provenance(project):
    with Project(project.path, author="ada") as hers:
        hers.decisions.confirm("Optics", "a")
    project.refresh()
    before = standing(project, "a")["Optics"]
    project.classes.delete("Optics", examples_to_parent=True)
    assert standing(project, "a") == {"Physics": before}


def test_a_class_with_examples_of_its_own_cannot_become_a_heading(project):
    project.decisions.confirm("Physics", "a")
    with pytest.raises(RefusedError, match="First move the 1 example"):
        project.classes.edit("Physics", heading=True)
    with pytest.raises(RefusedError, match="descendant"):
        project.classes.edit("Physics", extra_parents=["Optics"])


NAMES = ["Science", "Physics", "Optics", "Acoustics", "Biology", "Arts", "Music"]
ACTS = st.tuples(
    st.sampled_from(["confirm", "reject", "skip", "confirm_here_only"]),
    st.sampled_from(NAMES),
    st.sampled_from("ab"),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(ACTS, min_size=3, max_size=8),
    st.sets(st.sampled_from(NAMES), min_size=1, max_size=2),
    st.sampled_from(NAMES),
)
def test_no_merge_loses_an_example_or_leaves_a_contradiction(project, acts, sources, target):
    start = project.undo_label, state(project)
    for verb, name, id_ in acts:
        getattr(project.decisions, verb)(name, id_)
    examples = {name: set(project.decisions.examples(name).tolist()) for name in [*sources, target]}
    target_id = project.taxonomy.find(target)
    try:
        project.reshape.merge(sources, target, override_clashes=True)
    except RefusedError as error:
        assert "descendant" in str(error) or "two different" in str(error)
    else:
        assert set(project.decisions.examples(target_id).tolist()) == set().union(*examples.values())
        assert not len(contradictions(project.taxonomy, project.labels.decisions))
        with Project(project.path) as reopened:
            assert state(reopened) == state(project)
    while (project.undo_label, state(project)) != start:
        project.undo()
