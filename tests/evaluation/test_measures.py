import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from taxonomist import Curve, RefusedError, Table

counts = st.integers(1, 300)


@given(counts, counts, counts, counts, st.sampled_from([0.5, 1, 2]))
def test_measures_and_intervals_agree_with_scipy_and_scikit_learn(tp, fp, fn, tn, weight):
    found = Table(tp, fp, fn, tn).estimates(weight)
    truth, said = (np.repeat(each, [tp, fp, fn, tn]) for each in ([1, 0, 1, 0], [1, 1, 0, 0]))
    assert found.f.value == pytest.approx(metrics.fbeta_score(truth, said, beta=weight))
    assert 1 - found.error.value == pytest.approx(metrics.accuracy_score(truth, said))
    for estimate, whole in ((found.precision, tp + fp), (found.recall, tp + fn)):
        wilson = binomtest(tp, whole).proportion_ci(method="wilson")
        assert (estimate.low, estimate.high) == pytest.approx(wilson, abs=1e-4)


@pytest.mark.parametrize("shares", [(0.1, 0.02, 0.05, 0.83), (0.3, 0.01, 0.01, 0.68), (0.02, 0.1, 0.1, 0.78)])
def test_the_interval_of_f_holds_the_truth(shares):
    truth = 5 * shares[0] / (5 * shares[0] + shares[1] + 4 * shares[2])
    found = [Table(*each).estimates(2).f for each in np.random.default_rng(0).multinomial(200, shares, 1000)]
    assert 0.92 < np.mean([each.low <= truth <= each.high for each in found]) < 0.99


@pytest.mark.parametrize("weight", [0, -1, float("nan"), float("inf")])
def test_a_senseless_weight_is_refused(weight):
    with pytest.raises(RefusedError):
        Table(1, 1, 1, 1).estimates(weight)


def curve_of(scores, belongs):
    order = np.argsort(-np.array(scores), kind="stable")
    scores, count = np.array(scores, np.float32)[order], len(order)
    return Curve(order, scores, np.array(belongs)[order], scores >= 0.5, np.arange(count) % 5, 0.5)


@given(st.lists(st.tuples(st.integers(1, 20), st.booleans()), min_size=1), st.sampled_from([0.5, 0.9, 1]))
def test_a_goal_is_met_at_the_least_cost(documents, least):
    curve = curve_of(
        [score / 20 for score, _ in documents] + [0.05, 0.5], [b for _, b in documents] + [False, True]
    )
    tables = [curve.table_at(each) for each in curve.scores]
    at = curve.table_at(curve.cutoff_for("recall", least))
    assert at.recall >= least
    assert at.false_positives == min(each.false_positives for each in tables if each.recall >= least)
    precise = [t for t in tables if t.precision >= least and t.true_positives + t.false_positives >= 5]
    if cutoff := curve.cutoff_for("precision", least):
        assert curve.table_at(cutoff).precision >= least
        assert curve.table_at(cutoff).recall == max(each.recall for each in precise)


def test_a_goal_met_by_luck_is_not_promised():
    random = np.random.default_rng(0)
    curves = [curve_of(random.random(100), random.random(100) < 0.5) for _ in range(100)]
    lucky = [each for each in curves if each.cutoff_for("precision", 0.7)]
    assert sum((each.table_for("precision", 0.7) for each in lucky), Table()).precision < 0.66
