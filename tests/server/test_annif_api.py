"""Through Annif's own client."""

import shlex
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
import requests

from taxonomist import Project, Rule
from tests import manual

TEXTS = [
    "Steam trains on branch lines",
    "Sourdough bread",
    "Comets and planets",
    "Oil painting",
    "Cafés & 鉄道",
]


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_it_describes_itself(served):
    assert served.url.startswith("http://127.0.0.1:") and "read-only" in served.greeting
    assert set(served.client.api_info) == {"title", "version"}
    (project,) = served.client.projects
    assert project == served.client.get_project("library") == requests.get(served.call("")).json()
    assert requests.get(f"{served.url}projects/").json() == {"projects": [project]}
    assert requests.get(f"{served.url}vocabs").json() == {"vocabs": [project["vocab"]]}
    assert (project["language"], project["vocab_language"], project["is_trained"]) == ("en", "en", True)
    assert project["vocab"]["size"] == 21 and datetime.fromisoformat(project["modification_time"]).tzinfo
    with pytest.raises(ValueError, match=r"other.*not found"):
        served.client.suggest("other", "text")


def test_it_answers_as_the_project_does(served):
    with Project(served.path) as project:
        for text in TEXTS:
            wanted, found = project.suggest(text, top=10).ranked, served.client.suggest("library", text)
            assert [project.taxonomy.find(e["uri"]) for e in found] == [e.class_id for e in wanted]
            assert [e["score"] for e in found] == pytest.approx([e.score for e in wanted], abs=1e-4)
        titled = requests.post(served.call("suggest"), {"text": "bread", "metadata_title": "Trains"}).json()
        assert titled["results"][0]["score"] == pytest.approx(
            project.suggest("bread", "Trains").ranked[0].score, abs=1e-4
        )
    best, *others = served.client.suggest("library", TEXTS[0], limit=3)
    assert (best["label"], best["notation"], len(others)) == ("Railways", "4.1", 2)
    assert served.client.suggest("library", TEXTS[0], threshold=best["score"] / 2) == [best]
    assert served.client.suggest("library", " ") == served.client.suggest("library", "jam", limit=0) == []
    assert len(served.client.suggest("library", "jam", limit=10**20)) <= 21


def test_batches_and_crowds_get_their_own_answers(served):
    def labels(results):
        return [each["label"] for each in results]

    alone = [labels(served.client.suggest("library", text, limit=2)) for text in TEXTS]
    documents = [{"text": text, "document_id": str(at)} for at, text in enumerate(TEXTS)]
    batch = served.client.suggest_batch("library", [*documents, {"text": ""}], limit=2)
    assert [labels(each["results"]) for each in batch] == [*alone, []]
    assert [each["document_id"] for each in batch] == [*"01234", None]
    with ThreadPoolExecutor(10) as pool:
        crowd = pool.map(
            lambda at: served.client.suggest("library", TEXTS[at % 5], limit=1 + at % 2), range(40)
        )
    assert list(map(labels, crowd)) == [alone[at % 5][: 1 + at % 2] for at in range(40)]


def test_it_learns_where_allowed_and_follows_the_project(opened_up):
    client, name, text = opened_up.client, "böcker 2", "Zeppelins and dirigibles"

    def best(text):
        return client.suggest(name, text)[0]["label"]

    uri = client.suggest(name, "aircraft pilots")[0]["uri"]
    good = {"text": text, "subjects": [{"uri": uri}]}
    with Project(opened_up.path) as project:
        for bad in ({"text": "x", "subjects": [{"uri": "urn:nothing"}]}, {"text": " "}):
            assert requests.post(opened_up.call("learn"), json=[good, bad]).status_code == 400
        assert not project.refresh()
        assert [client.learn(name, [good]).status_code for _ in range(2)] == [204, 204]
        project.refresh()
        assert [each.text for each in project.documents.read(project.decisions.examples("Aviation"))] == [
            text
        ]
        assert best("Ultramarine") != "Insects"
        project.rules.add("Insects", Rule("ultramarine"))
        soon(lambda: best("Ultramarine") == "Insects")
    with Project.create(opened_up.path.with_name("next.taxo"), words_only=True, sample=True) as successor:
        successor.rules.add("Birds", Rule("ultramarine"))
    successor.path.replace(opened_up.path)
    soon(lambda: best("Ultramarine") == "Birds")


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_manuals_examples(served, capfd):
    examples = [
        each for each in manual.blocks(manual.ROOT / "docs" / "suggesting.md") if manual.SERVER in each[1]
    ]
    assert len(examples) == 2
    for language, code in examples:
        code = code.replace(manual.SERVER, served.url)
        exec(code, {}) if language == "python" else subprocess.run(shlex.split(code), check=True)
        assert "Railways" in capfd.readouterr().out
