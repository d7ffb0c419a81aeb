"""Which sentence models the user has agreed to. A project names its model, but may be someone else's."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from taxonomist.core.errors import TaxonomistError
from taxonomist.places import data_folder

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_unprompted = ContextVar("unprompted", default=False)
_unrecorded: set[Path] = set()
"""Where the data folder cannot be written, consent lasts as long as the program runs."""


class ModelQuestionError(TaxonomistError):
    """Work that nobody asked for has come to a model that needs the user's consent."""

    def __init__(self, model: str) -> None:
        super().__init__(
            "Working on words alone. A small language model finds much more from a few examples. "
            "It would be downloaded once from Hugging Face, and none of your text is sent."
            if model == DEFAULT_MODEL
            else f"Working on words alone. This project names the language model “{model[:300]}”, which you "
            "have not used on this computer. Allow it only if you trust whoever chose it."
        )
        self.model = model


def allow(name: str) -> None:
    """For every project of this user. An empty name is the default model."""
    record = _record(name or DEFAULT_MODEL)
    _unrecorded.add(record)
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(name or DEFAULT_MODEL, "utf-8", "replace")
        _unrecorded.remove(record)


def may_load(name: str) -> bool:
    return name == DEFAULT_MODEL or _is_allowed(name)


def may_download(name: str) -> bool:
    """A command to classify asks for the default model. Opening a window does not."""
    if not _unprompted.get() or _is_allowed(name):
        return may_load(name)
    raise ModelQuestionError(name)


@contextmanager
def unprompted() -> Iterator[None]:
    """Marks this thread's work as begun by the program, and not by the user."""
    token = _unprompted.set(True)
    try:
        yield
    finally:
        _unprompted.reset(token)


def _is_allowed(name: str) -> bool:
    with suppress(OSError):
        return _record(name) in _unrecorded or _record(name).is_file()
    return False


def _record(name: str) -> Path:
    return Path(data_folder(), "allowed-models", hashlib.sha256(name.encode(errors="replace")).hexdigest())
