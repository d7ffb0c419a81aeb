"""Training corpora for Annif and fastText. They hold confirmed classes only."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO

from taxonomist.core.records import LabelledDocument
from taxonomist.formats.output import one_line, write_csv
from taxonomist.formats.own_columns import escape_cell, metadata_column
from taxonomist.formats.writing.export import Export, metadata_text, whole_text
from taxonomist.formats.writing.file_names import text_stem
from taxonomist.formats.writing.json_lines import json_line

_LABEL = "__label__"
_LABEL_CHARACTERS = str.maketrans({" ": "_", "_": "%5F", ">": "%3E", "%": "%25", "\0": "%00"})


def write_annif_tsv(export: Export, stream: BinaryIO) -> None:
    for each in export.with_a_class():
        text = escape_cell(one_line(whole_text(each.document)))
        stream.write(f"{text}\t{_uris(export, each)}\n".encode())


def write_annif_csv(export: Export, stream: BinaryIO) -> None:
    def rows() -> Iterator[list[str]]:
        yield ["document_id", "text", "subject_uris", *map(metadata_column, export.metadata_fields)]
        for each in export.with_a_class():
            metadata = [metadata_text(each.document.metadata.get(field)) for field in export.metadata_fields]
            yield [each.document.id, whole_text(each.document), _uris(export, each), *metadata]

    write_csv(stream, rows())


def write_annif_json_lines(export: Export, stream: BinaryIO) -> None:
    for each in export.with_a_class():
        document = each.document
        # Annif skips a record that has any other key, or metadata other than strings.
        line = {
            "document_id": document.id,
            "text": whole_text(document),
            "metadata": {field: metadata_text(value) for field, value in document.metadata.items()},
            "subjects": [
                {"uri": export.uri(one), "label": export.taxonomy.name(one)} for one in each.confirmed
            ],
        }
        stream.write(json_line(line))


def write_annif_folder(export: Export, folder: Path) -> None:
    for each in export.with_a_class():
        stem = text_stem(each.document)
        subjects = "".join(f"<{export.uri(one)}>\t{export.taxonomy.name(one)}\n" for one in each.confirmed)
        (folder / f"{stem}.txt").write_bytes(whole_text(each.document).encode())
        (folder / f"{stem}.tsv").write_bytes(subjects.encode())


def write_fasttext(export: Export, stream: BinaryIO) -> None:
    @cache
    def label(class_id: int) -> str:
        names = map(export.taxonomy.name, export.taxonomy.lineage(class_id))
        return _LABEL + ">".join(name.translate(_LABEL_CHARACTERS) for name in names)

    for each in export.with_a_class():
        # fastText would take such words in the text for a label, or for the end of the line.
        text = one_line(whole_text(each.document).replace("\0", " "))
        words = f" {text}".replace(f" {_LABEL}", " label__").replace("</s>", "</ s>")
        stream.write(f"{' '.join(map(label, each.confirmed))}{words}\n".encode())


def _uris(export: Export, each: LabelledDocument) -> str:
    return " ".join(f"<{export.uri(class_id)}>" for class_id in each.confirmed)
