"""RIS and BibTeX. Confirmed classes are keywords; suggestions are only ever notes."""

import re
from typing import BinaryIO

from taxonomist.core.records import LabelledDocument
from taxonomist.formats.output import one_line
from taxonomist.formats.writing.bibliographic import Citation
from taxonomist.formats.writing.export import Export, unconfirmed

_RIS_TAGS = {
    "year": "PY",
    "source": "T2",
    "publisher": "PB",
    "volume": "VL",
    "issue": "IS",
    "language": "LA",
    "doi": "DO",
    "isbn": "SN",
    "issn": "SN",
    "url": "UR",
}
_BIBTEX_FIELDS = {
    "year": "year",
    "publisher": "publisher",
    "volume": "volume",
    "issue": "number",
    "pages": "pages",
    "language": "language",
    "isbn": "isbn",
    "issn": "issn",
}
_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_"},
        # Not \{ and \}: BibTeX counts those as braces too, and one alone would break the file.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)
_VERBATIM = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})
_PLAIN_KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_:./+-]*")


def write_ris(export: Export, stream: BinaryIO) -> None:
    for each in export:
        document, citation = each.document, Citation(each.document)
        first_page, _, last_page = citation["pages"].replace("–", "-").partition("-")
        tags = [
            ("TY", citation.kind.ris),
            ("ID", document.id),
            ("TI", document.title),
            *(("AU", author) for author in citation.several("author")),
            *((tag, citation[field]) for field, tag in _RIS_TAGS.items()),
            ("SP", first_page),
            ("EP", last_page.lstrip("-")),
            ("AB", document.text),
            *(("KW", keyword) for keyword in _keywords(export, each, citation)),
            *(("N1", note) for note in _notes(export, each)),
        ]
        lines = "".join(f"{tag}  - {line}\r\n" for tag, value in tags if (line := one_line(value)))
        stream.write(f"{lines}ER  - \r\n\r\n".encode())


def write_bibtex(export: Export, stream: BinaryIO) -> None:
    for each in export:
        document, citation = each.document, Citation(each.document)
        keywords = map(_latex, _keywords(export, each, citation))
        fields = {
            "title": _latex(document.title),
            "author": " and ".join(_protected(_latex(name), " and ") for name in citation.several("author")),
            citation.kind.bibtex_source: _latex(citation["source"]),
            **{name: _latex(citation[field]) for field, name in _BIBTEX_FIELDS.items()},
            **{field: one_line(citation[field]).translate(_VERBATIM) for field in ("doi", "url")},
            "abstract": _latex(document.text),
            "keywords": ", ".join(_protected(keyword, "[,;]") for keyword in keywords),
            # Unlike "note", "annote" is not printed in a bibliography.
            "annote": _latex(" | ".join(_notes(export, each))),
        }
        key = document.id
        if not _PLAIN_KEY.fullmatch(key):
            key = f"{'-'.join(_PLAIN_KEY.findall(key)) or 'document'}--{document.number}"
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        stream.write(f"@{citation.kind.bibtex}{{{key},\n{body}}}\n\n".encode())


def _keywords(export: Export, each: LabelledDocument, citation: Citation) -> list[str]:
    """The record's own keywords are kept, unless one is the path of a class that was since rejected."""
    rejected = set(map(export.taxonomy.path, each.rejected))
    own = [keyword for keyword in citation.several("keywords") if keyword not in rejected]
    return list(dict.fromkeys([*map(export.taxonomy.path, each.confirmed), *own]))


def _notes(export: Export, each: LabelledDocument) -> list[str]:
    def described(class_id: int) -> str:
        about = export.taxonomy[class_id].description
        identifiers = ", ".join(filter(None, [about.notation, about.uri]))
        return export.taxonomy.path(class_id) + (f" [{identifiers}]" if identifiers else "")

    confirmed = [one for one in each.confirmed if described(one) != export.taxonomy.path(one)]
    return [
        *(f"Confirmed class: {described(one)}" for one in confirmed),
        *(
            f"Suggested, not confirmed ({one.score:.2f}): {described(one.class_id)}"
            + (f", by the rule {one.rule}" if one.rule else "")
            for one in unconfirmed(each)
        ),
    ]


def _latex(text: str) -> str:
    return one_line(text).translate(_LATEX)


def _protected(item: str, separator: str) -> str:
    return f"{{{item}}}" if re.search(separator, item) else item
