"""The order in which classes are written."""

from collections import defaultdict
from collections.abc import Iterator

from taxonomist.core.classes import ROOT
from taxonomist.core.taxonomy import Taxonomy


def export_order(taxonomy: Taxonomy, parent: int = ROOT) -> Iterator[int]:
    """The outline, but with siblings of one name oldest first, so that "Name (2)" comes back as itself."""
    children = taxonomy.children(parent)
    names = {child: taxonomy[child].description.name(taxonomy.language).text for child in children}
    twins = defaultdict(list)
    for child in sorted(children, reverse=True):
        twins[names[child]].append(child)
    for place in children:
        child = twins[names[place]].pop()
        yield child
        yield from export_order(taxonomy, child)
