import numpy as np
import pypdfium2
import pytest
from lxml import html

from taxonomist import Cell, FileError, Order, Origin, Project, RefusedError, Rule, TermOptions
from tests.building import ids_of, import_records

TOPICS = ["Birds", "Ships", "Music"]


def text(random, topic):
    own = [f"{TOPICS[topic].lower()}{'x' * each}" for each in random.integers(1, 25, 4)]
    return " ".join(own + [f"word{each}z" for each in random.integers(0, 200, 12)])


@pytest.fixture
def project(empty_project):
    """Documents 0 to 299, of the topic that their id modulo 3 gives. The first 60 are confirmed."""
    random = np.random.default_rng(0)
    records = [
        {"id": str(at), "text": text(random, at % 3), "classes": [TOPICS[at % 3]] * (at < 60)}
        for at in range(300)
    ]
    import_records(empty_project, records)
    return empty_project


def answer(project, count):
    asked = ids_of(project, project.spot_checks.questions("Birds")[:count])
    project.spot_checks.answer("Birds", {each: int(each) % 3 == 0 for each in asked})
    return asked


def test_every_order_holds_the_same_candidates(project):
    likely, useful, random = (project.review.candidates("Birds", order) for order in Order)
    assert set(likely.documents) == set(useful.documents) == set(random.documents)
    assert len(useful.documents) == len(likely.documents)
    assert np.abs(useful.scores[:5] - useful.cutoff).mean() < np.abs(random.scores - useful.cutoff).mean()
    project.decisions.skip("Birds", random.documents[:1])
    assert (
        project.review.candidates("Birds", Order.RANDOM).documents.tolist() == random.documents[1:].tolist()
    )


def test_a_wrong_label_is_doubted_confused_and_missed(project):
    project.decisions.move(["1"], "Ships", "Birds")
    birds, ships = map(project.taxonomy.find, ("Birds", "Ships"))
    doubts = project.review.doubts()
    assert (ids_of(project, doubts.documents[:1]), doubts.classes[0]) == (["1"], birds)
    assert ids_of(project, project.figures.confusion().between(birds, ships)) == ["1"]
    curve = project.figures.curve(birds)
    assert "1" in ids_of(project, curve.in_cell(Cell.FALSE_NEGATIVES))
    assert curve.table() == project.figures.of(birds).table
    why = project.explainer.why(birds, "1")
    assert why.unseen == doubts.scores[0] < why.path[-1].score
    assert project.explainer.why(birds, "100").unseen is None


def test_a_poor_rule_is_forecast_as_poor(project):
    project.rules.add("Birds", Rule("ships*"))
    bulk = project.review.above_cutoff("Birds")
    wrong = sum(int(each) % 3 > 0 for each in ids_of(project, bulk.documents))
    assert bulk.expected_errors == pytest.approx(wrong, rel=0.15)
    forecast = project.figures.projection("Birds").measures_at(project.figures.curve("Birds").cutoff)
    assert forecast == pytest.approx((0.5, 1), abs=0.1)


def test_a_rare_shared_word_makes_documents_alike(project):
    random = np.random.default_rng(1)
    import_records(project, [{"id": each, "text": text(random, 0) + " kiwi tui" * 3} for each in "ab"])
    project.configure(terms=TermOptions(pairs=False))
    assert ids_of(project, project.explainer.more_like("a", 1).documents) == ["b"]


def test_shuffled_labels_give_no_better_than_chance_even_with_duplicates(empty_project):
    random = np.random.default_rng(0)
    records = [{"text": text(random, at % 3), "classes": [TOPICS[random.integers(3)]]} for at in range(150)]
    import_records(empty_project, [each | {"id": str(at)} for at, each in enumerate(records * 2)])
    assert empty_project.figures.summary().micro.precision < 0.45
    assert empty_project.figures.cross_validate(10).pooled.micro.precision < 0.45


def test_a_cutoff_is_followed_stored_and_undone(project):
    before = project.classifier.candidates("Birds").cutoff
    cutoff = float(np.median(project.figures.curve("Birds").scores[:20]))
    foreseen = project.figures.curve("Birds").table_at(cutoff)
    project.cutoffs.set("Birds", cutoff)
    assert project.figures.of("Birds").table == foreseen
    assert foreseen.true_positives == 10
    assert "no part in choosing" in project.cutoffs.aim("Birds", "recall", 0.9).note
    assert project.figures.of("Birds").table.recall == 0.9
    project.undo()
    project.undo()
    assert project.classifier.candidates("Birds").cutoff == before


def test_bulk_decisions_are_no_evidence_and_spare_later_decisions(project):
    support, bulk = project.figures.of("Birds").support, project.review.above_cutoff("Birds")
    assert 0 < bulk.expected_errors < len(bulk.documents)
    project.decisions.reject("Birds", bulk.documents[:1])
    project.review.confirm_all(bulk)
    figures = project.figures.of("Birds")
    assert (figures.examples, figures.table.positives) == (20 + len(bulk.documents) - 1, support.positives)
    assert not np.isin(project.figures.curve("Ships").documents, bulk.documents).any()


def test_a_spot_check_outlives_closing_and_learning(project):
    project.spot_checks.start("Birds", seed=1)
    first = answer(project, 30)[0]
    found, waiting = project.spot_checks.of("Birds").findings, project.spot_checks.questions("Birds")
    assert (
        found.still_to_find.low <= 100 - len(project.decisions.examples("Birds")) <= found.still_to_find.high
    )
    (past,) = project.decisions.history(first)[-1:]
    assert past.decision.origin == Origin.SPOT_CHECK and 0 < past.decision.probability <= 1
    # A review that happens on a later question must not count as an answer yet.
    project.decisions.reject("Birds", [each for each in ids_of(project, waiting[50:]) if int(each) % 3][:5])
    project.classify()
    with Project(project.path) as reopened:
        assert reopened.spot_checks.of("Birds").findings == found


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_spot_check_of_everything_is_exact(project, in_bulk):
    project.cutoffs.set("Birds", float(project.classifier.candidates("Birds").scores[100 if in_bulk else 40]))
    if in_bulk:
        project.review.confirm_all(project.review.above_cutoff("Birds"))
    project.spot_checks.start("Birds", seed=1)
    answer(project, 300)
    found = project.spot_checks.of("Birds").findings
    assert (found.still_to_find.high, found.found.low, found.recall.width, found.precision.width) == (
        0,
        1,
        0,
        0,
    )
    assert found.telling and found.advice.name == "STOP"
    assert project.figures.of("Birds").table.positives == 100


def test_a_spot_check_says_what_it_does_not_cover(project):
    project.spot_checks.start("Birds")
    assert not project.spot_checks.of("Birds").outdated
    with pytest.raises(RefusedError, match="not in the spot check"):
        project.spot_checks.answer("Birds", {"0": True})
    project.review.confirm_all(project.review.above_cutoff("Birds"))
    assert "bulk" in project.spot_checks.of("Birds").outdated
    import_records(project, [{"id": "new", "text": "New"}], "new.jsonl")
    assert "added" in project.spot_checks.of("Birds").outdated


def test_why_names_the_words_and_examples_of_the_class(project):
    why = project.explainer.why("Birds", "63")
    assert why.words_for[0][0].startswith("birds")
    assert project.explainer.why("Birds", "64").words_against[0][0].startswith("ships")
    assert np.isin(why.nearest_examples.documents, project.decisions.examples("Birds")).all()
    assert [int(each) % 3 for each in ids_of(project, project.explainer.more_like("63", 3).documents)] == [
        0
    ] * 3


def test_duplicates_are_exact_or_near_and_follow_changes(empty_project):
    long = " ".join(f"w{each}" for each in range(100))
    texts = {"a": long, "b": long, "c": f"{long.upper()}, reprinted", "half": long[:190], "x": "?", "y": "!"}
    assert empty_project.duplicates.groups() == []
    import_records(empty_project, [{"id": id_, "text": each} for id_, each in texts.items()])
    copies = empty_project.duplicates.of("a")
    assert (ids_of(empty_project, copies.documents), copies.exact.tolist()) == (["b", "c"], [True, False])
    empty_project.documents.edit("b", text="Something else")
    assert [ids_of(empty_project, each) for each in empty_project.duplicates.groups()] == [["a", "c"]]


def test_reports_keep_names_as_text_and_load_nothing(project, tmp_path):
    name = '<img src=x> #read("y") Öλж'
    project.classes.rename("Birds", name)
    project.decisions.move(["1"], "Ships", name)
    project.report(tmp_path / "report.html")
    page = html.parse(tmp_path / "report.html")
    assert name in page.xpath("//td/text()") and name in page.xpath("//svg//text/text()")
    assert not page.xpath("//*[@src or @href] | //script")
    project.report(tmp_path / "report.pdf")
    with pypdfium2.PdfDocument(tmp_path / "report.pdf") as pdf:
        assert name in pdf[0].get_textpage().get_text_range()
    with pytest.raises(FileError, match="already exists"):
        project.report(tmp_path / "report.pdf")


def test_a_project_without_decisions_has_an_empty_desk(empty_project, tmp_path):
    empty_project.report(tmp_path / "empty.pdf")
    empty_project.classes.add_path("Birds")
    import_records(empty_project, [{"id": "a", "text": "Owls"}])
    assert not len(empty_project.review.doubts().documents) and not empty_project.figures.confusion().mix_ups
    assert empty_project.figures.cross_validate(2).mean.micro.f1 is None
    assert not len(empty_project.figures.curve("Birds").points()[0])
    assert empty_project.figures.projection("Birds") is None
    with pytest.raises(RefusedError, match="5 more examples"):
        empty_project.cutoffs.aim("Birds", "precision", 0.95)
