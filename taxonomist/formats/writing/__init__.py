"""Labelled collections out, streamed a document at a time. A format's libraries load when it is used."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from taxonomist.core.exports import COLLECTION_FORMATS, Written
from taxonomist.core.records import LabelledDocument
from taxonomist.formats.output import choose_format

if TYPE_CHECKING:
    from taxonomist.core.arrays import Ints, Mask
    from taxonomist.core.decisions import Decisions
    from taxonomist.core.taxonomy import Taxonomy

__all__ = ["COLLECTION_FORMATS", "Written", "format_for", "split_for_testing", "write_collection"]


def format_for(path: Path) -> str:
    """The key of the format that the extension means. No extension means a folder per class."""
    return choose_format(COLLECTION_FORMATS, path, None).key


def write_collection(
    documents: Iterable[LabelledDocument],
    taxonomy: "Taxonomy",
    path: Path,
    format: str | None = None,
    overwrite: bool = False,
    metadata_fields: Sequence[str] = (),
    subject_source: str = "",
) -> Written:
    """All or nothing. A table has a column for each of `metadata_fields`.

    `subject_source` is the taxonomy's MARC source code, such as "yso" or "ddc", if it has one.
    """
    from taxonomist.formats.writing.export import Export
    from taxonomist.formats.writing.registry import write

    chosen = choose_format(COLLECTION_FORMATS, path, format)
    export = Export(documents, taxonomy, path, chosen, metadata_fields, subject_source.strip())
    write(export, overwrite)
    return export.result()


def split_for_testing(
    documents: "Ints", fingerprints: "Ints", decisions: "Decisions", test_share: float
) -> "Mask":
    """Which of `documents` are for testing. Those with one fingerprint go to the same side."""
    from taxonomist.formats.writing.splitting import stratified_split

    return stratified_split(documents, fingerprints, decisions, test_share)
