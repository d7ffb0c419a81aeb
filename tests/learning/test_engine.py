"""Only what has changed is done again, and no cache can give a wrong result."""

from dataclasses import replace

import numpy as np
import pytest

from taxonomist import ROOT, CancelledError, Progress, Tuning
from taxonomist.learning.engine import Engine
from taxonomist.learning.group import Group
from tests.topics import WORDS_ONLY, Shelf, examples, labels_of, learn, taxonomy_of, writings

TEXTS = writings(4, 60)
PARENTS = {5: ROOT, 6: ROOT, 1: 5, 2: 5, 3: 6, 4: 6}
TAXONOMY = taxonomy_of(PARENTS)
DECISIONS = [*examples(4, 6), (200, 5), (202, 6)]
LABELS = labels_of(TAXONOMY, DECISIONS)


@pytest.fixture
def shelf():
    return Shelf(TEXTS)


@pytest.fixture
def engine(shelf, tmp_path):
    return Engine(shelf, tmp_path, tmp_path)


@pytest.fixture
def fitted(monkeypatch):
    """The forks that have been fitted."""
    nodes, fit = [], Group.fit

    def noting(fork, *rest):
        group = fit(fork, *rest)
        nodes.append(fork.node)
        return group

    monkeypatch.setattr(Group, "fit", noting)
    return nodes


def test_a_decision_refits_only_the_forks_above_it(engine, fitted):
    learn(engine, LABELS)
    fitted.clear()
    learn(engine, labels_of(TAXONOMY, [*DECISIONS, (100, 1)]))
    assert sorted(fitted) == [ROOT, 5]


def test_a_cutoff_or_the_order_of_siblings_refits_nothing(engine, fitted):
    before = learn(engine, LABELS)
    fitted.clear()
    taxonomy = taxonomy_of(PARENTS, c1=replace(TAXONOMY[1], tuning=Tuning(0.987), position=9))
    after = learn(engine, labels_of(taxonomy, DECISIONS))
    assert (fitted, after.cutoff(1)) == ([], 0.987)
    assert (after.scores(1) == before.scores(1)).all()


def test_the_selected_class_comes_first_and_abandoning_the_rest_loses_nothing(engine, fitted):
    early = next(engine.update(LABELS, WORDS_ONLY, Progress(), first=3))
    assert (early.complete, early.is_current(3), early.is_current(1)) == (False, True, False)
    assert early.cutoff(1) is None and len(early.file(early.documents, 2)) == len(TEXTS)
    model = learn(engine, LABELS)
    assert model.complete and sorted(fitted) == [ROOT, 5, 6]
    assert (model.scores(3) == early.scores(3)).all()


@pytest.mark.parametrize("reports", range(1, 8))
def test_cancelling_at_any_stage_does_no_harm(engine, engine_for, reports):
    heard = []
    progress = Progress(lambda *_: heard.append(1) or (len(heard) == reports and progress.cancel()))
    with pytest.raises(CancelledError):
        learn(engine, LABELS, progress=progress)
    assert learn(engine, LABELS).scores(1) == pytest.approx(
        learn(engine_for(TEXTS), LABELS).scores(1), abs=1e-3
    )


def test_a_new_process_recomputes_nothing(engine, shelf, tmp_path, fitted):
    settings = replace(WORDS_ONLY, language="")
    learn(engine, LABELS, settings)
    shelf.replace([*TEXTS, *writings(4, 2, seed=1)])
    before = learn(engine, LABELS, settings)
    engine.save()
    fitted.clear()
    again = Shelf(shelf.all)
    after = learn(Engine(again, tmp_path, tmp_path), LABELS, settings)
    assert (fitted, again.read) == ([], 0)
    assert after.file(after.documents, 3) == before.file(before.documents, 3)


def test_a_few_new_documents_join_the_generation_and_many_start_another(engine, shelf):
    before, new = learn(engine, LABELS), writings(4, 2, seed=1)
    shelf.replace([*TEXTS, *new])
    shelf.read = 0
    after = learn(engine, LABELS)
    assert shelf.read == len(new)
    assert (after.vectors(before.documents) == before.vectors(before.documents)).all()
    assert [each.ranked[0].class_id for each in after.file(after.documents[-8:], 1)] == [1, 2, 3, 4] * 2
    shelf.replace([*TEXTS, *writings(4, 20, seed=1)])
    learn(engine, LABELS)
    assert shelf.read == len(new) + len(shelf.all)


def test_the_cache_of_a_diverged_copy_misleads_nobody(engine, tmp_path):
    learn(engine, LABELS)
    engine.save()
    texts = [*TEXTS[:100], TEXTS[101], TEXTS[100], *TEXTS[102:]]
    swapped = [(document, {1: 2, 2: 1}.get(id_, id_)) for document, id_ in [*examples(4, 20), *DECISIONS]]
    model = learn(Engine(Shelf(texts), tmp_path, tmp_path), labels_of(TAXONOMY, swapped))
    assert [each.ranked[0].class_id for each in model.file(np.array([100, 101]), 1)] == [1, 2]


@pytest.mark.parametrize("name", ["space", "rows", "weights"])
@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-9], lambda old: old[:99] + b"?" + old[100:]]
)
def test_a_damaged_cache_is_rebuilt(engine, shelf, tmp_path, name, damage):
    before = learn(engine, LABELS)
    engine.save()
    (tmp_path / name).write_bytes(damage((tmp_path / name).read_bytes()))
    assert learn(Engine(shelf, tmp_path, tmp_path), LABELS).scores(1) == pytest.approx(
        before.scores(1), abs=1e-3
    )


def test_a_cache_that_cannot_be_written_costs_only_time(shelf, tmp_path):
    (tmp_path / "file").touch()
    engine = Engine(shelf, tmp_path / "file" / "cache", tmp_path / "file")
    assert learn(engine, LABELS).complete
    engine.save()


def test_a_decision_on_a_document_that_is_gone_is_ignored(engine):
    model = learn(engine, labels_of(TAXONOMY, [*DECISIONS, (9999, 1)]))
    assert model.held_out(1).documents.tolist() == LABELS.decided.tolist()
