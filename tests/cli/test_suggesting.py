import io
import socket
import sys

import pytest

from taxonomist import Project
from tests.building import read_jsonl


@pytest.fixture
def typed(monkeypatch):
    return lambda content: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))


def test_standard_input_gets_what_a_stored_document_gets(cli, sample, typed):
    with Project(sample) as project:
        document = project.documents.get("sample-003")
        (stored,) = project.classifier.filings(document.id)
        wanted = {project.taxonomy.path(each.class_id): each.score for each in stored.ranked}
    typed(document.text.encode("utf-16"))
    answer = cli.json("suggest", sample, "--title", document.title)
    assert {each["class"]: each["score"] for each in answer["ranked"]} == pytest.approx(wanted, abs=1e-4)
    typed(b"Steam locomotives on the railway line")
    _, best, other = cli("suggest", sample, "--top", "2").splitlines()
    assert best.split()[1:] == ["yes", "Transport", ">", "Railways"] and "yes" not in other


def test_a_table_is_read_by_the_columns_named(cli, sample, tmp_path):
    (tmp_path / "new.csv").write_text("shelf,about,remark\nA1,Sourdough bread and cakes,steam trains\n")
    columns = ["--id-column", "shelf", "--text-column", "about", "--title-column", ""]
    assert "1 document written" in cli(
        "suggest", sample, "new.csv", "-o", "out.jsonl", "--top", "1", *columns
    )
    (line,) = read_jsonl(tmp_path / "out.jsonl")
    assert line["id"] == "A1" and line["ranked"][0]["class"].endswith("Baking")


def test_mistakes_get_one_line(cli, sample, typed):
    typed(b" \n")
    assert "no text" in cli.fails("suggest", sample)
    assert "--out" in cli.fails("suggest", sample, "a.csv")
    assert "Name the files" in cli.fails("suggest", sample, "--out", "a.csv")
    assert "no such file" in cli.fails("suggest", sample, "a.csv", "--out", "b.csv")
    assert "no origin" in cli.fails("serve", sample, "--port=0", "--allow-origin=*")
    assert "no host name" in cli.fails("serve", sample, "--port=0", "--allow-host=*")
    assert "no such file" in cli.fails("serve", "gone.taxo", "--port=0")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli.fails("serve", sample, "--port", taken.getsockname()[1])


def test_a_missing_extra_is_named(cli, sample, monkeypatch):
    for module in ("aiohttp", "distributed"):
        monkeypatch.setitem(sys.modules, module, None)
    assert '".[server]"' in cli.fails("serve", sample, "--port=0")
    assert '".[cluster]"' in cli.fails("suggest", sample, "a.csv", "-o", "b.csv", "--scheduler", "unused")
