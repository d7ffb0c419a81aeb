"""A small taxonomy, and documents to export."""

from taxonomist.core.classes import ROOT, Class, Description, Name
from taxonomist.core.documents import Document, Suggestion
from taxonomist.core.records import LabelledDocument, Problem
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.reading import read_documents

SCIENCE, OPTICS, ARTS, MUSIC = 1, 2, 3, 4
TAXONOMY = Taxonomy(
    Class(number, f"uid{number}", parent, number, Description((Name(name),), notation=notation, uri=uri))
    for number, parent, name, notation, uri in [
        (SCIENCE, ROOT, "Science", "", ""),
        (OPTICS, SCIENCE, "Optics", "535", "https://example.org/optics"),
        (ARTS, ROOT, "Käsityö, arts", "", ""),
        (MUSIC, ARTS, "Music", "780", "https://example.org/music"),
    ]
)
MAYBE_MUSIC = (Suggestion(MUSIC, 0.75),)


def labelled(number=1, title="Lenses", text="How light bends.", confirmed=(OPTICS,), document=None, **more):
    return LabelledDocument(Document(number, f"d{number}", title, text, **document or {}), confirmed, **more)


def read_back(path):
    records = list(read_documents([path]))
    assert not [each for each in records if isinstance(each, Problem)]
    return records


def files_in(folder):
    found = (each for each in folder.rglob("*") if each.is_file() and not each.name.startswith("."))
    return sorted(each.relative_to(folder).as_posix() for each in found)
