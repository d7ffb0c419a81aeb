"""What the fields of a MARC 21 bibliographic record mean, in either of its forms."""

import re
from collections import defaultdict
from collections.abc import Iterable

from taxonomist.core.documents import Original
from taxonomist.core.errors import FileError
from taxonomist.core.records import Record, Subject
from taxonomist.formats.reading.citation import citation, year_in

Subfields = list[tuple[str, str]]
Field = tuple[str, str, Subfields]
"""The tag, the indicators or a control field's value, and the subfields."""

_HEADINGS = {"600", "610", "611", "630", "648", "650", "651", "653", "655", "689", "690"}
_NUMBERS = {"050", "060", "072", "080", "082", "083", "084"}
_SUBDIVISIONS = {"v", "x", "y", "z"}
_PARTS = {
    "245": ("title", "abknp"),
    "246": ("text", "abnp"),
    "505": ("text", "at"),
    "520": ("text", "ab"),
    **dict.fromkeys(("100", "700"), ("author", "a")),
    **dict.fromkeys(("110", "111", "710", "711"), ("author", "ab")),
    **dict.fromkeys(("260", "264"), ("publisher", "b")),
    **dict.fromkeys(("440", "490"), ("series", "a")),
    "020": ("isbn", "a"),
    "022": ("issn", "a"),
    "773": ("source", "t"),
    "856": ("url", "u"),
}
TAGS = {"001", "008", "880", "883", *_HEADINGS, *_NUMBERS, *_PARTS}

_OTHER_KINDS = {"z": "an authority", "w": "a classification", **dict.fromkeys("uvxy", "a holdings")}
# Marks round an article that is left out in sorting.
_NON_SORTING = re.compile("[\x88\x89\x98\x9c]|<<|>>")
_PUNCTUATION = " /:;,="


def record_from(leader: str, fields: list[Field], original: Original) -> Record:
    if kind := _OTHER_KINDS.get(leader[6:7]):
        raise FileError(f"it is {kind} record, not a bibliographic one")
    if leader[5:6] == "d":
        raise FileError("the record is marked as deleted")
    control: dict[str, str] = {}
    parts: defaultdict[str, list[str]] = defaultdict(list)
    subjects: list[Subject] = []
    dates = []
    machine_made = _machine_made(fields)
    for tag, start, subfields in fields:
        if tag in _PARTS:
            name, codes = _PARTS[tag]
            parts[name].append(_join(subfields, codes))
            if name == "publisher":
                dates.append(_join(subfields, "c"))
        elif tag in _HEADINGS or tag in _NUMBERS:
            if not (machine_made and machine_made & _links(subfields)):
                subjects += _subjects(tag, subfields)
        elif tag == "880":
            # The same title or summary in its own script.
            name, codes = _PARTS.get(_join(subfields, "6")[:3], ("", ""))
            if name in ("title", "text"):
                parts["text"].append(_join(subfields, codes))
        else:
            control.setdefault(tag, start)
    title, texts = parts.pop("title", [""])[0], parts.pop("text", [])
    if not title and not any(texts):
        raise FileError("it has no title in field 245, as a MARC 21 record would")
    fixed = control.get("008", "")
    record = citation(
        control.get("001", ""),
        _NON_SORTING.sub("", _without_full_stop(title)),
        texts,
        subjects,
        year=year_in(fixed[7:11], *dates),
        language=fixed[35:38].strip(" |#"),
        **parts,
    )
    record.original = original
    return record


def _join(subfields: Subfields, codes: str) -> str:
    return " ".join([value.strip() for code, value in subfields if code and code in codes]).rstrip(
        _PUNCTUATION
    )


def _subjects(tag: str, subfields: Subfields) -> Iterable[Subject]:
    uri = ""
    for code, value in subfields:
        if code in "01" and not uri and "://" in value:
            uri = value.removeprefix("(uri)").strip()
    if tag in _NUMBERS:
        # Slashes and primes in a Dewey number only show where it may be shortened.
        marks = str.maketrans("", "", "/'" if tag in ("082", "083") else "")
        numbers = [value.translate(marks).strip() for code, value in subfields if code == "a"]
        return [Subject(tag, "", uri if len(numbers) == 1 else "", number) for number in numbers]
    if tag == "653":
        return [Subject(tag, value.strip()) for code, value in subfields if code == "a"]
    # Our own exports give a class's whole path in $g.
    if paths := [value for code, value in subfields if code == "g" and " > " in value]:
        return [Subject(tag, paths[0], uri)]
    heading = [
        _join(subfields, "abcdqt"),
        *(value.strip() for code, value in subfields if code in _SUBDIVISIONS),
    ]
    return [Subject(tag, _without_full_stop(" -- ".join(heading)), uri)]


def _machine_made(fields: list[Field]) -> set[str]:
    """The links of subjects that no person has checked, which must not come back as examples."""
    return {
        link
        for tag, start, subfields in fields
        if tag == "883" and start[:1] == "0"
        for link in _links(subfields)
    }


def _links(subfields: Subfields) -> set[str]:
    return {value.partition("\\")[0].partition(".")[0] for code, value in subfields if code == "8"}


def _without_full_stop(text: str) -> str:
    """Cataloguing rules end a field with one. That of an initial or an ellipsis stays."""
    return text[:-1] if text.endswith(".") and text[-3:-2] not in ". " and text[-2:-1] != "." else text
