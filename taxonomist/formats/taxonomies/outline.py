"""Plain text with a class a line: indented, bulleted, numbered, under Markdown headings, or as paths."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import BinaryIO

from taxonomist.core.paths import join_path, split_path
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.taxonomies.drafts import Draft, Drafts, check_count, check_depth
from taxonomist.formats.taxonomies.layout import FENCE
from taxonomist.formats.taxonomies.notations import nest_by_notation

_MARKERS = r"(?:[-–—*+.•◦▪‣·○■\uf0a7\uf0b7]+\s+|[•◦▪‣]|o\t|(?:[a-z]|[ivx]+)[.)]\t)"
_INDENT = re.compile(rf"(?:[\s│]|[├└]─+|\|?[|`]--+\s)*+{_MARKERS}*+")
_HEADING = re.compile(r"(#+)\s+")
_RULE = re.compile(rf"\s*([-=*_])\1{{2,}}\s*|{FENCE.pattern}")
_CODE = r"[A-Z]{0,3}\d+(?:[.\-/][\dA-Z]+)*"
_NUMBERED = re.compile(rf"({_CODE})(?:[.):]?\s+[-–—:]\s+|[.):]\s+|\t\s*|\s+(?!to |and |\s))(?=\S)")
_NUMBERED_PATH = re.compile(rf"({_CODE})(?:\s+[-–—]\s+|\t\s*)(?=\S)")
_ESCAPE = re.compile(r"^\\(?!\\*>(?!\S))")
"""A backslash that keeps a name from being read as a bullet or number, unless it is a path's own."""
_LIST_NUMBER = re.compile(r"\d+[.)]\s+(?=\S)")
_LIST_LETTER = re.compile(r"(\d+|[A-Za-z]|[IVX]+|[ivx]+)[.)]\s+(?=\S)")
_INNER_BULLETS = {"o": 1, "◦": 1, "○": 1, "▪": 2, "■": 2, "\uf0a7": 2}
"""A list pasted from a word processor loses its indents, and shows its levels only by these."""


@dataclass(slots=True)
class _Line:
    depth: tuple[int, int]
    """Markdown headings come above every indent."""
    text: str
    notation: str = ""


def read_outline(raw_lines: Iterable[str]) -> Drafts:
    drafts = Drafts()
    raw_lines = list(raw_lines)
    check_count(len(set(filter(None, map(str.strip, raw_lines)))))
    lines = _lines(raw_lines, drafts)
    _take_notations(lines)
    above: list[tuple[tuple[int, int], Draft]] = []
    for line in lines:
        if path := split_path(_ESCAPE.sub("", line.text)):
            while above and above[-1][0] >= line.depth:
                above.pop()
            check_depth(len(above) + 1)
            above.append((line.depth, drafts.at(path, above[-1][1] if above else None, line.notation)))
    nest_by_notation(drafts)
    return drafts


def write_outline(taxonomy: Taxonomy, stream: BinaryIO) -> None:
    for class_id in taxonomy:
        notation, text = taxonomy[class_id].description.notation, join_path([taxonomy.name(class_id)])
        if notation:
            text = f"{join_path([notation])} {text}"
        elif _reads_as_markup(text):
            text = "\\" + text
        stream.write(("\t" * (len(taxonomy.lineage(class_id)) - 1) + text + "\n").encode())


def _reads_as_markup(name: str) -> bool:
    marked = _INDENT.sub("", name, count=1) != name or name.startswith("#")
    return marked or any(pattern.match(name) for pattern in (_ESCAPE, _RULE, _NUMBERED, _LIST_LETTER))


def _lines(raw_lines: list[str], drafts: Drafts) -> list[_Line]:
    filled = [
        line.lstrip("\ufeff").rstrip() for line in raw_lines if line.strip() and not _RULE.fullmatch(line)
    ]
    start = next((index for index, line in enumerate(filled) if not line.startswith("#")), len(filled))
    # Lines with # are a comment if they all open the file, and headings if they structure it.
    is_structured = any(line.startswith("##") for line in filled) or any(map(_HEADING.match, filled[start:]))
    if not is_structured and start < len(filled):
        drafts.remark("Comment lines, left out", filled[:start])
        filled = filled[start:]
    lines = []
    for line in filled:
        if heading := _HEADING.match(line):
            lines.append(_Line((0, len(heading[1])), line[heading.end() :]))
            continue
        text = _INDENT.sub("", line, count=1)
        lead = line[: len(line) - len(text)]
        # "- - Name" and "-- Name" are deeper than "- Name", whatever space follows the last mark.
        lead = lead.rstrip() or lead
        lines.append(_Line((1, len(lead.expandtabs(4)) + _INNER_BULLETS.get(lead[-1:], 0)), text))
    return lines


def _take_notations(lines: list[_Line]) -> None:
    """Only where nearly every line has its own: a single name may well begin with a number."""
    has_paths = any(" > " in line.text for line in lines)
    found = [(_NUMBERED_PATH if has_paths else _NUMBERED).match(line.text) for line in lines]
    codes = {match[1] for match in found if match}
    if len(codes) > max(1, 0.8 * len(lines)):
        for line, match in zip(lines, found, strict=True):
            if match:
                line.notation, line.text = match[1], line.text[match.end() :]
    elif not has_paths:
        _drop_list_marks(lines)


def _drop_list_marks(lines: list[_Line]) -> None:
    """Letters count only where the whole list has marks from the first on: "E. coli" is a name."""
    marks = [_LIST_LETTER.match(line.text) for line in lines]
    if not (marks and marks[0] and all(marks) and marks[0][1] in ("1", "A", "a", "I", "i")):
        marks = [_LIST_NUMBER.match(line.text) for line in lines]
    if sum(map(bool, marks)) > 1:
        for line, mark in zip(lines, marks, strict=True):
            line.text = line.text[mark.end() if mark else 0 :]
