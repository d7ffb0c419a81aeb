"""A taxonomy as SKOS."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from taxonomist.core.classes import ROOT, Description, Name, as_uri, class_uri
from taxonomist.core.errors import RefusedError
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import quoted
from taxonomist.formats.output import xml_text
from taxonomist.formats.taxonomies.order import export_order
from taxonomist.formats.taxonomies.rdf import GUIDE_TERM, OWN_SCHEME, RDF, SKOS

_TYPE = NamedNode(RDF + "type")

Statement = tuple[str, NamedNode | Literal]
"""The name of a SKOS property, and its value."""


def write_skos(taxonomy: Taxonomy, stream: BinaryIO, extension: str, language: str) -> None:
    syntax = RdfFormat.from_extension(extension[1:])
    serialize(_triples(taxonomy, language), stream, syntax, prefixes={"skos": SKOS})


def distinct_uris(taxonomy: Taxonomy) -> dict[int, str]:
    """Each class's URI. Two classes may share one only as the same concept in two places."""
    uris = {class_id: class_uri(taxonomy[class_id]) for class_id in export_order(taxonomy)}
    owners: dict[str, int] = {}
    for class_id, uri in uris.items():
        first = owners.setdefault(uri, class_id)
        if taxonomy[first].description.names != taxonomy[class_id].description.names:
            paths = f"{quoted(taxonomy.path(first))} and {quoted(taxonomy.path(class_id))}"
            raise RefusedError(f"{paths} have the same URI. Give each its own, or export as CSV.")
    return uris


def tagged_names(about: Description, language: str) -> list[Name]:
    """An untagged name takes `language`, unless the class already has a name in it."""
    taken = any(name.language.lower() == language.lower() for name in about.names)
    return [name if name.language or taken else replace(name, language=language) for name in about.names]


def _triples(taxonomy: Taxonomy, language: str) -> Iterator[Triple]:
    nodes = {class_id: _node(uri) for class_id, uri in distinct_uris(taxonomy).items()}
    oldest = taxonomy[min(taxonomy)].uid if len(taxonomy) else "empty"
    scheme = _node(as_uri(OWN_SCHEME + oldest))
    links = {class_id: list(_links(taxonomy, class_id)) for class_id in taxonomy}
    narrower = {class_id: taxonomy.children(class_id) for class_id in taxonomy}
    for class_id, own in links.items():
        for kind, target in own:
            if kind == "broader" and isinstance(target, int):
                narrower[target].append(class_id)

    yield Triple(scheme, _TYPE, NamedNode(SKOS + "ConceptScheme"))
    for top in taxonomy.children():
        yield Triple(scheme, NamedNode(SKOS + "hasTopConcept"), nodes[top])
    for class_id, node in nodes.items():
        about, parent = taxonomy[class_id].description, taxonomy.parent(class_id)
        yield Triple(node, _TYPE, NamedNode(SKOS + "Concept"))
        if about.heading:
            yield Triple(node, _TYPE, NamedNode(GUIDE_TERM))
        said: list[Statement] = [
            *_texts(about, language),
            ("inScheme", scheme),
            ("topConceptOf", scheme) if parent == ROOT else ("broader", nodes[parent]),
            *((kind, nodes[to] if isinstance(to, int) else _node(to)) for kind, to in links[class_id]),
            *(("narrower", nodes[child]) for child in narrower[class_id]),
        ]
        for name, value in dict.fromkeys(said):
            yield Triple(node, NamedNode(SKOS + name), value)


def _links(taxonomy: Taxonomy, class_id: int) -> Iterator[tuple[str, int | str]]:
    """Targets as class ids or outside URIs. Edits may have left links to nothing, or into a cycle."""
    for link in taxonomy[class_id].description.links:
        target = taxonomy.with_uid(link.target)
        if target is None:
            if uri := as_uri(link.target):
                yield link.kind, uri
        elif link.kind != "broader" or not taxonomy.within(target, class_id):
            yield link.kind, target


def _texts(about: Description, language: str) -> Iterator[Statement]:
    preferred = [_literal(name.text, name.language) for name in tagged_names(about, language)]
    yield from (("prefLabel", name) for name in preferred)
    for name in about.other_names:
        # SKOS forbids one label to be both preferred and alternative.
        if (other := _literal(name.text, name.language or language)) not in preferred:
            yield "altLabel", other
    if about.notation:
        yield "notation", Literal(xml_text(about.notation))
    for note in about.notes:
        yield note.kind, _literal(note.text, note.language or language)


def _literal(text: str, language: str) -> Literal:
    try:
        return Literal(xml_text(text), language=re.sub(r"[_\s]", "-", language) or None)
    except ValueError as error:
        raise RefusedError(f"{quoted(language)} is not a language code, such as en or pt-BR.") from error


def _node(uri: str) -> NamedNode:
    try:
        return NamedNode(uri)
    except ValueError as error:
        raise RefusedError(
            f"{quoted(uri)} is not a valid URI ({error}). Correct it, or export as CSV."
        ) from error
