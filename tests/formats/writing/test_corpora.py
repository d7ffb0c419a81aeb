import os
import shutil
import subprocess
from pathlib import Path

import pytest

from taxonomist.core.classes import class_uri
from taxonomist.formats.taxonomies import write_taxonomy
from taxonomist.formats.writing import write_collection
from tests.formats.writing.labelled import ARTS, OPTICS, TAXONOMY, labelled

ANNIF = shutil.which("annif")
TOPICS = {OPTICS: "lens prism light mirror", ARTS: "weaving pottery needle loom"}


def test_fasttext_has_a_line_per_document_and_no_stray_label(tmp_path):
    documents = [
        labelled(title="__label__x", text="a\n__label__y", confirmed=(OPTICS, ARTS)),
        labelled(confirmed=()),
    ]
    written = write_collection(documents, TAXONOMY, tmp_path / "a.txt")
    expected = "__label__Science>Optics __label__Käsityö,_arts label__x a label__y\n"
    assert (tmp_path / "a.txt").read_text("utf-8") == expected
    assert (written.count, written.problems[0].cause) == (1, "documents with no confirmed class, left out: 1")


def test_a_corpus_uses_the_uris_of_the_vocabulary(tmp_path):
    write_taxonomy(TAXONOMY, tmp_path / "vocabulary.tsv")
    write_collection([labelled(text="a\tb\nc", confirmed=(OPTICS, ARTS))], TAXONOMY, tmp_path / "corpus.tsv")
    text, uris = (tmp_path / "corpus.tsv").read_text("utf-8").split("\t")
    names = dict(
        line.split("\t")[:2] for line in (tmp_path / "vocabulary.tsv").read_text("utf-8").splitlines()
    )
    assert (text, [names[uri] for uri in uris.split()]) == ("Lenses a b c", ["Optics", "Käsityö, arts"])


@pytest.mark.skipif(not ANNIF, reason="Annif is not installed")
@pytest.mark.parametrize(
    ("vocabulary", "vocabulary_format", "corpus", "corpus_format"),
    [
        ("v.ttl", "turtle", "c.tsv", "annif-tsv"),
        ("v.tsv", "annif-tsv", "c.csv", "annif-csv"),
        ("v.csv", "annif-csv", "c.jsonl", "annif-jsonl"),
        ("v.rdf", "rdfxml", "c", "annif-folder"),
    ],
)
def test_annif_loads_our_vocabulary_and_trains_on_our_corpus(
    tmp_path, vocabulary, vocabulary_format, corpus, corpus_format
):
    def annif(*arguments, text=""):
        environment = {**os.environ, "NLTK_DATA": str(tmp_path), "PYTHONUTF8": "1"}
        done = subprocess.run(
            [ANNIF, *arguments],
            cwd=tmp_path,
            env=environment,
            input=text,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        assert not any(word in done.stderr for word in ("Unknown subject", "Skipping", "failed"))
        return done.stdout

    # Annif would download NLTK's sentence model if it found none. An empty one serves.
    punkt = Path(tmp_path, "tokenizers", "punkt_tab", "english")
    punkt.mkdir(parents=True)
    for name in ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab"):
        (punkt / name).touch()
    (tmp_path / "projects.cfg").write_text(
        "[p]\nname=p\nlanguage=en\nbackend=tfidf\nvocab=v\nanalyzer=simple\n"
    )
    documents = [
        labelled(n, f"Book {n}", TOPICS[topic], (topic,), {"metadata": {"year": 1990 + n}})
        for n, topic in enumerate([OPTICS, ARTS] * 3)
    ]
    write_taxonomy(TAXONOMY, tmp_path / vocabulary, format=vocabulary_format)
    write_collection(documents, TAXONOMY, tmp_path / corpus, corpus_format, metadata_fields=["year"])
    annif("load-vocab", "--language", "en", "v", vocabulary)
    annif("train", "p", corpus)
    best = annif("suggest", "p", text="a loom for weaving").splitlines()[0]
    assert best.split("\t")[:2] == [f"<{class_uri(TAXONOMY[ARTS])}>", "Käsityö, arts"]
