"""Adding classes within a step, and the rules that every new name must meet."""

import random

from taxonomist.core.classes import ROOT, Class, Description, Name
from taxonomist.core.errors import RefusedError
from taxonomist.core.paths import name_key, tidy_name
from taxonomist.core.taxonomy import Taxonomy
from taxonomist.core.wording import quoted
from taxonomist.store.step import Step


class Planter:
    """Collects new classes, each placed after its last sibling, until `plant` writes them."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._taxonomy = step.before.taxonomy
        self._next_id = step.next_class_id()
        self._chance = random.Random()
        self._last_position: dict[int, float] = {}
        self._by_name: dict[tuple[int, str], int] = {}
        self.new: list[Class] = []

    def make(self, parent: int, description: Description, uid: str = "") -> Class:
        class_id = self._next_id + len(self.new)
        self.new.append(
            Class(
                class_id,
                uid or f"{self._chance.getrandbits(128):032x}",
                parent,
                self.next_position(parent),
                description,
            )
        )
        self._by_name[parent, name_key(description.names[0].text)] = class_id
        return self.new[-1]

    def next_position(self, parent: int) -> float:
        if parent not in self._last_position:
            siblings = self._taxonomy.children(parent) if parent == ROOT or parent in self._taxonomy else []
            self._last_position[parent] = self._taxonomy[siblings[-1]].position if siblings else 0.0
        self._last_position[parent] += 1
        return self._last_position[parent]

    def at_path(self, names: tuple[str, ...], parent: int = ROOT) -> int:
        """The class at this path, made where it is missing."""
        for name in names:
            found = self._taxonomy.child_named(parent, name) or self._by_name.get((parent, name_key(name)))
            parent = found or self.make(parent, Description((Name(name, self._taxonomy.language),))).id
        return parent

    def plant(self) -> Taxonomy:
        """Writes the new classes, and returns the taxonomy with them in it."""
        self._step.put_classes(self.new)
        return self._taxonomy.changed(self.new)


def free_name(taxonomy: Taxonomy, parent: int, name: str, own_id: int | None = None) -> str:
    """The name tidied, unless it is empty or a sibling has it."""
    name = tidy_name(name)
    if not name:
        raise RefusedError("A class needs a name.")
    twin = taxonomy.child_named(parent, name)
    if twin not in (None, own_id) and name_key(taxonomy.name(twin or ROOT)) == name_key(name):
        place = f"under {quoted(taxonomy.name(parent))}" if parent != ROOT else "at the top"
        raise RefusedError(f"There is already a class {quoted(name)} {place}.")
    return name
