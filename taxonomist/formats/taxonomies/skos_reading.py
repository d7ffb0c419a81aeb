"""Classes from SKOS and SKOS-XL."""

from collections import defaultdict
from typing import get_args

from pyoxigraph import RdfFormat

from taxonomist.core.classes import Link, LinkKind, Name, Note, NoteKind
from taxonomist.core.errors import FileError
from taxonomist.formats.taxonomies.drafts import Draft, Drafts, check_count, label
from taxonomist.formats.taxonomies.graph import Graph
from taxonomist.formats.taxonomies.rdf import GUIDE_TERM, OWN_SCHEME, RDF, RDFS, SKOS, SKOS_XL, statements

_FALLBACK_NAMES = (RDFS + "label", "http://purl.org/dc/terms/title", "http://purl.org/dc/elements/1.1/title")
_NOT_CONCEPTS = (
    *(SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")),
    *(f"http://purl.org/iso25964/skos-thes#{name}" for name in ("ConceptGroup", "ThesaurusArray")),
    *(f"http://www.w3.org/2002/07/owl#{name}Property" for name in ("Object", "Datatype", "Annotation")),
    "http://www.w3.org/2002/07/owl#Ontology",
    RDF + "Property",
    SKOS_XL + "Label",
)
_RETIRED = ("deprecated", "obsolete", "retired", "withdrawn", "superseded")
_REGISTRY_DEPRECATED = "http://metadataregistry.org/uri/RegStatus/1008"


def read_skos(text: str, syntax: RdfFormat) -> Drafts:
    graph = Graph(statements(text, syntax))
    names = graph.texts(SKOS + "prefLabel", SKOS_XL + "prefLabel")
    named = dict.fromkeys(key for key, _ in names)
    keys = _concepts(graph, set(named))
    if not keys:
        raise FileError("it holds no SKOS concepts")
    check_count(len(keys))
    # A blank node's id has no colon, and is no URI.
    concepts = {
        key: Draft(key, uri=key if ":" in key else "")
        for key in {**named, **dict(graph.types)}
        if key in keys
    }
    drafts = Drafts(concepts, unordered=not any(key.startswith(OWN_SCHEME) for key, _ in graph.types))
    _add_texts(graph, drafts, names)
    _add_links(graph, drafts)
    for key in graph.instances(GUIDE_TERM) & keys:
        concepts[key].heading = True
    for key in _deprecated(graph) & keys:
        concepts[key].deprecated = True
    if collections := graph.instances(SKOS + "Collection", SKOS + "OrderedCollection") - keys:
        drafts.remarks.append(f"Collections, which are not classes, left out: {len(collections):,}.")
    return drafts


def _concepts(graph: Graph, named: set[str]) -> set[str]:
    """What is typed as a concept, and what is named and stands in a scheme or a hierarchy."""
    typed = graph.instances(SKOS + "Concept")
    untyped = named - typed - graph.instances(*_NOT_CONCEPTS)
    if not untyped:
        return typed
    untyped -= set(graph.subjects(SKOS + "hasTopConcept", SKOS + "member", SKOS + "memberList"))
    untyped -= {scheme for _, scheme in graph.resources(SKOS + "inScheme", SKOS + "topConceptOf")}
    placed = set(graph.subjects(SKOS + "inScheme", SKOS + "topConceptOf"))
    placed.update(key for _, key in graph.resources(SKOS + "hasTopConcept"))
    placed.update(key for pair in graph.resources(SKOS + "broader", SKOS + "narrower") for key in pair)
    return typed | (untyped & placed) or untyped


def _add_texts(graph: Graph, drafts: Drafts, names: list[tuple[str, Name]]) -> None:
    concepts, ignored = drafts.by_key, Draft("")
    for key, text in names:
        concepts.get(key, ignored).names.append(text)
    unnamed = {key: draft for key, draft in concepts.items() if not draft.names}
    for key, text in graph.texts(*_FALLBACK_NAMES):
        unnamed.get(key, ignored).names.append(text)
    for key, text in graph.texts(
        *(space + name for space in (SKOS, SKOS_XL) for name in ("altLabel", "hiddenLabel"))
    ):
        concepts.get(key, ignored).other_names.append(text)
    for kind in get_args(NoteKind):
        for key, text in graph.texts(SKOS + kind):
            concepts.get(key, ignored).notes.append(Note(text.text, text.language, kind))
    several = {}
    for key, notation in graph.resources(SKOS + "notation"):
        if draft := concepts.get(key):
            draft.notation = draft.notation or notation
            if draft.notation != notation:
                several[key] = label(draft)
    drafts.remark("Classes with several notations, of which the first is kept", list(several.values()))


def _add_links(graph: Graph, drafts: Drafts) -> None:
    concepts = drafts.by_key
    broader = graph.resources(SKOS + "broader")
    upwards = [
        *broader,
        *((child, parent) for parent, child in graph.resources(SKOS + "narrower")),
    ]
    # Some vocabularies give their hierarchy by the transitive properties alone.
    upwards = upwards or _direct(
        [
            *graph.resources(SKOS + "broaderTransitive"),
            *((child, parent) for parent, child in graph.resources(SKOS + "narrowerTransitive")),
        ]
    )
    # In our own files a top class stays at the top, though it may have been given another parent.
    tops = set() if drafts.unordered else set(graph.subjects(SKOS + "topConceptOf"))
    for key, parent in upwards:
        if key in concepts and parent in concepts:
            if key in tops:
                concepts[key].links.append(Link("broader", parent))
            else:
                concepts[key].parents.append(parent)
    for kind in get_args(LinkKind):
        for key, target in broader if kind == "broader" else graph.resources(SKOS + kind):
            if key in concepts and (kind != "broader" if target in concepts else ":" in target):
                concepts[key].links.append(Link(kind, target))
    drafts.remark(
        "Classes whose parent the file does not describe, placed at the top",
        [
            label(draft)
            for draft in concepts.values()
            if not draft.parents
            and any(link.kind == "broader" and link.target not in concepts for link in draft.links)
        ],
    )


def _direct(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Without the links to a parent's own ancestors."""
    above: dict[str, set[str]] = defaultdict(set)
    for key, ancestor in pairs:
        if key != ancestor:
            above[key].add(ancestor)
    return [
        (key, ancestor)
        for key, ancestor in pairs
        if ancestor in above[key] and not any(ancestor in above.get(other, ()) for other in above[key])
    ]


def _deprecated(graph: Graph) -> set[str]:
    """Publishers say so by `owl:deprecated`, by a property or type of their own, or by a status."""
    found: set[str] = set()
    statuses = list(graph.types)
    for predicate in graph.predicates:
        name = _local_name(predicate)
        if name.removeprefix("is") in _RETIRED:
            found.update(key for key, value in graph.resources(predicate) if value.lower() in ("true", "1"))
        elif name.endswith("status"):
            statuses += graph.resources(predicate)
    retired = set(filter(_says_retired, {value for _, value in statuses}))
    return found | {key for key, value in statuses if value in retired}


def _says_retired(value: str) -> bool:
    return value == _REGISTRY_DEPRECATED or _local_name(value).removeprefix("status").startswith(_RETIRED)


def _local_name(uri: str) -> str:
    return uri.replace("#", "/").rpartition("/")[2].lower()
