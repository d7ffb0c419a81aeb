"""The readable text of HTML, without scripts and navigation."""

import re
from collections.abc import Iterator

from lxml import etree

from taxonomist.core.records import Record
from taxonomist.formats.reading.citation import keywords, split_keywords, year_in
from taxonomist.formats.reading.source import Source
from taxonomist.formats.text import read_text

_UNREAD = (
    "//title|//script|//style|//noscript|//template|//svg|//select|//button|//nav|//*[@role='navigation']"
    "|//footer[not(ancestor::article or ancestor::main)]"
)
_BLOCKS = (
    "address article aside blockquote br caption dd div dt figcaption footer h1 h2 h3 h4 h5 h6 header hr li "
    "p pre section table tr"
)
_BREAK = "\u2029"


def read(source: Source) -> Iterator[Record]:
    page = _parse(read_text(source.path))
    meta = {
        (tag.get("name") or tag.get("property") or "").lower(): tag.get("content", "").strip()
        for tag in page.iter("meta")
    }

    def first(*names: str) -> str:
        return next((meta[name] for name in names if meta.get(name)), "")

    title = first("citation_title", "dc.title", "og:title") or page.xpath("string(//head/title)")
    metadata = {
        "author": first("citation_author", "dc.creator", "author"),
        "year": year_in(first("citation_publication_date", "dc.date", "article:published_time")),
    }
    record = source.document(str(title or page.xpath("string(//h1)")), _text(page), metadata)
    record.subjects += keywords(split_keywords(first("keywords", "dc.subject")))
    yield record


def html_text(html: str) -> str:
    return _text(_parse(html))


def _parse(html: str) -> etree._Element:
    # The parser would drop whatever follows these, which browsers show.
    html = re.sub(r"(?i)</(?:html|body)\s*>|[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", html)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(html.encode(errors="replace") or b" ", parser)
    return etree.Element("html") if page is None else page


def _text(page: etree._Element) -> str:
    unread, blocks = set(page.xpath(_UNREAD)), set(_BLOCKS.split())
    pieces = []
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if element.tag in blocks:
            pieces.append(_BREAK)
        elif element.tag in ("td", "th"):
            pieces.append(" ")
        if event == "end":
            pieces.append(element.tail or "")
        elif element in unread:
            walk.skip_subtree()
        else:
            pieces.append((element.text or "").replace("\n", _BREAK if element.tag == "pre" else " "))
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(pieces).split(_BREAK))))
