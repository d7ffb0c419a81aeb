import pytest

from taxonomist import CancelledError, Method, Progress, RefusedError, Selection
from taxonomist.core.methods import LEARNERS
from taxonomist.evaluation.comparison import CurvePoint, Result, Score, diagnose, recommend
from taxonomist.evaluation.table import Table

CRIPPLED = Method("bayes", selection=Selection("frequency", 1))


def test_the_measures_of_the_textbook():
    table = Table(10, 0, 10, 980)
    assert table.estimates().accuracy.value == pytest.approx(0.99)
    assert (table.precision, table.recall, round(table.f1, 2)) == (1, 0.5, 0.67)


def result(learner, *folds):
    score = Score(sum(folds) / len(folds), folds)
    return Result(Method(learner), score, score, 1)


def test_only_a_difference_beyond_the_noise_is_recommended():
    current = result("standard", 0.6, 0.7, 0.8, 0.7, 0.7)
    lucky, steady = result("tree", 0.9, 0.6, 0.9, 0.7, 0.8), result("bayes", 0.63, 0.74, 0.83, 0.73, 0.74)
    assert recommend(current, [lucky])[0] is None and "within the noise" in recommend(current, [lucky])[1]
    assert recommend(current, [lucky, steady])[0] is steady


@pytest.mark.parametrize(
    ("training", "held_out", "words"),
    [(1, 0.8, "would help"), (0.72, 0.7, "too simple"), (1, 0.7, "would add little"), (1, 0.97, "already")],
)
def test_a_learning_curve_is_read(training, held_out, words):
    curve = [CurvePoint(50, training, 0.7), CurvePoint(100, training, held_out)]
    assert words in diagnose(curve, Score(held_out, (0.69, 0.71)))


def test_a_comparison_foretells_the_figures_and_changes_nothing(topics):
    topics.configure(method=CRIPPLED)
    found = topics.methods.compare([Method("logistic")])
    assert found.recommended == Method("logistic") and "too simple" in found.outlook
    assert [curve[-1].documents for curve in found.curves.values()] == [60, 60]
    assert topics.settings.method == CRIPPLED
    for each in found.results:
        topics.configure(method=each.method)
        assert topics.figures.summary().micro.f1 == pytest.approx(each.micro.pooled, abs=0.02)


def test_a_comparison_needs_decisions_and_can_be_cancelled(topics, empty_project):
    with pytest.raises(RefusedError):
        empty_project.methods.compare()
    progress = Progress(lambda stage, *_: stage.startswith("Trying") and progress.cancel())
    with pytest.raises(CancelledError):
        topics.methods.compare(progress=progress)


def test_compare_command(cli, topics):
    rows = cli.json("compare", topics.path, "--folds", 3)
    assert [row["name"] for row in rows] == list(LEARNERS.values())
    assert all(row["micro_f1"] > 0.7 and row["macro_f1"] > 0.7 and row["seconds"] > 0 for row in rows)
    cli("classifier", topics.path, "bayes", "--select", "frequency", "--keep", 1)
    assert "Switch to “Standard”" in cli("compare", topics.path, "--only", "standard", "--apply")
    assert cli("classifier", topics.path) == "Standard\n"


def test_commands_for_rules_terms_and_trees(cli, topics):
    path = topics.path
    (row,) = cli.json("rules", path, "Music", "--include", "violin OR piano OR choir", "--dry-run")
    assert (row["matches"], row["precision"], row["recall"]) == (35, 1, 1)
    assert cli.json("rules", path, "Music") == []
    assert "character 1" in cli.fails("rules", path, "Music", "--exclude", "(piano")
    assert "--cost" in cli.fails("classifier", path, "tree", "--cost", 2)
    assert "another classifier" in cli.fails("decision-tree", path, "Music")
    cli("classifier", path, "tree", "--class", "Music")
    assert "yes: Belongs" in cli("decision-tree", path, "Music", "--to-rules")
    rules = cli.json("rules", path, "Music")
    assert "Rule: Into Music: " in cli("why", path, "Music", "Music-0")
    assert cli.json("rules", path, "Music", "--remove", 1) == rules[1:]
    assert cli.json("terms", path, "Farming", "--ban", "wheat")["banned"] == ["wheat"]
    assert '"title": 3' in cli("features", path, "--title", 3, "--no-pairs")
    assert "no document has a field" in cli.fails("features", path, "--field", "shelf=2").lower()
