from functools import reduce
from itertools import product
from operator import xor

import pytest
from hypothesis import given

from fnsearch import FnsearchError, negamax, score_spaces
from fnsearch.games import KALAH, NIM, REVERSI, SHUT_THE_BOX
from fnsearch.laws import boards


def test_nim_is_won_exactly_when_the_nim_sum_is_not_zero():
    for heaps in product(range(5), repeat=3):
        assert (negamax({"heaps": heaps}, game=NIM) > 0) == (reduce(xor, heaps) != 0)


@pytest.mark.parametrize(("seeds", "scores"), [(1, (0, -4, 0)), (2, (-8, 4, 0))])
def test_kalah_with_its_extra_turns(seeds, scores):
    assert score_spaces({"pits": 3, "seeds": seeds}, game=KALAH) == dict(enumerate(scores))


def test_kalah_sows_right_round_past_the_other_store_and_captures():
    board = KALAH.play(KALAH.prepare({"first": [5, 0, 0], "second": [1, 1, 0]}), 0)
    assert board == {"first": (0, 1, 4), "second": (2, 0, 0), "turn": -1}


@given(boards(KALAH))
def test_kalah_loses_no_seeds(board):
    assert sum(board["first"] + board["second"]) == 48


def test_a_pass_is_not_the_end_of_reversi():
    assert score_spaces({"size": 4, "board": [1, 2, 11, 0]}, game=REVERSI) == {"pass": -8}


def test_reversi_has_the_known_numbers_of_openings():
    level, counts = [REVERSI.start], []
    for _ in range(5):
        level = [REVERSI.play(board, move) for board in level for move in REVERSI.moves(board)]
        counts.append(len(level))
    assert counts == [4, 12, 56, 244, 1396]


@pytest.mark.parametrize(
    ("game", "board", "words"),
    [
        (NIM, {"heaps": [3, -1]}, "heaps is -1"),
        (NIM, {"heaps": []}, "0 heaps"),
        (NIM, {"heaps": [1], "turn": 0}, "turn is 0"),
        (KALAH, {"pits": 0, "seeds": 1}, "pits is 0"),
        (KALAH, {"pits": 3, "seeds": 1, "board": [3]}, "3 is not a legal move"),
        (KALAH, {"first": [1, 0], "second": [1, 1, 0]}, "same number of pits"),
        (REVERSI, {"size": 9}, "from 4 to 8"),
        (REVERSI, {"size": 4, "board": [0]}, r"legal moves are \(1, 4, 11, 14\)"),
        (REVERSI, {"cells": "X" * 7 + "?" + "O" * 8}, "give an X, an O or a"),
        (SHUT_THE_BOX, {"open": [1, 1]}, "each tile once"),
        (SHUT_THE_BOX, {"open": [1], "roll": 13}, "roll is 13"),
    ],
)
def test_bad_boards(game, board, words):
    with pytest.raises(FnsearchError, match=words):
        negamax(board, game=game)
