"""Word-processor files, slides and e-books: DOCX, DOC, ODT, RTF, PPTX, PPT, ODP and EPUB."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

import anydoc
from lxml import etree

from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.formats.reading import dublin_core
from taxonomist.formats.reading.citation import keywords, real_title, year_in
from taxonomist.formats.reading.source import Source


def read(source: Source) -> Iterator[Record]:
    content = source.path.read_bytes()
    kind = anydoc.format_from_bytes(content) or anydoc.format_from_extension(source.suffix)
    try:
        document = anydoc.to_document(content, kind)
    except anydoc.EncryptedError as error:
        raise FileError("it needs a password, or is protected against copying") from error
    except anydoc.ResourceLimitError as error:
        raise FileError(f"it is too large or too deeply nested ({error})") from error
    blocks = [*document.blocks, *(block for note in document.notes for block in note.blocks)]
    # A template's title outlives the template, so a heading that opens the document comes first.
    opening = next((block for block in blocks if _blocks_text([block])), None)
    heading = _blocks_text([opening]) if opening and opening.kind == "heading" else ""
    properties = _properties(source)
    stated = real_title(next(iter(properties["title"]), ""))
    metadata = {"author": "; ".join(properties["creator"])}
    if kind == "epub":
        metadata |= {"year": year_in(*properties["date"]), "publisher": "; ".join(properties["publisher"])}
    record = source.document(heading or stated, _blocks_text(blocks), metadata)
    if kind == "epub":
        record.subjects += keywords(properties["subject"], "dc:subject")
    yield record


def _blocks_text(blocks: Iterable[anydoc.Block], separator: str = "\n\n") -> str:
    return separator.join(filter(None, (_block_text(block).strip() for block in blocks)))


def _block_text(block: anydoc.Block) -> str:
    if block.list:
        return _blocks_text((inner for item in block.list.items for inner in item.blocks), "\n")
    if block.table:
        rows = ([slot.cell for slot in row if slot.cell] for row in block.table.grid)
        return "\n".join("\t".join(_blocks_text(cell.blocks, " ") for cell in row) for row in rows)
    return block.text or _inline_text(block.content or []) or _blocks_text(block.blocks or [])


def _inline_text(inlines: list[anydoc.Inline]) -> str:
    return "".join(
        "\n" if inline.kind == "line_break" else inline.text or _inline_text(inline.content or [])
        for inline in inlines
    )


def _properties(source: Source) -> defaultdict[str, list[str]]:
    """The Dublin Core that each of the zipped formats keeps in a part of its own."""
    with suppress(zipfile.BadZipFile, etree.XMLSyntaxError), zipfile.ZipFile(source.path) as archive:
        for name in archive.namelist():
            if name in ("docProps/core.xml", "meta.xml") or name.endswith(".opf"):
                root = etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))
                return dublin_core.values_in(root)
    return defaultdict(list)
