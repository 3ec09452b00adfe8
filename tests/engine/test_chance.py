from dataclasses import replace
from fractions import Fraction

import pytest

from fnsearch import FnsearchError, choose_space, monte_carlo, negamax, score_spaces, search
from fnsearch.games import SHUT_THE_BOX
from tests.example_games import COIN, DIE


def test_the_sign_is_not_flipped_across_a_roll():
    assert score_spaces(COIN.start, game=COIN) == {0: 1, 1: 2}


def test_outcomes_are_weighted_once():
    result = search(DIE.start, game=DIE)
    assert (result.move, result.score, result.line) == (1, Fraction(7, 2), (1,))


def test_a_roll_is_not_a_ply_and_the_limit_comes_before_it():
    assert score_spaces(DIE.start, game=DIE, max_depth=1) == {0: 2, 1: 0}
    assert score_spaces(COIN.start, game=COIN, max_depth=2) == {0: 1, 1: 2}


def test_float_probabilities_may_be_off_by_rounding():
    game = replace(DIE, chance=lambda board: [(roll, 1 / 6) for roll, _ in DIE.chance(board)])
    assert negamax(DIE.start, game=game) == pytest.approx(3.5)


def test_shut_the_box_is_solved_exactly():
    assert negamax(SHUT_THE_BOX.start, game=SHUT_THE_BOX) == Fraction(466473281, 6530347008)


def test_where_the_dice_move_each_roll_has_a_score():
    board = {"open": [1, 2]}
    assert score_spaces(board, game=SHUT_THE_BOX) == {n: int(n == 3) for n in range(2, 13)}
    assert negamax(board, game=SHUT_THE_BOX) == Fraction(2, 36)


@pytest.mark.parametrize("f", [choose_space, search, monte_carlo])
def test_nobody_chooses_for_the_dice(f):
    with pytest.raises(FnsearchError, match="the dice move"):
        f(SHUT_THE_BOX.start, game=SHUT_THE_BOX)
