"""Where the documents' text comes from."""

from collections.abc import Iterator
from typing import Protocol

from taxonomist.core.arrays import Ints

Text = tuple[str, str]
"""A title and a body."""

_PAGE = 2000
_PAGE_CHARACTERS = 4_000_000


class TextSource(Protocol):
    def fingerprints(self) -> tuple[Ints, Ints]:
        """Sorted document numbers, and a 64-bit hash of each one's title and text.

        The very same array objects come back while no document has changed.
        """

    def texts(self, numbers: Ints) -> list[Text]:
        """A few thousand at most. A number that was removed meanwhile gives empty strings."""

    def edition(self) -> int:
        """Changes with any document, also when only its metadata does. Asked only if fields are read."""


def pages(source: TextSource, numbers: Ints) -> Iterator[list[Text]]:
    """The texts in order, in pages that stay small even when the documents are books."""
    start, size = 0, 16
    while start < len(numbers):
        page = source.texts(numbers[start : start + size])
        yield page
        start += size
        characters = sum(len(text) for _, text in page)
        size = max(1, min(_PAGE, 8 * size, size * _PAGE_CHARACTERS // (characters + 1)))
