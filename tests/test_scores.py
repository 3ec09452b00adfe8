from fractions import Fraction
from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fnsearch import FnsearchError, describe, squash

NUMBERS = st.integers() | st.floats(allow_nan=False) | st.fractions()


@given(NUMBERS, NUMBERS)
def test_squash_keeps_order_strictly_inside_one(a, b):
    assert -1 < squash(min(a, b)) <= squash(max(a, b)) < 1


@given(st.integers() | st.sampled_from([2**20 - 1, 10**400]))
def test_squash_tells_whole_numbers_apart(n):
    assert squash(n) < squash(n + 1)


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (Fraction(1000), "wins in 1 ply"),
        (-500, "loses in 2 plies"),
        (200.0, "wins in 5 plies"),
        (Fraction(1000, 4999), "wins in 4999 plies"),
        (0, "draws"),
        (0.5, "scores +0.5"),
        (-7, "scores -7"),
    ],
)
def test_scores_in_words(score, words):
    assert describe(score) == words


@pytest.mark.parametrize(("f", "bad"), [(describe, inf), (describe, "1"), (squash, nan)])
def test_what_is_not_a_number_is_refused(f, bad):
    with pytest.raises(FnsearchError, match="number"):
        f(bad)
