"""Reads documents in pages that stay small even when the documents are books."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from taxonomist.core.arrays import Ints

_Item = TypeVar("_Item")

_PAGE_CHARACTERS = 4_000_000


def in_pages(
    fetch: Callable[[Ints], list[_Item]], keys: Ints, length: Callable[[_Item], int], most: int
) -> Iterator[list[_Item]]:
    """In order. The lengths in each page set the size of the next."""
    start, size = 0, 16
    while start < len(keys):
        page = fetch(keys[start : start + size])
        yield page
        start += size
        size = max(1, min(most, 8 * size, size * _PAGE_CHARACTERS // (sum(map(length, page)) + 1)))
