from dataclasses import asdict

import pytest

from taxonomist import Project


def test_the_command_line_and_the_api_give_the_same_figures(cli, sample):
    one, everything = (
        cli.json("figures", sample, "Science", "--weight", 2),
        cli.json("evaluate", sample, "--folds", 4),
    )
    with Project(sample) as project:
        figures, validation = project.figures.of("Science"), project.figures.cross_validate(4)
    assert one["table"] == asdict(figures.table)
    assert [one["f"], *one["intervals"]["f"]] == list(asdict(figures.estimates(2).f).values())
    assert everything["hierarchical"] == asdict(validation.pooled.hierarchical)
    assert everything["mean_over_folds"]["macro"] == asdict(validation.mean.macro)
    assert "not the whole collection" in cli("evaluate", sample, "--folds", 2, "--weight", 2)


def test_a_spot_check_shows_no_scores_and_goes_on_where_it_stopped(cli, sample):
    questions = cli.json("spot-check", sample, "Gardening", "--limit", 21)["questions"]
    assert set(questions[0]) == {"id", "title"}
    answers = [part for each in questions[:20] for part in ("--no", each["id"])]
    found = cli.json("spot-check", sample, "Gardening", *answers)
    assert (found["answers"], found["questions"][0]) == (20, questions[20])
    assert "still to find" in cli("spot-check", sample, "Gardening")
    assert "in a spot check" in cli("decisions", sample, questions[0]["id"])


def test_confirm_all_counts_before_it_confirms(cli, sample):
    suggested = sum(
        each["suggested"]
        for each in cli.json("candidates", sample, "Gardening", "--order", "random", "--limit", 999)
    )
    before = cli.json("info", sample)["confirmed"]
    assert f"{suggested} candidates" in cli("confirm-all", sample, "Gardening")
    assert cli.json("info", sample)["confirmed"] == before
    cli("confirm-all", sample, "Gardening", "--yes")
    assert cli.json("info", sample)["confirmed"] == before + suggested


def test_lists_name_their_documents(cli, sample):
    best = cli.json("candidates", sample, "Gardening")[0]
    assert (
        cli.json("why", sample, "Gardening", best["id"])["path"]["Home and garden > Gardening"]
        == best["score"]
    )
    assert len(cli.json("similar", sample, best["id"], "--limit", 3)) == 3
    cli("assign", sample, "Birds", best["id"])
    assert best["id"] in [each["id"] for each in cli.json("doubts", sample, "--class", "Wildlife")]
    assert cli.json("duplicates", sample) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cutoff", "Gardening"], "Give one of"),
        (["cutoff", "Gardening", "--at", "nan"], "at most 1"),
        (["cutoff", "Gardening", "--recall", "90"], "0.9"),
        (["evaluate", "--folds", "1"], "from 2 to"),
        (["report", "report.doc"], ".html or .pdf"),
        (["spot-check", "Gardening", "--yes", "sample-001"], "has been started"),
    ],
)
def test_bad_requests_name_their_cause(cli, sample, arguments, cause):
    assert cause in cli.fails(arguments[0], sample, *arguments[1:])
