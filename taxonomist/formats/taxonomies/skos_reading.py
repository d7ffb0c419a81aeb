"""Classes from SKOS and SKOS-XL."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import get_args

from pyoxigraph import Literal, Quad, RdfFormat, Triple

from taxonomist.core.classes import Link, LinkKind, Name, Note, NoteKind
from taxonomist.core.errors import FileError
from taxonomist.formats.taxonomies.drafts import Draft, Drafts, check_count, label
from taxonomist.formats.taxonomies.rdf import GUIDE_TERM, OWN_SCHEME, RDF, SKOS, statements

_OLD_SKOS = "http://www.w3.org/2008/05/skos#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_FALLBACK_NAMES = (_RDFS + "label", "http://purl.org/dc/terms/title", "http://purl.org/dc/elements/1.1/title")
_NOT_CONCEPTS = (
    *(SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")),
    *(f"http://purl.org/iso25964/skos-thes#{name}" for name in ("ConceptGroup", "ThesaurusArray")),
    *(f"http://www.w3.org/2002/07/owl#{name}Property" for name in ("Object", "Datatype", "Annotation")),
    "http://www.w3.org/2002/07/owl#Ontology",
    RDF + "Property",
    _XL + "Label",
)
_RETIRED = ("deprecated", "obsolete", "retired", "withdrawn", "superseded")
_REGISTRY_DEPRECATED = "http://metadataregistry.org/uri/RegStatus/1008"

Value = str | Name
"""A resource's URI or blank node id, or a literal."""


class _Graph:
    """Statements by predicate, in file order."""

    def __init__(self, quads: Iterable[Quad]) -> None:
        self.subjects: dict[str, None] = {}
        self.by_predicate: dict[str, list[tuple[str, Value]]] = defaultdict(list)
        for quad in quads:
            subject, value = quad.subject, quad.object
            if isinstance(subject, Triple) or isinstance(value, Triple):
                continue
            key = subject.value
            self.subjects[key] = None
            self.by_predicate[quad.predicate.value].append(
                (
                    key,
                    Name(value.value, (value.language or "").lower())
                    if type(value) is Literal
                    else value.value,
                )
            )
        for predicate in [each for each in self.by_predicate if each.startswith(_OLD_SKOS)]:
            self.by_predicate[predicate.replace(_OLD_SKOS, SKOS)] += self.by_predicate.pop(predicate)
        self._texts_of: dict[str, list[Name]] = defaultdict(list)
        for key, text in self.pairs(_XL + "literalForm", RDF + "value"):
            if isinstance(text, Name):
                self._texts_of[key].append(text)

    def pairs(self, *predicates: str) -> Iterator[tuple[str, Value]]:
        for predicate in predicates:
            yield from self.by_predicate.get(predicate, ())

    def resources(self, *predicates: str) -> Iterator[tuple[str, str]]:
        """A URI given as a literal, as some converters write it, counts as the resource."""
        for key, value in self.pairs(*predicates):
            yield key, value if isinstance(value, str) else value.text.strip()

    def texts(self, *predicates: str) -> Iterator[tuple[str, Name]]:
        """Literals, whether given directly or through a label or note resource."""
        for key, value in self.pairs(*predicates):
            for text in [value] if isinstance(value, Name) else self._texts_of.get(value, ()):
                yield key, text

    def instances(self, *types: str) -> set[str]:
        subtypes = defaultdict(list)
        for subtype, supertype in self.resources(_RDFS + "subClassOf"):
            subtypes[supertype].append(subtype)
        found = list(types)
        for each in found:
            found += subtypes.pop(each, ())
        wanted = {*found, *(each.replace(SKOS, _OLD_SKOS) for each in types)}
        return {key for key, kind in self.resources(RDF + "type") if kind in wanted}


def read_skos(text: str, syntax: RdfFormat) -> Drafts:
    graph = _Graph(statements(text, syntax))
    keys = _concepts(graph)
    if not keys:
        raise FileError("it holds no SKOS concepts")
    check_count(len(keys))
    # A blank node's id has no colon, and is no URI.
    concepts = {key: Draft(key, uri=key if ":" in key else "") for key in graph.subjects if key in keys}
    drafts = Drafts(concepts, unordered=not any(key.startswith(OWN_SCHEME) for key in graph.subjects))
    _add_texts(graph, drafts)
    _add_links(graph, drafts)
    for key in graph.instances(GUIDE_TERM) & keys:
        concepts[key].heading = True
    for key in _deprecated(graph) & keys:
        concepts[key].deprecated = True
    if collections := graph.instances(SKOS + "Collection", SKOS + "OrderedCollection") - keys:
        drafts.remarks.append(f"Collections, which are not classes, left out: {len(collections):,}.")
    return drafts


def _concepts(graph: _Graph) -> set[str]:
    """What is typed as a concept, and what is named and stands in a scheme or a hierarchy."""
    typed = graph.instances(SKOS + "Concept")
    named = {key for key, _ in graph.pairs(SKOS + "prefLabel", _XL + "prefLabel")}
    untyped = named - typed - graph.instances(*_NOT_CONCEPTS)
    if not untyped:
        return typed
    untyped -= {key for key, _ in graph.pairs(SKOS + "hasTopConcept", SKOS + "member", SKOS + "memberList")}
    untyped -= {scheme for _, scheme in graph.resources(SKOS + "inScheme", SKOS + "topConceptOf")}
    placed = {key for key, _ in graph.pairs(SKOS + "inScheme", SKOS + "topConceptOf")}
    placed.update(key for _, key in graph.resources(SKOS + "hasTopConcept"))
    placed.update(key for pair in graph.resources(SKOS + "broader", SKOS + "narrower") for key in pair)
    return typed | (untyped & placed) or untyped


def _add_texts(graph: _Graph, drafts: Drafts) -> None:
    concepts, ignored = drafts.by_key, Draft("")
    for key, text in graph.texts(SKOS + "prefLabel", _XL + "prefLabel"):
        concepts.get(key, ignored).names.append(text)
    unnamed = {key: draft for key, draft in concepts.items() if not draft.names}
    for key, text in graph.texts(*_FALLBACK_NAMES):
        unnamed.get(key, ignored).names.append(text)
    for key, text in graph.texts(
        *(space + name for space in (SKOS, _XL) for name in ("altLabel", "hiddenLabel"))
    ):
        concepts.get(key, ignored).other_names.append(text)
    for kind in get_args(NoteKind):
        for key, text in graph.texts(SKOS + kind):
            concepts.get(key, ignored).notes.append(Note(text.text, text.language, kind))
    several = {}
    for key, text in graph.texts(SKOS + "notation"):
        if draft := concepts.get(key):
            draft.notation = draft.notation or text.text
            if draft.notation != text.text:
                several[key] = label(draft)
    drafts.remark("Classes with several notations, of which the first is kept", list(several.values()))


def _add_links(graph: _Graph, drafts: Drafts) -> None:
    concepts = drafts.by_key
    upwards = [
        *graph.resources(SKOS + "broader"),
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
    tops = set() if drafts.unordered else {key for key, _ in graph.pairs(SKOS + "topConceptOf")}
    for key, parent in upwards:
        if key in concepts and parent in concepts:
            if key in tops:
                concepts[key].links.append(Link("broader", parent))
            else:
                concepts[key].parents.append(parent)
    for kind in get_args(LinkKind):
        for key, target in graph.resources(SKOS + kind):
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


def _deprecated(graph: _Graph) -> set[str]:
    """Publishers say so by `owl:deprecated`, by a property or type of their own, or by a status."""
    found: set[str] = set()
    for predicate in graph.by_predicate:
        name, pairs = _local_name(predicate), graph.resources(predicate)
        if name.removeprefix("is") in _RETIRED:
            found.update(key for key, value in pairs if value.lower() in ("true", "1"))
        elif name.endswith("status") or predicate == RDF + "type":
            values = set(pairs)
            retired = {value for value in {value for _, value in values} if _says_retired(value)}
            found.update(key for key, value in values if value in retired)
    return found


def _says_retired(value: str) -> bool:
    return value == _REGISTRY_DEPRECATED or _local_name(value).removeprefix("status").startswith(_RETIRED)


def _local_name(uri: str) -> str:
    return uri.replace("#", "/").rpartition("/")[2].lower()
