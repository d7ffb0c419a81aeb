"""Tells the row that adds up a table from a class that happens to be called "Total"."""

import math
import re
from collections.abc import Sequence

from taxonomist.formats.tables import Row

_TOTAL = re.compile(
    r"(?:(?:grand )?totals?|sum|summe|gesamt|insgesamt|totale|totaal|yhteensä|summa) ?:?", re.IGNORECASE
)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?%?")
_THOUSANDS = re.compile(r"[,\s](?=\d{3}\b)")


def ends_with_total(rows: Sequence[Row], columns: Sequence[int]) -> bool:
    """Whether the last row has no words but "Total", and the sum of the rest in one of these columns."""
    if len(rows) < 3:
        return False
    words = [cell for cell in rows[-1].cells if cell and _number(cell) is None]
    if len(words) != 1 or not _TOTAL.fullmatch(words[0]):
        return False
    # Numbers before the name are codes.
    label = rows[-1].cells.index(words[0])
    return any(_adds_up([row.cells[index] for row in rows]) for index in columns if index > label)


def _adds_up(cells: list[str]) -> bool:
    total = _number(cells[-1])
    parts = [number for number in map(_number, cells[:-1]) if number is not None]
    # Rows numbered 1, 2 and 3 add up by accident.
    if not total or len(parts) < 2 or parts in ([1, 2], [0, 1, 2]):
        return False
    return math.isclose(sum(parts), total)


def _number(cell: str) -> float | None:
    plain = _THOUSANDS.sub("", cell)
    return float(plain.rstrip("%")) if _NUMBER.fullmatch(plain) else None
