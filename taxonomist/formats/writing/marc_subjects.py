"""Classes as MARC 21 subject and class number fields, with the provenance of machine-made ones."""

import datetime
import re
from collections.abc import Iterator

from pymarc import Field, Indicators, Record, Subfield

from taxonomist.core.records import LabelledDocument
from taxonomist.core.verdicts import Origin
from taxonomist.formats.output import xml_text
from taxonomist.formats.writing.export import Export, unconfirmed

_FULLY_MACHINE_MADE, _PARTLY_MACHINE_MADE = "0", "1"
_NUMBER_FIELDS = {"ddc": ("082", "04"), "udc": ("080", "  "), "lcc": ("050", " 4")}
_THESAURUS_INDICATORS = {"lcsh": "0", "mesh": "2"}
_OTHER_SCHEME = "z"


def make_field(tag: str, indicators: str, *subfields: tuple[str, str]) -> Field:
    """Leaves out empty subfields. Control characters would end a field or a record."""
    kept = [Subfield(code, xml_text(value)) for code, value in subfields if value]
    return Field(tag, Indicators(*indicators), kept)


def add_subjects(export: Export, each: LabelledDocument, record: Record) -> None:
    in_bulk = {decision.path for decision in each.decisions if decision.origin == Origin.BULK}
    for class_id in each.confirmed:
        fields = _missing(record, export, class_id, is_confirmed=True)
        if export.taxonomy.path(class_id) in in_bulk:
            _add_provenance(record, fields, _PARTLY_MACHINE_MADE, "Taxonomist: confirmed in bulk", "")
        _insert(record, fields)
    for suggestion in unconfirmed(each):
        fields = _missing(record, export, suggestion.class_id, is_confirmed=False)
        score = f"{suggestion.score:.4f}"
        by_rule = f", by the rule {' '.join(suggestion.rule.split())[:200]}" if suggestion.rule else ""
        process = f"Taxonomist: suggested, not confirmed{by_rule}"
        _add_provenance(record, fields, _FULLY_MACHINE_MADE, process, score)
        _insert(record, fields)


def _fields(export: Export, class_id: int) -> Iterator[Field]:
    source, taxonomy = export.subject_source, export.taxonomy
    name, path = taxonomy[class_id].description.name(taxonomy.language).text, taxonomy.path(class_id)
    uri = export.uri(class_id) if taxonomy[class_id].description.uri else ""
    coded = bool(source) and source.lower() not in _NUMBER_FIELDS
    indicator = _THESAURUS_INDICATORS.get(source.lower(), "7") if coded else "4"
    yield make_field(
        "650",
        f" {indicator}",
        ("a", name),
        ("g", path if len(taxonomy.lineage(class_id)) > 1 else ""),
        ("2", source if indicator == "7" else ""),
        ("0", uri if not uri or uri.startswith(("http://", "https://")) else f"(uri){uri}"),
    )
    if notation := export.notation(class_id):
        tag, indicators = _NUMBER_FIELDS.get(source.lower(), ("084", "  "))
        yield make_field(
            tag, indicators, ("a", notation), ("2", (source or _OTHER_SCHEME) if tag == "084" else "")
        )


def _missing(record: Record, export: Export, class_id: int, is_confirmed: bool) -> list[Field]:
    """The class's fields that the record lacks. An old suggestion cannot stand for a confirmed class."""
    unchecked = {
        link
        for field in record.get_fields("883")
        if is_confirmed and field.indicator1 == _FULLY_MACHINE_MADE
        for link in field.get_subfields("8")
    }

    def identity(field: Field) -> tuple[object, ...]:
        parts = [(code, value.rstrip(". ")) for code, value in field.subfields if code != "8"]
        return field.indicator2, *sorted(parts)

    return [
        field
        for field in _fields(export, class_id)
        if not any(
            identity(other) == identity(field) and unchecked.isdisjoint(other.get_subfields("8"))
            for other in record.get_fields(field.tag)
        )
    ]


def _add_provenance(record: Record, fields: list[Field], degree: str, process: str, score: str) -> None:
    links = (link for field in record.fields if not field.control_field for link in field.get_subfields("8"))
    last = max((int(found[0]) for link in links if (found := re.match(r"[0-9]{1,9}", link))), default=0)
    today = f"{datetime.date.today():%Y%m%d}"
    for number, field in enumerate(fields, last + 1):
        link = f"{number}\\p"
        field.add_subfield("8", link, 0)
        provenance = make_field("883", f"{degree} ", ("8", link), ("a", process), ("c", score), ("d", today))
        _insert(record, [provenance])


def _insert(record: Record, fields: list[Field]) -> None:
    """After the last field that sorts no later. Local fields often stand out of order at the start."""
    for field in fields:
        earlier = (place for place, other in enumerate(record.fields, 1) if other.tag <= field.tag)
        record.fields.insert(max(earlier, default=0), field)
