"""A little of each stress run."""

import sys

import pytest

from tests.stress import limits
from tests.stress.random_actions import RestlessUser

QUICK = ("huge records", "nested triples", "nested path", "nested search", "long rule", "many rules")


def test_random_actions_raise_nothing(user, tmp_path):
    restless = RestlessUser(user, tmp_path, seed=3)
    restless.run(100)
    assert not restless.faults and len(restless.used) > 5


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize(
    "case", [c for c in limits.CASES if c[0].startswith(QUICK)], ids=lambda case: case[0]
)
def test_past_a_limit_the_refusal_is_clear(tmp_path, case):
    right, refusal, *_ = limits.attempt(tmp_path, *case)
    assert right, refusal
