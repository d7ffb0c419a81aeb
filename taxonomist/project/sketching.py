"""The sketches by which duplicates are found, kept in the cache and extended as documents arrive."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from taxonomist.core.arrays import Ints, ints, shared_start
from taxonomist.core.paging import in_pages
from taxonomist.core.progress import Progress
from taxonomist.evaluation.duplicates import HASHES, Sketches, group, sketch
from taxonomist.features import cache
from taxonomist.features.matrices import positions
from taxonomist.features.source import Text
from taxonomist.project.caches import own_cache
from taxonomist.store.documents import read_texts
from taxonomist.store.snapshot import Catalogue
from taxonomist.store.store import Store

_PAGE = 2000
_LARGE = 100_000
"""From this many documents, the file is too long to write again for each few that are added."""
_WORTH_WRITING = 1000


@dataclass(frozen=True, eq=False)
class Sketched:
    """A row for each document."""

    fingerprints: Ints
    sketches: Sketches
    groups: Ints
    unwritten: int = 0


def sketched(store: Store, catalogue: Catalogue, known: Sketched | None, progress: Progress) -> Sketched:
    path, fingerprints = own_cache(store) / "duplicates", catalogue.fingerprints
    known = known or cache.read(path, Sketched) or Sketched(ints(), np.zeros((0, HASHES), np.uint16), ints())
    same = shared_start(known.fingerprints, fingerprints)
    if same == len(fingerprints) == len(known.groups):
        return known
    sketches, rest = np.zeros((len(fingerprints), HASHES), np.uint16), np.arange(same, len(fingerprints))
    sketches[:same] = known.sketches[:same]
    order = same + np.argsort(known.fingerprints[same:])
    places = positions(fingerprints[rest], known.fingerprints[order])
    sketches[rest[places >= 0]] = known.sketches[order[places[places >= 0]]]
    fresh, done = rest[places < 0], 0
    for page in in_pages(partial(_texts, store), catalogue.rows[fresh], lambda text: len(text[1]), _PAGE):
        progress.report("Looking for duplicates", done, len(fresh))
        sketches[fresh[done : done + len(page)]] = sketch(page)
        done += len(page)
    appended = same == len(known.groups)
    groups = group(sketches, known.groups if appended else None) if len(sketches) else ints()
    found = Sketched(fingerprints, sketches, groups)
    if appended and len(groups) >= _LARGE and known.unwritten + len(rest) < _WORTH_WRITING:
        return replace(found, unwritten=known.unwritten + len(rest))
    cache.write(path, found)
    return found


def _texts(store: Store, rows: Ints) -> list[Text]:
    with store.read() as connection:
        return read_texts(connection, rows)
