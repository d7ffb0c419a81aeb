import os
import shutil
import subprocess
from pathlib import Path

import pytest

from taxonomist.core.classes import class_uri
from taxonomist.formats.taxonomies import write_taxonomy
from taxonomist.formats.writing import write_collection
from tests.formats.writing.labelled import ARTS, MUSIC, OPTICS, SCIENCE, TAXONOMY, labelled

ANNIF = shutil.which("annif")
CORPORA = {
    SCIENCE: ("annif-tsv", "c.tsv", "theory experiment"),
    OPTICS: ("annif-csv", "c.csv", "lens prism"),
    ARTS: ("annif-jsonl", "c.jsonl", "weaving loom"),
    MUSIC: ("annif-folder", "c", "choir violin"),
}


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
def test_annif_loads_our_vocabularies_and_trains_on_our_corpora(tmp_path):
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
    vocabularies = {"turtle": "v.ttl", "annif-tsv": "v.tsv", "annif-csv": "v.csv"}
    project = "[{0}]\nname={0}\nlanguage=en\nbackend=tfidf\nvocab={0}\nanalyzer=simple\n"
    (tmp_path / "projects.cfg").write_text("".join(map(project.format, vocabularies)))
    for format, name in vocabularies.items():
        write_taxonomy(TAXONOMY, tmp_path / name, format=format)
        annif("load-vocab", "--language", "en", format, name)
    listed = [line.split() for line in annif("list-vocabs").splitlines()[2:]]
    assert sorted(listed) == sorted([format, "en", "4", "True"] for format in vocabularies)

    # Each corpus alone teaches one class.
    for class_id, (format, name, words) in CORPORA.items():
        documents = [labelled(n, "Book", words, (class_id,), {"metadata": {"year": 1999}}) for n in range(2)]
        write_collection(documents, TAXONOMY, tmp_path / name, format, metadata_fields=["year"])
    annif("train", "turtle", *(name for _, name, _ in CORPORA.values()))
    suggested = annif("suggest", "turtle", text="theory lens loom choir").splitlines()
    expected = {(f"<{class_uri(TAXONOMY[each])}>", TAXONOMY.name(each)) for each in TAXONOMY}
    assert {tuple(line.split("\t")[:2]) for line in suggested} == expected
