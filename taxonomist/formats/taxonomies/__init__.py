"""Taxonomies in and out: SKOS, tables, outlines and Annif's vocabularies."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from taxonomist.core.errors import FileError
from taxonomist.core.exports import TAXONOMY_FORMATS
from taxonomist.core.records import Vocabulary

if TYPE_CHECKING:
    from taxonomist.core.taxonomy import Taxonomy

__all__ = ["TAXONOMY_FORMATS", "parse_outline", "read_taxonomy", "write_taxonomy"]


def read_taxonomy(path: Path, language: str = "") -> Vocabulary:
    """Tells the format by content. Names in `language` come first, and untagged names are taken as in it."""
    from taxonomist.formats.taxonomies.detection import read_drafts
    from taxonomist.formats.taxonomies.tree import build_tree

    try:
        with _collector_paused():
            return build_tree(read_drafts(path), language)
    except OSError as error:
        raise FileError(f"{path}: cannot be read ({error.strerror or error}).") from error
    except FileError as error:
        raise FileError(f"{path}: {error}.") from error


def parse_outline(text: str) -> Vocabulary:
    """Pasted text: a class a line, indented, numbered or written as a path."""
    from taxonomist.formats.taxonomies.outline import read_outline
    from taxonomist.formats.taxonomies.tree import build_tree

    try:
        return build_tree(read_outline(text.splitlines()), "")
    except FileError as error:
        raise FileError(f"The outline cannot be used: {error}.") from error


def write_taxonomy(
    taxonomy: "Taxonomy",
    path: Path,
    overwrite: bool = False,
    format: str | None = None,
    default_language: str = "en",
) -> None:
    """`default_language` tags the names that have no language, where the format needs one."""
    from taxonomist.formats.output import choose_format, new_file
    from taxonomist.formats.taxonomies import annif, outline, skos_writing, table_writing

    chosen = choose_format(TAXONOMY_FORMATS, path, format)
    language = default_language or "en"
    with new_file(path, overwrite) as stream:
        match chosen.key:
            case "csv":
                table_writing.write_table(taxonomy, stream)
            case "outline":
                outline.write_outline(taxonomy, stream)
            case "annif-tsv":
                annif.write_tsv(taxonomy, stream)
            case "annif-csv":
                annif.write_multilingual_csv(taxonomy, stream, language)
            case _:
                skos_writing.write_skos(taxonomy, stream, chosen.extension, language)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes a million small objects that all live on. Looking for garbage among them is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
