"""The text layer of a PDF."""

import re
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium

from taxonomist.core.errors import FileError
from taxonomist.core.records import Record
from taxonomist.formats.reading.citation import keywords, real_title, split_keywords
from taxonomist.formats.reading.source import Source

# PDFium's marks for a hyphen at the end of a line, and the soft hyphen.
_HYPHENATION = re.compile("[\ufffe\x02\xad](?:\r\n)?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read(source: Source) -> Iterator[Record]:
    try:
        with closing(pdfium.PdfDocument(source.path)) as document:
            properties = {key: document.get_metadata_value(key) for key in ("Title", "Author", "Keywords")}
            pages = [_page_text(page) for page in document]
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise FileError("it needs a password") from error
        raise FileError("it is damaged or cut short") from error
    text = _HYPHENATION.sub("", "\n\n".join(pages)).translate(_LIGATURES)
    if not text.strip():
        raise FileError("it has no text layer, as with a scan: run it through OCR first")
    record = source.document(real_title(properties["Title"]), text, {"author": properties["Author"].strip()})
    record.subjects += keywords(split_keywords(properties["Keywords"]))
    yield record


def _page_text(page: pdfium.PdfPage) -> str:
    with closing(page), closing(page.get_textpage()) as layer:
        return str(layer.get_text_range())
