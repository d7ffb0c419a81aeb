"""A taxonomy as one of Annif's flat vocabularies."""

from typing import BinaryIO

from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.output import one_line, write_csv
from taxonomist.formats.own_columns import escape_cell
from taxonomist.formats.taxonomies.skos_writing import distinct_uris, tagged_names


def write_tsv(taxonomy: Taxonomy, stream: BinaryIO) -> None:
    for uri, class_id in _subjects(taxonomy).items():
        cells = [f"<{uri}>", taxonomy.name(class_id), one_line(taxonomy[class_id].description.notation)]
        stream.write("\t".join(map(escape_cell, filter(None, cells))).encode() + b"\n")


def write_multilingual_csv(taxonomy: Taxonomy, stream: BinaryIO, language: str) -> None:
    subjects = {uri: taxonomy[class_id].description for uri, class_id in _subjects(taxonomy).items()}
    names = {
        uri: {name.language: name.text for name in tagged_names(about, language)}
        for uri, about in subjects.items()
    }
    languages = list(dict.fromkeys(tag for own in names.values() for tag in own if tag)) or [language]
    # Annif needs a label in every language, so the first name fills the gaps.
    rows = (
        [uri, about.notation, *(names[uri].get(tag, about.names[0].text) for tag in languages)]
        for uri, about in subjects.items()
    )
    write_csv(stream, [["uri", "notation", *(f"label_{tag}" for tag in languages)], *rows])


def _subjects(taxonomy: Taxonomy) -> dict[str, int]:
    return {uri: class_id for class_id, uri in distinct_uris(taxonomy).items()}
