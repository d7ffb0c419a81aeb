"""Where the documents' text comes from."""

from collections.abc import Iterator
from typing import Protocol

from taxonomist.core.arrays import Ints
from taxonomist.core.paging import in_pages

Text = tuple[str, str]
"""A title and a body."""

_PAGE = 2000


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
    return in_pages(source.texts, numbers, lambda text: len(text[1]), _PAGE)
