r"""Class paths such as `Science > Physics`. A `>` that stands alone in a name is written `\>`."""

import re
import unicodedata
from collections.abc import Iterable

OTHER_SEPARATORS = (">>", ">", "→", "»", "::", "--", "|", "\\", "/", ":")
"""What other programs put between the names of a path."""

# The sign comes first, so that the search can skip to it.
_SEPARATOR = re.compile(r">(?<!\S>)(?!\S)")
_NEEDS_ESCAPE = re.compile(r"(?<!\S)(\\*>)(?!\S)")
_ACCENT = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"\d+")
_ESCAPED = re.compile(r"(?<!\S)\\(\\*>)(?!\S)")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def name_key(name: str) -> str:
    """Names with the same key are the same to a person typing them."""
    return tidy_name(name).casefold()


def notation_keys(notations: list[str]) -> list[str]:
    """Orders notations of siblings. In decimal schemes such as Dewey's, 510.12 comes before 510.2."""
    decimal = all(re.fullmatch(r"(\d{3}(\.\d+)*)?", notation) for notation in notations)
    return notations if decimal else [sort_key(notation) for notation in notations]


def sort_key(text: str) -> str:
    """Orders as a person would: without regard to case or accents, and with 2 before 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), folded(text))


def folded(text: str) -> str:
    """Without case or accents."""
    text = text.strip().casefold()
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text))


def join_path(names: Iterable[str]) -> str:
    return " > ".join(_NEEDS_ESCAPE.sub(r"\\\1", name) if ">" in name else name for name in names)


def split_path(path: str) -> tuple[str, ...]:
    parts = _SEPARATOR.split(path)
    if "\\" in path:
        parts = [_ESCAPED.sub(r"\1", part) for part in parts]
    return tuple(filter(None, map(tidy_name, parts)))


def split_at(path: str, separator: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy_name, path.split(separator))))
