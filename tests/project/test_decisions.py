import pytest

from taxonomist import Origin, RefusedError
from taxonomist.core.labels import Standing, Support
from tests.building import decided, ids_of


def standing(project, id_, name):
    found = project.labels.standings(project.documents.numbers(id_), project.taxonomy.find(name))
    return Standing(found.values[0])


def test_confirming_implies_the_ancestors(project):
    project.decisions.confirm("Optics", ["a"])
    assert decided(project, "a") == {"Optics": "CONFIRMED"}
    assert ids_of(project, project.decisions.examples("Science")) == ["a"]
    assert project.labels.counts[project.taxonomy.find("Physics")] == 1
    assert not project.decisions.confirm("Science", ["a"])


def test_a_document_in_two_children_counts_once_in_the_parent(project):
    project.decisions.confirm("Optics", ["a"])
    project.decisions.confirm("Acoustics", ["a"])
    assert project.labels.counts[project.taxonomy.find("Physics")] == 1


def test_rejecting_implies_the_descendants_and_nothing_else(project):
    project.decisions.reject("Physics", ["a"])
    assert standing(project, "a", "Optics") == Standing.REJECTED
    assert [standing(project, "a", name) for name in ("Science", "Biology")] == [Standing.UNKNOWN] * 2
    assert "a" in ids_of(project, project.documents.unsorted())


def test_confirmed_elsewhere_is_a_presumed_negative_and_still_a_candidate(project):
    project.decisions.confirm("Music", ["a"])
    assert standing(project, "a", "Optics") == Standing.PRESUMED
    assert "a" in ids_of(project, project.classifier.candidates("Optics").documents)


def test_dropped_on_a_parent_waits_for_its_children(project):
    project.decisions.confirm("Science", ["a"])
    assert standing(project, "a", "Optics") == Standing.WAITING
    change = project.decisions.confirm("Optics", ["a"])
    assert decided(project, "a") == {"Optics": "CONFIRMED"}
    assert not change.note


def test_here_only_and_no_class_settle_the_classes_below(project):
    project.decisions.confirm_here_only("Physics", ["a"])
    project.decisions.mark_no_class(["b"])
    assert ids_of(project, project.labels.settled(project.taxonomy.find("Optics"))) == ["a", "b"]
    assert ids_of(project, project.documents.unsorted()) == list("cdef")
    assert project.info().confirmed == 1


@pytest.mark.parametrize(
    ("older", "newer", "left"),
    [
        (("reject", "Science"), ("confirm", "Optics"), {"Optics": "CONFIRMED"}),
        (("confirm", "Optics"), ("reject", "Physics"), {"Physics": "REJECTED"}),
        (("confirm", "Optics"), ("reject", "Optics"), {"Optics": "REJECTED"}),
        (("confirm", "Optics"), ("confirm_here_only", "Physics"), {"Physics": "HERE_ONLY"}),
        (("confirm_here_only", "Physics"), ("confirm", "Optics"), {"Optics": "CONFIRMED"}),
    ],
)
def test_the_newer_decision_wins_in_one_undo_step_and_says_so(project, older, newer, left):
    getattr(project.decisions, older[0])(older[1], ["a"])
    before = decided(project, "a")
    change = getattr(project.decisions, newer[0])(newer[1], ["a"])
    assert decided(project, "a") == left
    assert older[1] in change.note
    project.undo()
    assert decided(project, "a") == before


def test_single_label_replaces_the_other_branch(project):
    project.configure(single_label=True)
    project.decisions.confirm("Optics", ["a"])
    assert "Optics" in project.decisions.confirm("Music", ["a"]).note
    assert decided(project, "a") == {"Music": "CONFIRMED"}


def test_single_label_is_refused_while_a_document_has_several_classes(project):
    project.decisions.confirm("Optics", ["a"])
    project.decisions.confirm("Music", ["a"])
    with pytest.raises(RefusedError, match="1 document with several"):
        project.configure(single_label=True)


def test_moving_rejects_nothing_and_keeps_other_classes(project):
    project.decisions.confirm("Optics", ["a"])
    project.decisions.confirm("Music", ["a"])
    project.decisions.move(["a"], "Physics", "Biology")
    assert decided(project, "a") == {"Biology": "CONFIRMED", "Music": "CONFIRMED"}
    project.decisions.move(["a"], "Biology", "Science")
    assert decided(project, "a") == {"Science": "CONFIRMED", "Music": "CONFIRMED"}


def test_a_skip_is_remembered_trains_nothing_and_overrides_nothing(project):
    project.decisions.confirm("Optics", ["b"])
    project.decisions.skip("Optics", ["a", "b"])
    assert ids_of(project, project.decisions.skipped("Optics")) == ["a"]
    assert ids_of(project, project.labels.decided) == ["b"]
    assert "a" not in ids_of(project, project.classifier.candidates("Optics").documents)


def test_taking_back_makes_a_candidate_again_and_stays_in_the_history(project):
    project.decisions.reject("Science", ["a"])
    project.decisions.take_back("Optics", ["a"])
    assert decided(project, "a") == {}
    (past,) = project.decisions.history("a")
    assert (past.decision.path, past.decision.origin) == ("Science", Origin.INDIVIDUAL)
    assert past.decision.author and past.ended >= past.decision.time


def test_bulk_decisions_are_no_evidence_until_confirmed_one_by_one(project):
    optics, music = project.taxonomy.find("Optics"), project.taxonomy.find("Music")
    project.decisions.confirm("Optics", ["a", "b"], Origin.BULK)
    project.decisions.confirm("Music", ["b", "c"])
    assert project.labels.support(optics) == Support(0, 0, 1)
    assert project.labels.support(music) == Support(2, 0, 0)
    project.decisions.confirm("Optics", ["a"])
    assert project.labels.support(optics) == Support(1, 0, 1)


def test_one_unknown_id_refuses_the_whole_action(project):
    with pytest.raises(RefusedError, match="no document with the id “zz”"):
        project.decisions.confirm("Optics", ["a", "zz"])
    assert project.info().confirmed == 0


def test_a_change_says_that_it_is_done_or_undone(project):
    changes = project.decisions.confirm("Optics", ["a"]), project.undo(), project.redo()
    assert [*map(str, changes)] == [
        f"{outcome}: confirm 1 document in “Optics”." for outcome in ("Done", "Undone", "Redone")
    ]
