"""Which method each lane of a fork learns by."""

from collections import defaultdict
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import msgspec
import xxhash

from taxonomist.core.methods import Method
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.learning.tree import Fork

_STANDARD = Method()
_special: WeakKeyDictionary[Taxonomy, frozenset[int]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Plan:
    method: Method = _STANDARD
    banned: tuple[str, ...] = ()


class Plans:
    def __init__(self, taxonomy: Taxonomy, method: Method) -> None:
        self._taxonomy, self.usual = taxonomy, Plan(method.essential())
        if taxonomy not in _special:
            tunings = ((each, taxonomy[each].tuning) for each in taxonomy)
            _special[taxonomy] = frozenset(each for each, own in tunings if own.method or own.banned)
        self.special = _special[taxonomy]
        """The classes with a plan of their own. Each needs a lane of its own."""

    def of(self, fork: Fork) -> dict[Plan, list[int]]:
        """Lanes by plan. Empty where all learn in the standard way."""
        lanes: dict[Plan, list[int]] = defaultdict(list)
        if self.special or self.usual != Plan():
            for lane, node in enumerate(fork.lanes + fork.stops):
                lanes[self._of_node(node)].append(lane)
        return {} if set(lanes) == {Plan()} else lanes

    def signature(self, fork: Fork) -> int:
        lanes = self.of(fork)
        return xxhash.xxh3_64_intdigest(msgspec.json.encode(list(lanes.items()))) if lanes else 0

    def _of_node(self, node: int) -> Plan:
        if node not in self.special:
            return self.usual
        tuning = self._taxonomy[node].tuning
        return Plan((tuning.method or self.usual.method).essential(), tuning.banned)
