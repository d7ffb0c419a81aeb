"""Users' text as file names that are safe on Windows, macOS and Linux."""

import re
import unicodedata

from pathvalidate import sanitize_filename

from taxonomist.core.documents import Document
from taxonomist.formats.output import one_line

_NAME_BYTES = 80
# Marks that reverse the direction of text can disguise an extension.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_NUMBERED = re.compile(r".* \[\d+\](\.\w+)?")


def safe_name(text: str) -> str:
    """Never empty, hidden, reserved or long."""
    name = (
        _DIRECTION_MARKS.sub("", one_line(text))
        .encode(errors="replace")[:_NAME_BYTES]
        .decode(errors="ignore")
    )
    name = re.sub(r"^(\.|~\$)", "_", name).replace(" .", ".").rstrip(". ")
    return sanitize_filename(name, "_", fs_encoding="utf-8") or "_"


def text_stem(document: Document) -> str:
    """Unique by the document's number, so that no list of names grows with the collection."""
    return f"{safe_name(document.title or document.id)} [{document.number}]"


class FreeNames:
    """Hands out names that differ within a folder in more than letter case, and from every `text_stem`."""

    def __init__(self) -> None:
        self._uses: dict[tuple[object, str], int] = {}

    def take(self, folder: object, stem: str, suffix: str = "") -> str:
        name = stem + suffix
        first = (folder, _folded(name))
        while (folder, _folded(name)) in self._uses or _NUMBERED.fullmatch(name):
            self._uses[first] = self._uses.get(first, 1) + 1
            name = f"{stem} ({self._uses[first]}){suffix}"
        self._uses[folder, _folded(name)] = 1
        return name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
