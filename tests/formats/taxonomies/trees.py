"""Taxonomies for tests: from paths, from what a reader returns, and at random."""

from dataclasses import replace
from typing import get_args

from hypothesis import strategies as st

from taxonomist.core.classes import ROOT, Class, Description, Link, LinkKind, Name, Note, NoteKind
from taxonomist.core.paths import tidy_name
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.formats.taxonomies import read_taxonomy

AWKWARD = [
    *("../x", "CON", "<b>&amp;", "=1+1", "a > b", "שלום", "'@x", '"q"', "a;b", "a,b", "a|b", "A/B", "A", "a"),
    *("- x", "# x", "1. x", "12 Angry", "\\", ">", "\\>", "---", "class", "name", "A (2)", "0", "{"),
]
_PRINTABLE = st.characters(exclude_categories=["Cs", "Cc", "Cn"], exclude_characters="\ufeff")
names = (st.sampled_from(AWKWARD) | st.text(_PRINTABLE, min_size=1, max_size=12)).map(tidy_name).filter(bool)


def stored(vocabulary):
    """As a project would hold it."""
    ids = {each.key: number for number, each in enumerate(vocabulary.classes, 1)}
    classes = []
    for each in vocabulary.classes:
        links = tuple(
            Link(link.kind, f"uid{ids[link.target]}" if link.target in ids else link.target)
            for link in each.description.links
        )
        number, about = ids[each.key], replace(each.description, links=links)
        classes.append(Class(number, f"uid{number}", ids.get(each.parent, ROOT), number, about))
    return Taxonomy(classes)


def paths(vocabulary):
    taxonomy = stored(vocabulary)
    return [taxonomy.path(each) for each in taxonomy]


def read(folder, name, content, language=""):
    file = folder / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_taxonomy(file, language)


def described(vocabulary, path):
    taxonomy = stored(vocabulary)
    return taxonomy[taxonomy.find(path)].description


@st.composite
def taxonomies(draw, languages=("en", "fi", "pt-br"), uris=False):
    """Ids follow the outline, as they do after an import."""
    count = draw(st.integers(1, 7))
    tags = st.sampled_from(languages)
    texts = st.lists(names, min_size=1, max_size=3).map("\n".join)
    classes, lineage = [], [ROOT]
    for number in range(1, count + 1):
        lineage = lineage[: draw(st.integers(1, len(lineage)))]
        own = tuple(Name(draw(names), tag) for tag in draw(st.lists(tags, min_size=1, unique=True)))
        others = draw(st.lists(st.builds(Name, names, tags), max_size=2, unique=True))
        notes = st.builds(Note, texts, tags, st.sampled_from(get_args(NoteKind)))
        mappings = st.sampled_from([kind for kind in get_args(LinkKind) if kind != "broader"])
        targets = st.sampled_from(["https://example.org/a;b", *(f"uid{each + 1}" for each in range(count))])
        links = draw(st.lists(st.builds(Link, mappings, targets), max_size=2, unique=True))
        if (other := draw(st.integers(0, number - 1))) not in (ROOT, lineage[-1]):
            links.append(Link("broader", f"uid{other}"))
        about = Description(
            own,
            tuple(name for name in others if name not in own),
            tuple(draw(st.lists(notes, max_size=3, unique=True))),
            draw(st.just("") | names),
            f"https://example.org/ä/{number}" if uris or draw(st.booleans()) else "",
            tuple(links),
            draw(st.booleans()),
        )
        classes.append(Class(number, f"uid{number}", lineage[-1], number, about))
        lineage.append(number)
    return Taxonomy(classes)


def content(taxonomy):
    """All that a taxonomy says, in outline order, without its ids and uids."""

    def about(class_id):
        said = taxonomy[class_id].description
        links = {
            (link.kind, taxonomy.path(to) if (to := taxonomy.with_uid(link.target)) else link.target)
            for link in said.links
        }
        lists = (said.names, said.other_names, said.notes)
        return (
            taxonomy.path(class_id),
            *map(set, lists),
            said.notation,
            said.uri,
            links,
            said.heading,
        )

    return list(map(about, taxonomy))
