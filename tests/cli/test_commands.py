import csv
import subprocess
import sys
from pathlib import Path

import pytest

from tests.building import read_jsonl, write_jsonl

GARDENING = "Home and garden > Gardening"


def test_from_files_to_an_export(cli):
    Path("classes.csv").write_text("class,notation\nFood > Bread,1\nFood > Wine,2\n")
    texts = ["rye bread dough", "wheat bread dough", "red wine grapes", "white wine grapes"]
    write_jsonl(
        Path("in.jsonl"), [{"id": f"d{at}", "title": text, "text": ""} for at, text in enumerate(texts)]
    )
    cli("new", "p.taxo", "--language", "EN-gb", "--words-only")
    cli("import-taxonomy", "p.taxo", "classes.csv")
    assert "4 documents added" in cli("import", "p.taxo", "in.jsonl")
    cli("assign", "p.taxo", "Bread", "d0")
    cli("reject", "p.taxo", "1", "d2")
    cli("classify", "p.taxo")
    assert cli.json("info", "p.taxo") == {"documents": 4, "classes": 3, "confirmed": 1, "rejected": 1}
    assert [each["id"] for each in cli.json("candidates", "p.taxo", "Food > Bread")] == ["d1", "d3"]

    cli("export", "p.taxo", "out.jsonl", "--with-suggestions", "--top", 2)
    lines = read_jsonl(Path("out.jsonl"))
    assert [(line["classes"], line["rejected"]) for line in lines[::2]] == [
        (["Food > Bread"], []),
        ([], ["Food > Bread"]),
    ]
    assert lines[1]["ranked"][0]["class"] == "Food > Bread"
    assert lines[0]["suggested"] == []
    cli("export-taxonomy", "p.taxo", "out.csv")
    rows = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["class"] for row in rows] == ["Food", "Food > Bread", "Food > Wine"]


def test_a_class_export_has_suggested_documents_only_on_request(cli, sample):
    cli("export", sample, "confirmed.jsonl", "--class", "Home and garden")
    cli("export", sample, "more.jsonl", "--class", "Home and garden", "--with-suggestions")
    confirmed, more = read_jsonl(Path("confirmed.jsonl")), read_jsonl(Path("more.jsonl"))
    assert all(line["classes"] and "suggested" not in line for line in confirmed)
    above = [
        each["id"]
        for each in cli.json("candidates", sample, "Home and garden", "--limit", 999)
        if each["suggested"]
    ]
    assert above
    assert {line["id"] for line in more} == {line["id"] for line in confirmed} | set(above)


def test_evaluate_says_null_where_there_is_too_little_to_tell(cli, sample):
    figures = cli.json("evaluate", sample)
    assert all((each["recall"] is None) == (each["examples"] < 5) for each in figures["classes"])
    assert 0 < figures["micro"]["f1"] < 1
    assert "needs 1 more" in cli("evaluate", sample)


def test_evaluating_against_the_training_data_does_not_flatter(cli, sample):
    cli("export", sample, "own.jsonl")
    assert (
        cli.json("evaluate", sample, "--against", "own.jsonl")["micro"]
        == cli.json("evaluate", sample)["micro"]
    )


def test_a_split_export_puts_each_confirmed_document_on_one_side(cli, sample):
    cli("export", sample, "set.jsonl", "--test-share", 0.25)
    train, test = (
        {line["id"] for line in read_jsonl(Path(f"set-{part}.jsonl"))} for part in ("train", "test")
    )
    assert not train & test
    assert len(test) / len(train | test) == pytest.approx(0.25, abs=0.03)


def test_undo_and_redo_across_runs(cli, sample):
    before = cli.json("info", sample)
    cli("assign", sample, GARDENING, "sample-001")
    assert "Gardening" in cli("undo", sample)
    assert cli.json("info", sample) == before
    cli("redo", sample)
    assert cli.json("info", sample)["confirmed"] == before["confirmed"] + 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["info", "absent.taxo"], "absent.taxo: there is no such file"),
        (["new", "sample.taxo"], "already exists"),
        (["new", "no/folder.taxo"], "cannot be created"),
        (["new", "x.taxo", "--language", "Klingon"], "no language code"),
        (["import", "sample.taxo", "absent.csv"], "absent.csv"),
        (["import-taxonomy", "sample.taxo", "absent.csv"], "absent.csv"),
        (["assign", "sample.taxo", "Nothing", "sample-001"], "no class “Nothing”"),
        (["candidates", "sample.taxo"], "Missing argument"),
        (["search", "sample.taxo", "(a"], "never closed"),
        (["evaluate", "sample.taxo", "--against", "absent.jsonl"], "absent.jsonl"),
        (["export", "sample.taxo", "out.xyz"], "out.xyz"),
        (["export", "sample.taxo", "sample.taxo", "--format", "csv", "--overwrite"], "the project itself"),
    ],
)
def test_a_failure_is_one_line_and_changes_nothing(cli, sample, arguments, cause):
    before = set(Path().iterdir())
    assert cause in cli.fails(*arguments)
    assert cli.json("info", sample)["documents"] == 240
    assert set(Path().iterdir()) == before


def test_an_export_never_overwrites_unasked(cli, sample):
    Path("out.csv").write_text("mine")
    assert "--overwrite" in cli.fails("export", sample, "out.csv")
    assert "standard output" in cli.fails("export", sample, "-", "--format", "jsonl")
    assert Path("out.csv").read_text() == "mine"
    cli("export", sample, "out.csv", "--overwrite")
    assert "sample-001" in Path("out.csv").read_text(encoding="utf-8")


def test_a_title_cannot_command_the_terminal(cli, sample):
    cli(
        "import",
        sample,
        write_jsonl(Path("x.jsonl"), [{"id": "x", "title": "zebra \x1b]0;owned\x07 [bold]"}]),
    )
    output = cli("search", sample, "zebra")
    assert "[bold]" in output and "\x1b" not in output


@pytest.mark.parametrize(("command", "unloaded"), [("info", {"numpy", "PySide6"}), ("evaluate", {"PySide6"})])
def test_commands_load_only_what_they_need(sample, command, unloaded):
    script = (
        f"import sys; from taxonomist.cli import run; run(['{command}', '{sample}']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "taxonomist.cli" in loaded.split()
    assert unloaded.isdisjoint(loaded.split())


def test_a_vocabulary_is_no_collection(cli, sample):
    cli("export-taxonomy", sample, "classes.ttl")
    assert "import it as a taxonomy" in cli.fails("import", sample, "classes.ttl")
