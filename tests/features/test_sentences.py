from dataclasses import replace

import huggingface_hub
import pytest
from huggingface_hub import constants

from taxonomist import ROOT, CancelledError, Class, Description, Name, Progress, Settings, Taxonomy
from taxonomist.features.consent import DEFAULT_MODEL, allow
from taxonomist.features.encoder import Encoder
from taxonomist.features.sentences import DOWNLOAD_NOTICE
from taxonomist.learning.engine import Engine
from tests.topics import Shelf, labels_of, learn

# Model-written. None has a word of the classes' names.
TITLES = [
    "A kitten purrs",
    "Puppies bark loudly",
    "Horses in a meadow",
    "Violin sonatas",
    "Jazz piano",
    "An opera",
]
TEXTS = [(title, "") for title in TITLES]
NAMES = {1: "Animals", 2: "Music"}
LABELS = labels_of(
    Taxonomy(Class(id_, name, ROOT, id_, Description((Name(name),))) for id_, name in NAMES.items()), []
)


@pytest.fixture
def settings(model_folder):
    allow(str(model_folder))
    return Settings(language="en", sentence_model=str(model_folder))


@pytest.fixture
def shelf():
    return Shelf(TEXTS)


@pytest.fixture
def engine(shelf, tmp_path):
    return Engine(shelf, tmp_path / "project", tmp_path)


@pytest.fixture
def downloads(monkeypatch):
    """Stands in for a network that is down, and notes what was asked of it."""
    asked = []

    def fail(*request):
        asked.append(request)
        raise ConnectionError

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail)
    return asked


def best(filings):
    return [filing.ranked[0].class_id for filing in filings]


def test_words_come_first_and_meaning_once_it_is_ready(engine, settings, downloads):
    assert not learn(engine, LABELS, settings).uses_sentences
    assert engine.prepare_sentences(settings, Progress()) == ""
    model = learn(engine, LABELS, settings)
    assert model.uses_sentences and not downloads
    assert best(model.file(model.documents, 1)) == [1, 1, 1, 2, 2, 2]
    (stored,), (new,) = model.file(model.documents[:1], 1), model.file_texts(TEXTS[:1], 1)
    assert new.ranked[0].score == pytest.approx(stored.ranked[0].score, abs=1e-4)
    assert best(model.file_texts([("Trumpet concerto", "\ud800")], 1)) == [2]
    assert not learn(engine, LABELS, replace(settings, words_only=True)).uses_sentences


def test_vectors_are_resumed_and_shared_between_projects(engine, shelf, settings, tmp_path):
    progress = Progress(lambda _, done, total: done == 2 and progress.cancel())
    with pytest.raises(CancelledError):
        engine.prepare_sentences(settings, progress)
    shelf.read = 0
    Engine(shelf, tmp_path / "other", tmp_path).prepare_sentences(settings, Progress())
    assert shelf.read == 3
    engine.prepare_sentences(settings, Progress())
    assert shelf.read == 3


def test_a_new_document_does_not_send_the_project_back_to_words(engine, shelf, settings):
    shelf.replace([(title, f"part {part}") for part in "ab" for title in TITLES])
    engine.prepare_sentences(settings, Progress())
    learn(engine, LABELS, settings)
    shelf.replace([*shelf.all, ("Trumpet concerto", "")])
    assert learn(engine, LABELS, settings).uses_sentences
    engine.prepare_sentences(settings, Progress())
    model = learn(engine, LABELS, settings)
    (stored,), (new,) = model.file(model.documents[-1:], 1), model.file_texts(shelf.all[-1:], 1)
    assert (stored.ranked[0].class_id, stored.ranked[0].score) == (
        2,
        pytest.approx(new.ranked[0].score, abs=1e-4),
    )


def test_a_damaged_store_of_vectors_is_made_again(engine, settings, tmp_path):
    engine.prepare_sentences(settings, Progress())
    (store,) = (tmp_path / "sentences").iterdir()
    store.write_bytes(b"no database" * 100)
    assert engine.prepare_sentences(settings, Progress()) == ""
    assert learn(engine, LABELS, settings).uses_sentences


def test_the_end_of_a_long_document_counts(model_folder):
    encode = Encoder.find(str(model_folder)).encode
    preface = "This report is set out in chapters, and thanks are due to all who helped. " * 60
    with_music, with_cats = (
        encode(("", preface + ending * 60)) for ending in ("The violins play. ", "A cat purrs. ")
    )
    assert with_music @ encode(("Music", "")) > with_cats @ encode(("Music", "")) + 0.03


def test_offline_the_project_works_on_words_and_says_so(engine, downloads):
    stages, settings = [], Settings(language="en")
    assert "offline" in engine.prepare_sentences(settings, Progress(lambda stage, *_: stages.append(stage)))
    assert stages == [DOWNLOAD_NOTICE] and downloads == [(DEFAULT_MODEL, "tokenizer.json")]
    assert not learn(engine, LABELS, settings).uses_sentences


@pytest.mark.parametrize(
    ("settings", "reason"), [(Settings(words_only=True), ""), (Settings(language="de"), "English")]
)
def test_no_download_is_tried_for_a_model_that_is_not_wanted(engine, downloads, settings, reason):
    said = engine.prepare_sentences(settings, Progress())
    assert reason in said and bool(said) == bool(reason)
    assert not downloads


@pytest.mark.parametrize(
    ("files", "reason"),
    [(None, "no folder"), (["model.onnx"], "tokenizer.json"), (["model.onnx", "tokenizer.json"], "damaged")],
)
def test_a_folder_that_holds_no_model_is_named(engine, downloads, tmp_path, files, reason):
    folder = tmp_path / "model"
    for name in files or []:
        folder.mkdir(exist_ok=True)
        (folder / name).write_text("nonsense")
    allow(str(folder))
    settings = Settings(sentence_model=str(folder))
    said = engine.prepare_sentences(settings, Progress())
    assert reason in said and str(folder) in said and not downloads
    assert not learn(engine, LABELS, settings).uses_sentences
