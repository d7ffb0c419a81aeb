r"""Class paths such as `Science > Physics`. A `>` that stands alone in a name is written `\>`."""

import re
import unicodedata
from collections.abc import Iterable

_SEPARATOR = re.compile(r"(?<!\S)>(?!\S)")
_NEEDS_ESCAPE = re.compile(r"(?<!\S)(\\*>)(?!\S)")
_ESCAPED = re.compile(r"(?<!\S)\\(\\*>)(?!\S)")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def name_key(name: str) -> str:
    """Names with the same key are the same to a person typing them."""
    return tidy_name(name).casefold()


def join_path(names: Iterable[str]) -> str:
    return " > ".join(_NEEDS_ESCAPE.sub(r"\\\1", name) if ">" in name else name for name in names)


def split_path(path: str) -> tuple[str, ...]:
    names = (tidy_name(_ESCAPED.sub(r"\1", part)) for part in _SEPARATOR.split(path))
    return tuple(name for name in names if name)
