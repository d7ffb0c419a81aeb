"""BibTeX and BibLaTeX, an entry at a time, so that a broken one costs only itself."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from pylatexenc.latex2text import LatexNodes2Text

from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.formats import limits
from taxonomist.formats.reading.citation import citation, keywords, year_in
from taxonomist.formats.reading.finishing import cause_of
from taxonomist.formats.reading.source import Outcome, Source
from taxonomist.formats.text import open_text, read_lines

# What they would log is reported as problems, and their logs quote the documents.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_LONGEST_STRING = 2000
"""Abbreviations are names. Without a bound, a few that refer to each other would fill the memory."""
_ENTRY_START = re.compile(r"[\s\ufeff]*@[A-Za-z]+\s*[{(]")
_VALUE_TOKEN = re.compile(r'\\.|[{}"#;,]', re.DOTALL)
_MATHEMATICS = re.compile(r"\$[^$\s]+\$")
_LATEX = LatexNodes2Text(math_mode="text")
# pylatexenc drops the argument of these, or fails on them.
_WRAPPERS = re.compile(r"\\(?:href\{[^{}]*\}|mbox|text(?:tt|sf|md|up|su(?:b|per)script))\s*(?=\{)")
_SYMBOLS = {
    "textbraceleft": "\\{",
    "textbraceright": "\\}",
    "textasciicircum": "^",
    "textless": "<",
    "textgreater": ">",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
}


def read(source: Source) -> Iterator[Outcome]:
    strings: dict[str, str] = {}
    for line, text in _chunks(source):
        for block in parse_string(text, parse_stack=[]).blocks:
            place = f"line {line + (block.start_line or 0)}"
            # Scopus repeats fields.
            if isinstance(block, model.DuplicateFieldKeyBlock | model.DuplicateBlockKeyBlock):
                block = block.ignore_error_block or block
            if isinstance(block, model.String):
                strings[block.key.lower()] = _evaluate(block.value, strings)[:_LONGEST_STRING]
            elif isinstance(block, model.Entry):
                try:
                    record = _record(block, strings)
                except Exception as error:
                    yield source.problem(cause_of(error), place)
                else:
                    record.place = place
                    yield record
            elif isinstance(block, model.ParsingFailedBlock):
                yield source.problem(
                    "the entry is broken: a brace, comma or quotation mark is missing", place
                )


def _chunks(source: Source) -> Iterator[tuple[int, str]]:
    """The text from each line that starts an entry to the next, with that line's number."""
    lines: list[str] = []
    first, size = 1, 0
    with open_text(source.path) as stream:
        for number, line in enumerate(read_lines(stream), 1):
            if _ENTRY_START.match(line):
                yield first, "".join(lines)
                lines, first, size = [], number, 0
            # An entry that is commented out stays out.
            lines.append("\n" if re.match(r"\s*%+\s*(?:@|\w+\s*=)", line) else line.rstrip("\r\n") + "\n")
            size += len(line)
            if size > limits.RECORD_CHARACTERS:
                raise FileError(limits.over_limit(f"the entry at line {first}", limits.RECORD_CHARACTERS))
    yield first, "".join(lines)


def _evaluate(value: str, strings: dict[str, str]) -> str:
    """Joins the pieces of a value such as `acm # " Press"`."""
    pieces = _outside_braces(value, "#")
    texts = [piece[1:-1] if piece[:1] in '{"' else strings.get(piece.lower(), piece) for piece in pieces]
    if sum(map(len, texts)) > limits.RECORD_CHARACTERS:
        raise FileError(limits.over_limit("a value", limits.RECORD_CHARACTERS))
    return "".join(texts)


def _outside_braces(value: str, separator: str) -> list[str]:
    """Splits at the separators that neither braces nor quotation marks enclose."""
    if separator not in value:
        return [value.strip()]
    cuts = [-1]
    depth, quoted = 0, False
    for token in _VALUE_TOKEN.finditer(value):
        depth += (token[0] == "{") - (token[0] == "}")
        quoted ^= token[0] == '"' and depth == 0
        if token[0] == separator and depth == 0 and not quoted:
            cuts.append(token.start())
    return [value[start + 1 : end].strip() for start, end in pairwise([*cuts, len(value)])]


def _record(entry: model.Entry, strings: dict[str, str]) -> Record:
    values: defaultdict[str, list[str]] = defaultdict(list)
    for field in entry.fields:
        # A remark after one field comes as the start of the next one's name.
        values[field.key.lower().rpartition("\n")[2].strip()].append(_evaluate(field.value, strings))

    def raw(*names: str) -> str:
        return next((value for name in names for value in values[name] if value), "")

    def text(*names: str) -> str:
        return _plain(raw(*names))

    terms = (value for name in ("keywords", "keyword", "author_keywords") for value in values[name])
    return citation(
        entry.key.strip() or raw("doi"),
        ": ".join(filter(None, [text("title", "booktitle"), text("subtitle")])),
        [text("abstract")],
        keywords(_plain(term) for value in terms for term in _terms(value)),
        author=[_plain(name) for name in re.split(r"\s+and\s+(?![^{}]*\})", raw("author", "editor"))],
        year=year_in(raw("year", "date")),
        source=text("journal", "journaltitle", "booktitle"),
        publisher=text("publisher", "institution", "school"),
        type=entry.entry_type.lower(),
        language=text("language", "langid"),
        volume=text("volume"),
        issue=text("number"),
        pages=text("pages"),
        doi=re.sub(r"[\\{}]", "", raw("doi")),
        isbn=text("isbn"),
        issn=text("issn"),
        url=raw("url"),
    )


def _terms(value: str) -> list[str]:
    """Braces keep a term whole."""
    parts = _outside_braces(value, ";")
    return parts if len(parts) > 1 else _outside_braces(value, ",")


def _plain(latex: str) -> str:
    if "\\" in latex or _MATHEMATICS.search(latex):
        # Databases leave these bare, and LaTeX would drop them, or the rest of the line.
        latex = re.sub(r"(?<!\\)([%&#]|\$(?=\d[\d,.]*\s))", r"\\\1", latex)
        latex = re.sub(
            r"\\([A-Za-z]+)", lambda macro: _SYMBOLS.get(macro[1], macro[0]), _WRAPPERS.sub("", latex)
        )
        return " ".join(_LATEX.latex_to_text(latex).split())
    for markup, text in (("{", ""), ("}", ""), ("---", "—"), ("--", "–"), ("``", "“"), ("''", "”")):
        latex = latex.replace(markup, text)
    return " ".join(re.sub(r"(?<=[\w.])~", " ", latex).split())
