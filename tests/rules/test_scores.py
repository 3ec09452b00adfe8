from fractions import Fraction
from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fnsearch import FnsearchError, describe, squash
from fnsearch.games import KALAH, NIM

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


@pytest.mark.parametrize(
    ("score", "options", "words"),
    [
        (500, {"game": KALAH}, "scores +500"),
        (0, {"game": KALAH}, "scores 0"),
        (-4, {"game": KALAH, "proved": False}, "scores -4 by estimate"),
        (0, {"game": NIM}, "draws"),
        (0, {"proved": False}, "scores 0 by estimate"),
        (Fraction(1, 2), {"game": NIM, "proved": False}, "scores +1/2 by estimate"),
        (500, {"game": NIM, "proved": False}, "wins in 2 plies"),
    ],
)
def test_points_are_no_win_and_a_guess_is_no_draw(score, options, words):
    assert describe(score, **options) == words


def test_a_float_is_rounded():
    assert describe(0.44933920704845814, proved=False) == "scores +0.4493 by estimate"
