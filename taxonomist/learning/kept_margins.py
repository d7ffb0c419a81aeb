"""The whole collection's margins at the top fork, which every class's ranking starts from."""

from weakref import WeakKeyDictionary

from taxonomist.core.arrays import Floats, Ints
from taxonomist.features.matrices import Rows
from taxonomist.learning.group import Group

_MOST_KEPT = 2**25
_kept: WeakKeyDictionary[Group, WeakKeyDictionary[Rows, dict[tuple[int, int], Floats]]] = WeakKeyDictionary()


def kept_margins(group: Group, collection: Rows, page: Ints, width: int) -> Floats:
    """For consecutive rows. They are remembered for as long as both the group and the collection live."""
    if len(collection) * len(group.examples) > _MOST_KEPT:
        return group.classifier.margins(collection, page, width)
    pages, key = (
        _kept.setdefault(group, WeakKeyDictionary()).setdefault(collection, {}),
        (int(page[0]), len(page)),
    )
    if key not in pages:
        pages[key] = group.classifier.margins(collection, page, width)
    return pages[key]
