"""Annif's corpus as TSV, and its folders where `x.tsv` or `x.key` holds the subjects of `x.txt`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import IO

from taxonomist.core.records import Record, Subject
from taxonomist.formats.own_columns import unescape_cell
from taxonomist.formats.reading.source import Outcome, Source
from taxonomist.formats.text import decode, open_text, read_lines

FIELD = "subjects"

_URI = r"(?:<[A-Za-z][\w+.-]*:[^\s<>]+>|(?:https?://|urn:)[^\s<>]+)"
_URIS = re.compile(rf"(?:\s*+(?>{_URI}))+\s*")
_SUBJECT_FILE_BYTES = 1_000_000


def uri_subjects(cell: str) -> list[Subject]:
    """Empty unless the cell is nothing but URIs."""
    if not _URIS.fullmatch(cell):
        return []
    return [Subject(FIELD, uri=uri.strip("<>")) for uri in re.findall(_URI, cell)]


def is_corpus(head: str) -> bool:
    """A table with a header never starts with a row of URIs."""
    rows = [line.split("\t") for line in head.split("\n")[:50] if "\t" in line.lstrip()]
    labelled = [cells for cells in rows if cells[1].strip()]
    return bool(labelled) and bool(uri_subjects(labelled[0][1])) and not "".join(labelled[0][2:]).strip()


def read(source: Source) -> Iterator[Outcome]:
    with open_text(source.path) as stream:
        for number, line in enumerate(read_lines(stream), 1):
            if not line.strip():
                continue
            text, tab, uris = line.partition("\t")
            subjects = uri_subjects(uris)
            if not tab:
                yield source.problem("there is no tab between the text and its subjects", f"line {number}")
            elif uris.strip() and not subjects:
                yield source.problem("what follows the tab is not a list of URIs", f"line {number}")
            else:
                yield Record(text=unescape_cell(text.strip()), subjects=subjects, place=f"line {number}")


def pair_subject_files(
    names: Sequence[str], open_file: Callable[[str], IO[bytes]]
) -> Iterator[tuple[str, tuple[Subject, ...]]]:
    """The names of the documents, each with its subjects. Subject files are no documents."""
    texts = {name[:-4]: name for name in names if name.lower().endswith(".txt")}
    subjects: dict[str, tuple[Subject, ...]] = {}
    used = set()
    for name in names:
        if name[-4:].lower() in (".key", ".tsv") and name[:-4] in texts:
            try:
                with open_file(name) as stream:
                    found = _subjects_in(stream.read(_SUBJECT_FILE_BYTES))
            except Exception:
                # It is then read as a document, which reports the cause.
                continue
            if found is not None:
                subjects[texts[name[:-4]]] = found
                used.add(name)
    return ((name, subjects.get(name, ())) for name in names if name not in used)


def _subjects_in(content: bytes) -> tuple[Subject, ...] | None:
    """None for some other file that only shares the name."""
    text = decode(content)
    if "\0" in text or len(content) == _SUBJECT_FILE_BYTES:
        return None
    subjects = []
    for line in filter(str.strip, text.splitlines()):
        first, *rest = (cell.strip() for cell in line.strip().split("\t"))
        if uris := uri_subjects(first):
            subjects.append(Subject(FIELD, label=rest[0] if rest else "", uri=uris[0].uri))
        elif rest:
            return None
        else:
            subjects.append(Subject(FIELD, label=first))
    return tuple(subjects)
