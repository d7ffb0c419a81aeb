"""The bibliographic facts in a document's metadata, whatever its source called them."""

from typing import NamedTuple

from taxonomist.core.documents import Document
from taxonomist.formats.own_columns import split_list
from taxonomist.formats.tables import column_key
from taxonomist.formats.writing.export import metadata_text

_OTHER_NAMES = {
    "author": ("authors", "creator", "creators"),
    "year": ("publicationyear",),
    "source": ("journal", "sourcetitle", "publicationtitle"),
    "type": ("itemtype", "documenttype", "kind"),
    "keywords": ("authorkeywords",),
}


class Kind(NamedTuple):
    ris: str
    bibtex: str
    bibtex_source: str
    words: tuple[str, ...]
    """Any of these in a document's type makes it this kind."""


_ARTICLE = Kind("JOUR", "article", "journal", ("jour", "article"))
_OTHER = Kind("GEN", "misc", "howpublished", ())
_KINDS = (
    Kind("CHAP", "incollection", "booktitle", ("chap", "incollection", "inbook", "section")),
    Kind("CONF", "inproceedings", "booktitle", ("conf", "cpaper", "proceedings")),
    Kind("THES", "mastersthesis", "school", ("master",)),
    Kind("THES", "phdthesis", "school", ("thes", "dissertation")),
    Kind("RPRT", "techreport", "institution", ("rprt", "report")),
    _ARTICLE,
    Kind("BOOK", "book", "series", ("book", "monograph", "novel")),
)


class Citation:
    def __init__(self, document: Document) -> None:
        self._fields = {column_key(name): value for name, value in document.metadata.items() if value}

    def __getitem__(self, field: str) -> str:
        names = (field, *_OTHER_NAMES.get(field, ()))
        return next((metadata_text(self._fields[name]) for name in names if name in self._fields), "")

    def several(self, field: str) -> list[str]:
        return split_list(self[field], ";")

    @property
    def kind(self) -> Kind:
        given = self["type"].lower()
        found = (kind for kind in _KINDS if any(word in given for word in kind.words))
        return next(found, _ARTICLE if self["source"] and self["volume"] else _OTHER)
