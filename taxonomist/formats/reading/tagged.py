"""Tagged text: RIS, PubMed's format and Web of Science's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.formats import limits
from taxonomist.formats.reading.citation import citation, doi_in, keywords, year_in
from taxonomist.formats.reading.source import Outcome, Source
from taxonomist.formats.text import open_text, read_lines


class _Entry:
    """The lines of each field, by tag."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.fields: defaultdict[str, list[list[str]]] = defaultdict(list)

    def all(self, tags: str) -> list[str]:
        """Each field, with its lines joined."""
        joined = (" ".join(lines).strip() for tag in tags.split() for lines in self.fields.get(tag, ()))
        return list(filter(None, joined))

    def first(self, tags: str) -> str:
        return next(iter(self.all(tags)), "")

    def lines(self, tags: str) -> list[str]:
        """For fields that hold a value on each line."""
        return [line for tag in tags.split() for lines in self.fields.get(tag, ()) for line in lines if line]


class _Dialect(NamedTuple):
    name: str
    tag_line: re.Pattern[str]
    start: str
    end: str
    record: Callable[[_Entry], Record]


def read_ris(source: Source) -> Iterator[Outcome]:
    tag_line = re.compile(r" ?([A-Z][A-Z0-9])\s{1,3}[-–—](?:\s|$)|(TY|ER)\s*-")
    return _read(source, _Dialect("RIS", tag_line, "TY", "ER", _ris))


def read_pubmed(source: Source) -> Iterator[Outcome]:
    tag_line = re.compile(r"(?=.{4}[-–—])([A-Z][A-Z0-9]{1,3})\s*[-–—]")
    return _read(source, _Dialect("PubMed", tag_line, "PMID", "", _pubmed))


def read_web_of_science(source: Source) -> Iterator[Outcome]:
    tag_line = re.compile(r"([A-Z][A-Z0-9])(?:\s|$)")
    return _read(source, _Dialect("Web of Science", tag_line, "PT", "ER", _web_of_science))


def _read(source: Source, dialect: _Dialect) -> Iterator[Outcome]:
    found = False
    for entry in _entries(source, dialect):
        found = True
        record = dialect.record(entry)
        record.place = f"line {entry.line}"
        yield record
    if not found:
        raise FileError(f"it holds no {dialect.name} records")


def _entries(source: Source, dialect: _Dialect) -> Iterator[_Entry]:
    """A record that lacks its first or last tag is still read. Untagged lines between records are not."""
    entry = None
    field: list[str] = []
    size = 0
    with open_text(source.path) as stream:
        for number, line in enumerate(read_lines(stream), 1):
            # Files joined end to end keep their byte-order marks.
            line = line.lstrip("\ufeff").rstrip()
            match = dialect.tag_line.match(line)
            tag = (match[1] or match[2]) if match else ""
            if entry and tag and (tag == dialect.end or (tag == dialect.start and tag in entry.fields)):
                yield entry
                entry = None
            if match and tag != dialect.end and (entry or tag not in ("FN", "VR", "EF")):
                if entry is None:
                    entry, size = _Entry(number), 0
                field = [line[match.end() :].strip()]
                entry.fields[tag].append(field)
            elif entry and line:
                field.append(line.strip())
            size += len(line)
            if entry and size > limits.RECORD_CHARACTERS:
                raise FileError(
                    limits.over_limit(f"the record at line {entry.line}", limits.RECORD_CHARACTERS)
                )
    if entry:
        yield entry


def _ris(entry: _Entry) -> Record:
    own_id, doi = entry.first("ID"), doi_in(*entry.all("DO DI"))
    # EndNote's ID is a running number within one library, so a DOI says more.
    best_id = (doi or entry.first("AN") or own_id) if re.fullmatch(r"\d{0,6}", own_id) else own_id
    title = entry.first("TI T1 CT BT ST")
    terms = [term for line in entry.lines("KW") for term in ([line] if " > " in line else line.split(";"))]
    return citation(
        best_id,
        title,
        entry.all("AB N2"),
        keywords(term.strip().lstrip("*") for term in terms),
        author=entry.lines("AU A1") or entry.lines("A2 ED"),
        year=year_in(*entry.all("PY Y1 DA")),
        source=next((name for name in entry.all("T2 JF JO JA BT J2") if name != title), ""),
        publisher=entry.first("PB"),
        type=entry.first("TY"),
        language=entry.first("LA"),
        volume=entry.first("VL"),
        issue=entry.first("IS"),
        pages="-".join(entry.all("SP EP")),
        doi=doi,
        url=entry.first("UR"),
        **{"isbn" if entry.first("TY") in ("BOOK", "CHAP", "EBOOK") else "issn": entry.lines("SN")},
    )


def _pubmed(entry: _Entry) -> Record:
    # `Birds/*genetics` is a heading with a qualifier; the star marks a main topic.
    headings = [heading.partition("/")[0].lstrip("*") for heading in entry.all("MH")]
    return citation(
        entry.first("PMID"),
        entry.first("TI BTI TT"),
        entry.all("AB OAB"),
        keywords(headings, "MeSH") + keywords(term.lstrip("*") for term in entry.all("OT")),
        author=entry.all("FAU") or entry.all("AU CN"),
        year=year_in(entry.first("DP")),
        source=entry.first("JT TA"),
        type=entry.all("PT"),
        language=entry.all("LA"),
        volume=entry.first("VI"),
        issue=entry.first("IP"),
        pages=entry.first("PG"),
        doi=doi_in(*entry.all("LID AID")),
    )


def _web_of_science(entry: _Entry) -> Record:
    def terms(tag: str) -> list[str]:
        return entry.first(tag).split(";")

    return citation(
        entry.first("UT DI"),
        entry.first("TI"),
        entry.all("AB"),
        keywords(terms("DE") + terms("ID")) + keywords(terms("WC"), "categories"),
        author=entry.lines("AF") or entry.lines("AU"),
        year=year_in(entry.first("PY")),
        source=entry.first("SO"),
        publisher=entry.first("PU"),
        type=entry.first("DT"),
        language=entry.first("LA"),
        volume=entry.first("VL"),
        issue=entry.first("IS"),
        pages="-".join(entry.all("BP EP")),
        doi=entry.first("DI"),
        issn=entry.first("SN"),
    )
