"""RDF statements by predicate, in file order."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Any

from pyoxigraph import Literal, Quad, Triple

from taxonomist.core.classes import Name
from taxonomist.formats.taxonomies.rdf import RDF, RDFS, SKOS, SKOS_XL

_OLD_SKOS = "http://www.w3.org/2008/05/skos#"


class Graph:
    """Only the statements that are asked for become Python values, which is most of the cost of reading."""

    def __init__(self, quads: Iterable[Quad]) -> None:
        self._quads: dict[str, list[Any]] = defaultdict(list)
        for quad in quads:
            self._quads[quad.predicate.value].append(quad)
        for predicate in [each for each in self._quads if each.startswith(_OLD_SKOS)]:
            self._quads[predicate.replace(_OLD_SKOS, SKOS)] += self._quads.pop(predicate)
        self.predicates = list(self._quads)
        self.types = self.resources(RDF + "type")
        self._texts_of: dict[str, list[Name]] = defaultdict(list)
        for key, text in self.texts(SKOS_XL + "literalForm", RDF + "value"):
            self._texts_of[key].append(text)

    def subjects(self, *predicates: str) -> list[str]:
        return [quad.subject.value for quad in self._having(predicates)]

    def resources(self, *predicates: str) -> list[tuple[str, str]]:
        """A URI given as a literal, as some converters write it, counts as the resource."""
        return [
            (quad.subject.value, value.value.strip())
            for quad in self._having(predicates)
            if type(value := quad.object) is not Triple
        ]

    def texts(self, *predicates: str) -> list[tuple[str, Name]]:
        """Literals, whether given directly or through a label or note resource."""
        found = []
        for quad in self._having(predicates):
            value = quad.object
            if type(value) is Literal:
                found.append((quad.subject.value, Name(value.value, (value.language or "").lower())))
            elif type(value) is not Triple:
                found += [(quad.subject.value, text) for text in self._texts_of.get(value.value, ())]
        return found

    def instances(self, *types: str) -> set[str]:
        subtypes = defaultdict(list)
        for subtype, supertype in self.resources(RDFS + "subClassOf"):
            subtypes[supertype].append(subtype)
        found = list(types)
        for each in found:
            found += subtypes.pop(each, ())
        wanted = {*found, *(each.replace(SKOS, _OLD_SKOS) for each in types)}
        return {key for key, kind in self.types if kind in wanted}

    def _having(self, predicates: tuple[str, ...]) -> Iterable[Any]:
        return chain.from_iterable(self._quads.get(predicate, ()) for predicate in predicates)
