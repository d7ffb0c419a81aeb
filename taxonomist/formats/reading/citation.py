"""Gives the records of every bibliographic format the same shape and the same metadata names."""

import re
from collections.abc import Iterable, Sequence

from taxonomist.core.records import Record, Subject

_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d")
_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_PLACEHOLDER = re.compile(
    r"^(?:microsoft \w+ - |untitled|unknown$|(?:slide|document|presentation|title) ?\d*$|powerpoint[ -]pr)"
    r"|\.(?:docx?|dvi|indd|odt|pdf|pptx?|ps|qx[dp]|rtf|tex|txt)$|^[\W\d_]*$",
    re.IGNORECASE,
)


def citation(
    id: str, title: str, texts: Iterable[str], subjects: Iterable[Subject], **fields: str | Sequence[str]
) -> Record:
    """Repeated values count once, and several values of a field are joined by semicolons."""
    metadata = {
        name: value if isinstance(value, str) else "; ".join(dict.fromkeys(filter(None, value)))
        for name, value in fields.items()
        if value
    }
    kept = [subject for subject in subjects if subject.label or subject.uri or subject.notation]
    metadata["keywords"] = "; ".join(dict.fromkeys(subject.label for subject in kept if subject.label))
    return Record(
        id=id.strip(),
        title=" ".join(title.split()),
        text="\n\n".join(dict.fromkeys(filter(None, map(str.strip, texts)))),
        metadata={name: value for name, value in metadata.items() if value},
        subjects=kept,
    )


def year_in(*dates: str) -> str:
    found = _YEAR.search(" ".join(dates))
    return found[0] if found else ""


def doi_in(*values: str) -> str:
    found = _DOI.search(" ".join(values))
    return found[0] if found else ""


def keywords(values: Iterable[str], field: str = "keywords") -> list[Subject]:
    return [
        Subject(field, uri=value) if value.startswith(("http://", "https://")) else Subject(field, value)
        for value in dict.fromkeys(" ".join(value.split()) for value in values)
        if value
    ]


def split_keywords(value: str) -> list[str]:
    """Commas separate only where nothing stronger does, since headings hold them too."""
    parts = re.split(r"[;|\n]", value)
    return parts if len(parts) > 1 or " > " in value else value.split(",")


def real_title(title: str) -> str:
    """Empty for what programs put into a file's properties by themselves."""
    return "" if _PLACEHOLDER.search(title.strip()) else title
