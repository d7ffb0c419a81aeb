"""Random edits, decisions, undo, redo and reopening, against a model that is simple enough to trust."""

import copy
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from taxonomist import Project, Verdict
from taxonomist.core.labels import Standing
from tests.building import import_records

DOCUMENTS = st.sets(st.integers(1, 3), min_size=1)
CHOICE = st.integers(0, 99)
has_classes = precondition(lambda self: self.parents)


class History(RuleBasedStateMachine):
    @initialize(single=st.booleans())
    def create(self, single):
        self.folder = tempfile.TemporaryDirectory()
        self.project = Project.create(Path(self.folder.name) / "p.taxo", single_label=single, words_only=True)
        import_records(self.project, [{"id": str(at), "text": f"text {at}"} for at in range(3)])
        self.project.classes.add_path("a > b > c")
        self.single, self.parents, self.decisions = single, {1: 0, 2: 1, 3: 2}, {}
        self.past, self.future, self.names = [], [], 0

    def teardown(self):
        if hasattr(self, "project"):
            self.project.close()
            self.folder.cleanup()

    def pick(self, choice, root=False):
        ids = sorted(self.parents) + [0] * root
        return ids[choice % len(ids)]

    def inside(self, inner, outer):
        return inner == outer or (inner != 0 and self.inside(self.parents[inner], outer))

    def record(self, changed):
        if changed:
            self.past.append(copy.deepcopy((self.parents, self.decisions)))
            self.future.clear()

    def drop(self, document, test):
        self.decisions = {k: v for k, v in self.decisions.items() if not (k[0] == document and test(k[1], v))}

    def own(self, document):
        return {key[1]: verdict for key, verdict in self.decisions.items() if key[0] == document}

    @rule(parent=CHOICE)
    def add(self, parent):
        self.record(True)
        self.names += 1
        parent = self.pick(parent, root=True)
        self.parents[self.project.classes.add(f"n{self.names}", parent)] = parent

    @has_classes
    @rule(choice=CHOICE)
    def delete(self, choice):
        top = self.pick(choice)
        self.record(self.project.classes.delete(top))
        self.decisions = {k: v for k, v in self.decisions.items() if not self.inside(k[1], top)}
        self.parents = {k: v for k, v in self.parents.items() if not self.inside(k, top)}

    @has_classes
    @rule(choice=CHOICE, parent=CHOICE)
    def move(self, choice, parent):
        moved, parent = self.pick(choice), self.pick(parent, root=True)
        if not self.inside(parent, moved):
            self.record(self.project.classes.move(moved, parent, override_clashes=True))
            self.parents[moved] = parent
            for (document, class_id), verdict in list(self.decisions.items()):
                if verdict > 0:
                    self.drop(document, lambda c, v, own=class_id: v < 0 and self.inside(own, c))

    @has_classes
    @rule(choice=CHOICE, documents=DOCUMENTS)
    def confirm(self, choice, documents):
        new = self.pick(choice)
        self.record(self.project.decisions.confirm(new, documents))
        for document in documents:
            if not any(v > 0 and self.inside(c, new) for c, v in self.own(document).items()):
                self.drop(document, lambda c, v: self.inside(new, c) or (self.single and v > 0))
                self.decisions[document, new] = Verdict.CONFIRMED

    @has_classes
    @rule(choice=CHOICE, documents=DOCUMENTS)
    def reject(self, choice, documents):
        new = self.pick(choice)
        self.record(self.project.decisions.reject(new, documents))
        for document in documents:
            self.drop(document, lambda c, v: v > 0 and self.inside(c, new))
            self.decisions[document, new] = Verdict.REJECTED

    @rule(documents=DOCUMENTS)
    def no_class(self, documents):
        self.record(self.project.decisions.mark_no_class(documents))
        for document in documents:
            self.drop(document, lambda c, v: v > 0)
            self.decisions[document, 0] = Verdict.HERE_ONLY

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.project.undo()
        self.future.append((self.parents, self.decisions))
        self.parents, self.decisions = self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.project.redo()
        self.past.append((self.parents, self.decisions))
        self.parents, self.decisions = self.future.pop()

    @rule()
    def reopen(self):
        self.project.close()
        self.project = Project(self.project.path)

    @invariant()
    def agrees(self):
        taxonomy, labels = self.project.taxonomy, self.project.labels
        assert {each: taxonomy.parent(each) for each in taxonomy} == self.parents
        assert all(self.project.decisions.of(document) == self.own(document) for document in (1, 2, 3))
        assert bool(self.project.redo_label) == bool(self.future)
        for class_id in taxonomy:
            members = {d for (d, c), v in self.decisions.items() if v > 0 and self.inside(c, class_id)}
            assert set(labels.members(class_id)) == members
            assert labels.counts[class_id] == labels.support(class_id).positives == len(members)
            standings = labels.standings(self.project.documents.all(), class_id).values
            assert labels.support(class_id).presumed_negatives == sum(standings == Standing.PRESUMED)


History.TestCase.settings = settings(max_examples=25, stateful_step_count=40)
TestHistory = History.TestCase
