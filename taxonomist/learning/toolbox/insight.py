"""Shows what a class's classifier has learnt: its telling terms, its tree, and which texts are alike."""

import numpy as np

from taxonomist.core.arrays import Floats, Ints, among, distinct, ints
from taxonomist.core.telling import Branch, TellingTerm
from taxonomist.features import lexicon
from taxonomist.features.source import pages
from taxonomist.learning.model import Model
from taxonomist.learning.toolbox.decision_tree import Trees
from taxonomist.learning.toolbox.panel import Panel

_SAMPLE = 5000
_PAGE = 20_000
_NEGLIGIBLE = 1e-5
_BY_TERMS = 0.7
_TEXTS_A_TERM = 5
_TEXTS_A_QUESTION = 300


def telling_terms(model: Model, class_id: int, count: int) -> list[TellingTerm]:
    """By a term's mean part in the margins on the side that it speaks for. Those in favour come first."""
    learnt = model.learnt
    fork, place = learnt.tree.above[class_id]
    group, features = learnt.groups.get(fork.node), learnt.features
    if group is None:
        return []
    lanes = [place] if place < len(fork.lanes) else np.flatnonzero(fork.beneath[place - len(fork.lanes)])
    weights = np.zeros(len(features.space.vocabulary), np.float32)
    dense = np.zeros(features.rows.smoothed.shape[1], np.float32)
    for lane in lanes:
        terms, own, own_dense = group.classifier.weights(int(lane))
        weights[terms] += own
        dense[: len(own_dense)] += own_dense
    banned = lexicon.columns_of(features.space, model.labels.taxonomy[class_id].tuning.banned)
    readable = lexicon.readable(features.space) & ~among(np.arange(len(weights)), banned)
    signs = model.labels.standings(group.documents, class_id).signs
    strengths: dict[int, float] = {}
    spellings: dict[int, list[str]] = {}
    for side in (1, -1):
        documents = group.documents[signs == side]
        documents = documents[:: len(documents) // _SAMPLE + 1]
        texts = features.rows.terms.take(features.rows_of(documents))
        entries = weights[texts.columns] * texts.values + features.space.mixer.term_parts(texts, dense)
        parts = side * readable * np.bincount(texts.columns, entries, len(weights)) / max(1, len(documents))
        best = np.argsort(-parts, kind="stable")[:count]
        best = best[parts[best] > _NEGLIGIBLE]
        strengths |= dict(zip(best.tolist(), (side * parts[best]).tolist(), strict=True))
        spellings |= _spell(model, best, documents, _TEXTS_A_TERM)
    strongest = max(map(abs, strengths.values()), default=1)
    return [
        TellingTerm(spellings[each][0], value / strongest)
        for each, value in strengths.items()
        if each in spellings
    ]


def decision_tree(model: Model, class_id: int) -> Branch | None:
    """None unless the class has learnt one."""
    fork, lane = model.learnt.tree.above[class_id]
    group = model.learnt.groups.get(fork.node)
    if not (group and isinstance(group.classifier, Panel) and lane < len(fork.lanes)):
        return None
    found = group.classifier.part_of(lane)
    if not found:
        return None
    run, place = found[0].run, found[1]
    if not isinstance(run.fitted, Trees) or place not in run.taught:
        return None
    tree = run.fitted.by_lane[int(np.searchsorted(run.taught, place))]
    spellings = _spell(
        model, distinct(run.terms[tree.terms[tree.terms >= 0]]), model.documents, _TEXTS_A_QUESTION
    )

    def branch(node: int) -> Branch:
        counts = int(tree.members[node]), int(tree.documents[node])
        forms = spellings.get(int(run.terms[tree.terms[node]])) if tree.terms[node] >= 0 else None
        if not forms:
            return Branch(*counts)
        return Branch(*counts, tuple(forms), branch(tree.present[node]), branch(tree.absent[node]))

    return branch(0)


def likeness_to(model: Model, document: int, others: Ints) -> Floats:
    """Up to 1. Topics alone would blur what is particular to a text, so shared terms count most."""
    features = model.learnt.features
    rows, width = features.rows, len(features.space.vocabulary)
    topics = rows.dense if rows.dense.size else rows.smoothed
    own = model.rows_of(ints([document]))
    terms = rows.terms.take(own).matrix(width).toarray()[0]
    parts = [
        _BY_TERMS * (rows.terms.take(page).matrix(width) @ terms)
        + (1 - _BY_TERMS) * (topics[page] @ topics[own[0]])
        for page in np.array_split(features.rows_of(others), len(others) // _PAGE + 1)
    ]
    return np.concatenate(parts)


def _spell(model: Model, columns: Ints, documents: Ints, each: int) -> dict[int, list[str]]:
    """Reads at most `each` of the documents for each column."""
    features = model.learnt.features
    having = features.rows.terms.matrix(len(features.space.vocabulary))[:, columns][
        features.rows_of(documents)
    ].tocsc()
    rows = (
        having.indices[start:end][:each] for start, end in zip(having.indptr, having.indptr[1:], strict=False)
    )
    read = documents[distinct(np.concatenate([ints(), *rows]))]
    return lexicon.spellings_of(features.space, columns, pages(model.source, read))
