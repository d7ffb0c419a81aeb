"""What each column of a taxonomy table holds, told from its heading."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from taxonomist.core.classes import LinkKind, NoteKind
from taxonomist.formats.tables import column_key

NOTE_KINDS: tuple[NoteKind, ...] = get_args(NoteKind)
LINK_KINDS: tuple[LinkKind, ...] = get_args(LinkKind)

_HEADINGS: dict[str, str] = {
    **{str(kind): str(kind) for kind in (*NOTE_KINDS, *LINK_KINDS)},
    "path": "class, classes, path, class path, full path, category path, full name, hierarchy, breadcrumb,"
    "breadcrumbs, taxonomy, category, categories, klasse, kategorie, pfad, classe, catégorie, chemin,"
    "clase, categoría, luokka",
    "name": "name, pref label, preferred label, preferred term, preferred name, class name, category name,"
    "term, descriptor, concept, concept name, term name, caption, benennung, bezeichnung, begriff,"
    "nom, nombre, naam, nimi, terme, término, libellé, intitulé",
    "label": "label, title, heading, subject, subject heading, topic, child, titel, titre, título, thema",
    "id": "id, no, nr, unique id, identifier, key, class id, category id, concept id, term id, node id",
    "notation": "notation, code, class number, class mark, class code, category code, number, nummer,"
    "classification, ddc, dewey, udc, código, codice, koodi",
    "uri": "uri, url, iri, concept uri, class uri",
    "parent": "parent, parents, parent id, parent code, parent notation, parent uri, parent name, parent key,"
    "parent class, parent category, parent category id, parent term, parent path, parent label, broader,"
    "broader term, broader terms, broader concept, broader id, broader notation, broader uri, bt,"
    "oberbegriff, übergeordnet, terme générique, padre",
    "narrower": "narrower, narrower term, narrower terms, children, nt",
    "depth": "level, depth, tier, level number, hierarchy level, ebene, stufe, niveau, nivel, taso",
    "other names": "other names",
    "synonyms": "alt label, alt labels, hidden label, hidden labels, alternative label, alternative labels,"
    "alternative names, other name, synonym, synonyms, synonyme, alias, aliases, used for, use for,"
    "uf",
    "broader": "other parents",
    "related": "related, related term, related terms, see also, rt",
    "scopeNote": "scope note, scope notes, scope, sn",
    "definition": "definition, description, beschreibung, descripción",
    "note": "note, notes, comment, comments, remarks",
    "example": "example, examples",
    "heading": "heading only",
    "deprecated": "deprecated, obsolete",
    "status": "status",
}
_ROLES = {column_key(name): role for role, names in _HEADINGS.items() for name in names.split(",")}
_LEVEL = re.compile(
    r"(?:level|lvl|l|tier|category|cat|class|ebene|stufe|niveau|nivel|taso)(\d{1,2})(?:name|label|title|category)?"
)
_RANK = re.compile(
    r"(?:(?:sub|unter|sous|main|major|minor|top|haupt)+(?:class|classe|klasse|category|kategorie|categorie|topic)"
    r"|(?:sub|unter|main|major|minor|haupt)*(?:section|division|group|gruppe|domain|area|field|discipline|theme))"
    r"(?:name|label|title)?"
)
_NAMESPACE = re.compile(r"(?:skos|skosxl|dct|dcterms|dc|rdfs|owl):", re.IGNORECASE)
_TAGGED = re.compile(
    r"(.+?)\s*(?:@([\w-]+)|[_ .(\[-]([a-z]{2}(?:[-_][a-z]{2,4})?)[)\]]?|_([a-z]{3}))", re.IGNORECASE
)
_TRANSLATABLE = ("path", "name", "label", "other names", "synonyms", "level", *NOTE_KINDS)


@dataclass(frozen=True, slots=True)
class Column:
    role: str
    """Empty if unknown."""
    language: str = ""
    level: int = 0
    """For a column that holds one level of the hierarchy, its place among the others."""


@lru_cache(maxsize=4096)
def column_for(heading: str) -> Column:
    heading = _NAMESPACE.sub("", heading.partition("^^")[0]).strip()
    whole = _untagged(heading, "")
    if not whole.role and (tagged := _TAGGED.fullmatch(heading)):
        language = (tagged[2] or tagged[3] or tagged[4]).lower().replace("_", "-")
        column = _untagged(tagged[1], language)
        if column.role in _TRANSLATABLE and (tagged[2] or language not in ("id", "nr")):
            return column
    return whole


def is_known_heading(heading: str) -> bool:
    return bool(column_for(heading).role)


def own_heading(kind: str, language: str = "") -> str:
    """The heading that exports give to a kind of name, note or link."""
    name = "other_parents" if kind == "broader" else re.sub("([A-Z])", r"_\1", kind).lower()
    return f"{name}@{language}" if language else name


def _untagged(heading: str, language: str) -> Column:
    key = column_key(heading)
    if level := _LEVEL.fullmatch(key):
        return Column("level", language, int(level[1]))
    if _RANK.fullmatch(key):
        return Column("rank", language)
    return Column(_ROLES.get(key, ""), language)
