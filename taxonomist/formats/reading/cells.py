"""The classes or subjects in a cell, as other programs and people write them."""

import re

from taxonomist.core.paths import join_path, split_path
from taxonomist.formats.own_columns import split_list

_MISSING = ("n/a", "#n/a", "null", "nan", "-", "–")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_LIST = re.compile(rf"\[\s*(?:(?:{_QUOTED.pattern})[\s,]*)*\]")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(['\"\\/]))")


def values_in(cell: str, separator: str) -> list[str]:
    """A script may have saved its list as `['a', 'b']`, and a missing value as `N/A`."""
    if _LIST.fullmatch(cell):
        quoted = (_ESCAPE.sub(_unescaped, each[1:-1]) for each in _QUOTED.findall(cell))
        # JSON writes a rare character as two escapes.
        return split_list("\n".join(quoted).encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return [] if cell.casefold() in _MISSING else split_list(cell, separator)


def subdivided(classes: list[str], subclasses: list[str]) -> list[str]:
    """Beside several classes, nothing tells which one a subclass belongs to."""
    if not subclasses or len(classes) != 1:
        return classes or subclasses
    above = split_path(classes[0])
    paths = map(split_path, subclasses)
    return [join_path(path if path[: len(above)] == above else above + path) for path in paths]


def _unescaped(escape: re.Match[str]) -> str:
    return escape[2] or chr(int(escape[1], 16))
