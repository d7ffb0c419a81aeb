import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomist.core.arrays import ints
from taxonomist.core.decisions import Decisions
from taxonomist.core.errors import RefusedError
from taxonomist.formats.writing import split_for_testing


def test_each_class_gives_its_share():
    classes = np.repeat([1, 2, 3, 4], [500, 50, 10, 1])
    documents = np.arange(len(classes) + 100)
    fingerprints = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, len(documents))
    testing = split_for_testing(documents, fingerprints, Decisions.make(documents[:-100], classes), 0.2)
    assert np.bincount(classes, testing[:-100]).tolist() == [0, 100, 10, 2, 0]
    assert testing[-100:].sum() == 20


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.sets(st.integers(1, 4), max_size=2)), max_size=30),
    st.floats(0.05, 0.95),
    st.randoms(),
)
def test_duplicates_stay_together_every_class_trains_and_order_is_nothing(rows, share, random):
    documents, fingerprints = np.arange(len(rows)), ints([row[0] for row in rows])
    pairs = [(number, each) for number, row in enumerate(rows) for each in row[1]]
    decisions = Decisions.make([pair[0] for pair in pairs], [pair[1] for pair in pairs])
    testing = split_for_testing(documents, fingerprints, decisions, share)
    assert not set(fingerprints[testing]) & set(fingerprints[~testing])
    assert {each for number, each in pairs if not testing[number]} == {each for _, each in pairs}
    order = ints(random.sample(range(len(rows)), len(rows)))
    assert (split_for_testing(order, fingerprints[order], decisions, share) == testing[order]).all()


@pytest.mark.parametrize("share", [0, 1, 20, float("nan")])
def test_a_share_is_a_fraction(share):
    with pytest.raises(RefusedError, match="share"):
        split_for_testing(ints([1]), ints([1]), Decisions.make(), share)
