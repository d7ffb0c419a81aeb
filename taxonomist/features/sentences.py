"""Sentence vectors for a collection: when they are wanted, fetching the model, and computing them once."""

import contextlib
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from taxonomist.core.arrays import Floats, Ints, Mask, ints
from taxonomist.core.documents import fingerprint
from taxonomist.core.progress import Progress
from taxonomist.core.settings import Settings
from taxonomist.features.consent import DEFAULT_MODEL, may_download, may_load
from taxonomist.features.encoder import MODEL_FILES, TOKENIZER_FILE, Encoder, ModelError, folder_named
from taxonomist.features.machine import give_way, in_threads
from taxonomist.features.source import Text, TextSource, pages
from taxonomist.features.vector_store import VectorStore

DOWNLOAD_NOTICE = "Downloading a small language model from Hugging Face, once. None of your text is sent."
_STAGE = "Reading the documents for their meaning"
_SECONDS_BETWEEN_WRITES = 2.0


def wanted_model(settings: Settings, language: str) -> str:
    """The model's name or folder. Empty for none: the default one would make other languages worse."""
    if settings.words_only:
        return ""
    return settings.sentence_model or (DEFAULT_MODEL if language == "en" else "")


class Sentences:
    """One model, and the vectors that it has computed on this machine."""

    def __init__(self, encoder: Encoder, folder: Path, english_only: bool) -> None:
        self.key = encoder.key
        self.english_only = english_only
        self._encoder = encoder
        self._store = VectorStore(folder / f"{self.key}.sqlite")

    @staticmethod
    def find(name: str, folder: Path) -> "Sentences | None":
        """None unless the model is on this machine, and the user has agreed to it."""
        try:
            encoder = Encoder.find(name) if may_load(name) else None
            return Sentences(encoder, folder, name == DEFAULT_MODEL) if encoder else None
        except OSError:
            return None

    def ready(self, fingerprints: Ints) -> Mask:
        return self._store.has(fingerprints)

    def stored(self, fingerprints: Ints, width: int = 0) -> Floats:
        """Zeros for a text that has no vector yet."""
        found = self._store.get(fingerprints)
        if len(fingerprints) and not (found or width):
            raise ModelError("The cache was deleted or damaged while it was being read. Classify again.")
        nothing = bytes(2 * width or len(next(iter(found.values()), b"")))
        content = b"".join(found.get(each, nothing) for each in fingerprints.tolist())
        return (
            np.frombuffer(content, np.float16)
            .reshape(len(fingerprints), len(nothing) // 2)
            .astype(np.float32)
        )

    def of_texts(self, texts: Sequence[Text], width: int, progress: Progress, keep: bool) -> Floats:
        """Computed here and now, unless they are stored."""
        # Half of a surrogate pair, as a broken paste leaves, cannot be hashed or tokenised.
        texts = [
            (title.encode(errors="replace").decode(), text.encode(errors="replace").decode())
            for title, text in texts
        ]
        fingerprints = ints([fingerprint(*text) for text in texts])
        vectors = self.stored(fingerprints, width)
        missing = np.flatnonzero(~vectors.any(1)).tolist()
        for row, vector in zip(
            missing, in_threads(self._encoder.encode, (texts[row] for row in missing)), strict=True
        ):
            progress.check()
            vectors[row] = vector.astype(np.float16)
        if keep and len(missing):
            with contextlib.suppress(OSError, sqlite3.Error):
                self._store.put(fingerprints[missing], list(vectors[missing]))
        return vectors

    def complete(self, source: TextSource, progress: Progress) -> None:
        """Computes and stores what the collection lacks. Finished work survives a cancellation."""
        numbers, fingerprints = source.fingerprints()
        fingerprints, first = np.unique(fingerprints, return_index=True)
        missing = np.sort(first[~self._store.has_sound(fingerprints, progress)])
        total = len(fingerprints)
        texts = (text for page in pages(source, numbers[missing]) for text in page)
        finished: dict[int, Floats] = {}
        written = time.monotonic()
        try:
            for done, (key, vector) in enumerate(in_threads(self._keyed, texts), total - len(missing) + 1):
                finished[key] = vector
                progress.report(_STAGE, done, total)
                if time.monotonic() > written + _SECONDS_BETWEEN_WRITES:
                    self._write(finished)
                    written = time.monotonic()
        finally:
            self._write(finished)

    def _keyed(self, text: Text) -> tuple[int, Floats]:
        give_way()
        # Hashed again, in case the document has changed since it was listed.
        return fingerprint(*text), self._encoder.encode(text)

    def _write(self, finished: dict[int, Floats]) -> None:
        keys, vectors = ints(list(finished)), list(finished.values())
        finished.clear()
        try:
            if vectors:
                self._store.put(keys, vectors)
        except (OSError, sqlite3.Error) as error:
            raise ModelError(f"its results cannot be written to the cache folder ({error})") from error


def download(name: str, progress: Progress) -> None:
    if not may_download(name):
        raise ModelError(
            f"the project names “{name[:300]}”, which you have not used on this computer. "
            "If you trust it, give that name to taxonomist settings --sentence-model"
        )
    if folder := folder_named(name):
        if os.access(folder, os.F_OK):
            raise ModelError(f"the folder {name} does not hold both model.onnx and {TOKENIZER_FILE}")
        raise ModelError(f"there is no folder {name}")
    from huggingface_hub import constants, errors, hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if constants.HF_HUB_OFFLINE:
        raise ModelError("it has not been downloaded, and this computer is offline")

    failures: list[Exception] = []

    def fetch() -> None:
        try:
            hf_hub_download(name, TOKENIZER_FILE)
            for file in MODEL_FILES:
                with contextlib.suppress(errors.RemoteEntryNotFoundError):
                    hf_hub_download(name, file)
                    return
        except Exception as error:  # The hub's client passes on whatever its HTTP library raises.
            failures.append(error)

    progress.report(DOWNLOAD_NOTICE)
    disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    # A download cannot be interrupted, so a cancelled one is left behind.
    thread = threading.Thread(target=fetch, name="model download", daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
        progress.check()
    unknown = errors.RepositoryNotFoundError | errors.RemoteEntryNotFoundError | errors.HFValidationError
    if failures and not isinstance(failures[0], unknown):
        raise ModelError(
            "it could not be downloaded, perhaps because this computer is offline"
        ) from failures[0]
    if not (encoder := Encoder.find(name)):
        raise ModelError(f"“{name}” is neither a folder nor an ONNX model on Hugging Face")
    _try_out(encoder)


def _try_out(encoder: Encoder) -> None:
    """A download that arrived damaged is removed, or it would pass for the model ever after."""
    try:
        encoder.encode(("a", ""))
    except ModelError as error:
        with contextlib.suppress(OSError):
            for link in (encoder.model, encoder.tokenizer):
                link.resolve().unlink()
                link.unlink(missing_ok=True)
        raise ModelError("what was downloaded is damaged, and will be fetched again next time") from error
