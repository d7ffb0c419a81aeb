"""RDF statements from text. Nothing is ever fetched."""

import json
import re
from collections.abc import Iterator

from lxml import etree
from pyoxigraph import Quad, RdfFormat, parse

from taxonomist.core.errors import FileError
from taxonomist.formats import limits

SKOS = "http://www.w3.org/2004/02/skos/core#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
GUIDE_TERM = "http://vocab.getty.edu/ontology#GuideTerm"
"""The Getty vocabularies' type for a heading that only groups. SKOS has none."""
OWN_SCHEME = "urn:taxonomist:scheme:"
"""Starts the scheme's URI in our own exports, whose order of classes and names is deliberate."""

# Not the file's own address, which would put the user's folders into class URIs.
_BASE = "file:///"
_XML = re.compile(r"<(?:\?xml|!--|!DOCTYPE|[\w.:-]+\s+[\w:.-]+\s*=|html)", re.IGNORECASE)
_JSON = re.compile(r'(?:\[\s*)*\{\s*["}]|\[\s*[\["\]]')
_TURTLE = re.compile(
    r"^\s*(?:@prefix\s|@base\s|(?i:PREFIX)\s+[\w.-]*:\s*<|(?i:BASE)\s+<"
    r"|(?:<[^\s>]*>|_:\S+)[ \t]+(?:a\s+)?<\w+:)",
    re.MULTILINE,
)


def guess_syntax(text: str, extension: str) -> RdfFormat | None:
    head = text[:20_000].lstrip()
    if _XML.match(head):
        return RdfFormat.RDF_XML
    if _JSON.match(head):
        return RdfFormat.JSON_LD
    if extension == ".nq":
        return RdfFormat.N_QUADS
    if _TURTLE.search(head) or extension in (".ttl", ".nt", ".n3", ".trig"):
        # TriG includes Turtle, which includes N-Triples.
        return RdfFormat.TRIG
    return {".rdf": RdfFormat.RDF_XML, ".xml": RdfFormat.RDF_XML, ".jsonld": RdfFormat.JSON_LD}.get(extension)


def statements(text: str, syntax: RdfFormat) -> Iterator[Quad]:
    content: str | bytes = text
    if syntax == RdfFormat.RDF_XML:
        content = _plain_xml(text)
    elif syntax == RdfFormat.JSON_LD:
        _check_json(text)
    try:
        yield from parse(content, syntax, base_iri=_BASE, lenient=True)
    except SyntaxError as error:
        name = "Turtle" if syntax == RdfFormat.TRIG else syntax.name
        raise FileError(f"not valid {name} ({' '.join(str(error.msg).split())[:200]})") from error


def _plain_xml(text: str) -> bytes:
    """With internal entities expanded by libxml2, which bounds their growth and refuses external ones."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", no_network=True)
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise FileError(f"not well-formed XML ({' '.join(str(error.msg).split())[:200]})") from error
    graph = next(root.iter(f"{{{RDF}}}RDF"), root)
    if graph is root and RDF not in root.nsmap.values():
        raise FileError("it is XML, but not SKOS in RDF/XML")
    return etree.tostring(graph, encoding="utf-8", with_tail=False)


def _check_json(text: str) -> None:
    too_deep = FileError(f"it is nested deeper than the limit of {limits.NESTING * 3} levels")
    try:
        level = [json.loads(text)]
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise FileError(f"not valid JSON ({error})") from error
    # A nested class takes two levels: its object, and the list that it stands in.
    for _ in range(limits.NESTING * 3):
        below = []
        for value in level:
            if isinstance(value, dict):
                _check_context(value.get("@context"))
                value = value.values()
            elif not isinstance(value, list):
                continue
            below += [each for each in value if isinstance(each, dict | list)]
        level = below
    if level:
        raise too_deep


def _check_context(context: object) -> None:
    for part in context if isinstance(context, list) else [context]:
        address = part.get("@import") if isinstance(part, dict) else part
        if isinstance(address, str):
            raise FileError(
                f"its JSON-LD context is at {address[:200]!r}, and nothing is fetched. "
                "Use the vocabulary's Turtle or RDF/XML file, or paste the context in"
            )
