"""A text that brings its id and metadata along, for the rules and zones that ask for them."""

from typing import Self

from taxonomist.core.documents import Metadata
from taxonomist.core.records import Record
from taxonomist.features.source import Text


class DescribedText(tuple[str, str]):
    """To everything else, it is the usual pair of title and text."""

    id: str
    metadata: Metadata

    def __new__(cls, title: str, text: str, metadata: Metadata, id_: str = "") -> Self:
        described = super().__new__(cls, (title, text))
        described.id, described.metadata = id_, metadata
        return described

    @property
    def title(self) -> str:
        return self[0]

    @property
    def text(self) -> str:
        return self[1]


def as_text(given: str | Text | Record) -> Text:
    if isinstance(given, Record):
        return DescribedText(given.title, given.text, given.metadata, given.id)
    return ("", given) if isinstance(given, str) else given


def described(text: Text) -> DescribedText:
    return text if isinstance(text, DescribedText) else DescribedText(*text, {})
