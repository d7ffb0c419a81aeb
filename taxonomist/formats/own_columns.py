"""The columns of a table of documents, as exports write them and imports understand them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from taxonomist.formats.tables import column_key

CLASSES, REJECTED = "classes", "rejected"
MAIN_COLUMNS = ("id", "title", "text", CLASSES, REJECTED)
CLASS_NOTATIONS, CLASS_URIS = "class_notations", "class_uris"
SUGGESTED, SUGGESTED_SCORES = "suggested", "suggested_scores"
SUGGESTED_NOTATIONS, SUGGESTED_URIS = "suggested_notations", "suggested_uris"
SUGGESTED_RULES = "suggested_rules"
RANKED, RANKED_SCORES = "ranked", "ranked_scores"
DECISION_DETAILS = "decision_details"
IGNORED_COLUMNS = (
    DECISION_DETAILS,
    CLASS_NOTATIONS,
    CLASS_URIS,
    SUGGESTED,
    SUGGESTED_SCORES,
    SUGGESTED_NOTATIONS,
    SUGGESTED_URIS,
    SUGGESTED_RULES,
    RANKED,
    RANKED_SCORES,
)
"""Never taken as classes, text or metadata, so that a suggestion cannot come back as confirmed."""
METADATA_PREFIX = "metadata:"
SUGGESTED_FOLDER = "Suggested, not confirmed"
"""Where a folder per class keeps its suggestions. Folders inside it never become classes."""


def _keys(names: str) -> tuple[str, ...]:
    return tuple(column_key(name) for name in names.split(","))


ROLE_NAMES = {
    "id": _keys(
        "id, document id, doc id, record id, identifier, key, mms id, control number, bib id, biblionumber,"
        "ppn, record number, accession number, lens id, eid, ut unique wos id, pmid, pubmed id, pui, doi"
    ),
    "title": _keys(
        "title, document title, article title, primary title, item title, book title, main title, dc title,"
        "ti, titel, titre, título, titolo, tytuł, název, otsikko, nimeke, заглавие, headline"
    ),
    "text": _keys(
        "text, full text, abstract, abstract note, abstracts, ab, description, dc description, summary,"
        "dc description abstract, body, content, contents, texte, texto, testo, teksti, tekst, résumé,"
        "resumen, resumo, zusammenfassung, beschreibung, inhalt, descripción, tiivistelmä, samenvatting"
    ),
    "classes": _keys(
        "classes, class, class path, class name, categories, category, labels, label, klasse, klassen,"
        "kategorie, kategorien, classe, catégorie, clase, categoría, luokka"
    ),
    "rejected": _keys("rejected, rejected classes"),
    "subjects": _keys(
        "subjects, subject, subject uris, subject headings, subject terms, dc subject, keywords, keyword,"
        "author keywords, index keywords, keywords plus, mesh terms, mesh, tags, manual tags, automatic tags,"
        "descriptors, topics, topic, fields of study, classification, ddc, dewey, udc, lcc, lcsh,"
        "schlagwörter, schlagworte, mots clés, palabras clave, asiasanat, trefwoorden"
    ),
}
"""The column keys that suggest each role, the likeliest first."""

_RESERVED = {key for keys in ROLE_NAMES.values() for key in keys} | set(map(column_key, IGNORED_COLUMNS))
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


@lru_cache(maxsize=4096)
def role_key(name: str) -> str:
    """Without a repeat's number or DSpace's language, as in `Subject 2` and `dc.title[en]`."""
    if name.startswith(METADATA_PREFIX):
        return ""
    return column_key(re.sub(r"(?:\[[\w-]*\]|(?<!\d)\(?\d{1,2}\)?)$", "", name.strip()))


def is_known_column(name: str) -> bool:
    return role_key(name) in _RESERVED


def metadata_column(field: str) -> str:
    """The heading under which a metadata field comes back as itself."""
    plain = field and field == field.strip() and not field.startswith(METADATA_PREFIX)
    return field if plain and not is_known_column(field) else METADATA_PREFIX + field


def escape_cell(value: str) -> str:
    """Keeps a spreadsheet from running a cell as a formula."""
    return "'" + value if _FORMULA.match(value) else value


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def join_list(values: Iterable[str]) -> str:
    return "\n".join(values)


def split_list(cell: str, separator: str = "\n") -> list[str]:
    """A line break always separates, whatever else does."""
    return [value for part in cell.replace(separator, "\n").splitlines() if (value := part.strip())]
