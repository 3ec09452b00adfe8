import copy
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyrsistent import PMap, freeze

from fnsearch import FnsearchError, choose_space, negamax, score_spaces, search
from fnsearch.games import TIC_TAC_TOE
from fnsearch.games.tic_tac_toe import RULES, cells
from fnsearch.laws import boards
from tests import oracle
from tests.recorded import THOROUGH, positions, some_of


def after(*spaces, size=3):
    return {"size": size, "board": list(spaces)}


@pytest.mark.parametrize(("name", "count"), [("post-3x3", 4520), ("grid-4x4", 200)])
def test_every_recorded_choice_and_score(name, count):
    recorded = positions(name)
    assert len(recorded) == count
    for board, choice, scores in some_of(recorded):
        assert score_spaces(board) == scores, board
        assert (choose_space(board), negamax(board)) == (choice, max(scores.values())), board


@pytest.mark.parametrize("side", [1, -1])
def test_it_never_loses_whatever_the_opponent_does(side):
    def results(board):
        if not RULES.moves(board):
            return {side * RULES.winner(board)}
        moves = [choose_space(board)] if RULES.turn(board) == side else RULES.moves(board)
        return set().union(*(results(RULES.play(board, move)) for move in moves))

    assert results(RULES.start) == {0, 1}


@pytest.mark.parametrize(
    ("spaces", "best", "score"),
    [
        ((4, 2, 7), {1}, 0),
        ((1,), {0, 2, 4, 7}, 0),
        ((0, 4, 8), {1, 3, 5, 7}, 0),
        ((0, 1, 3, 2), {6}, 1000),
        ((8, 7, 4), {0}, -250),
        ((0, 3, 1, 4, 8), {5}, 1000),
        ((0, 1, 3, 2, 5, 4, 7, 8), {6}, 1000),
    ],
)
def test_positions_that_catch_common_faults(spaces, best, score):
    scores = score_spaces(after(*spaces))
    assert {space for space in scores if scores[space] == score} == best
    assert choose_space(after(*spaces)) == max(best)


@given(boards(), st.booleans(), st.integers(0, 3))
def test_scores_follow_a_board_through_the_eight_symmetries(board, mirrored, turns):
    def moved(space):
        row, column = divmod(space, 3)[:: -1 if mirrored else 1]
        for _ in range(turns):
            row, column = column, 2 - row
        return 3 * row + column

    image = RULES.prepare(after(*map(moved, board["board"])))
    assert score_spaces(image) == {moved(s): score for s, score in score_spaces(board).items()}
    assert TIC_TAC_TOE.key(image) == TIC_TAC_TOE.key(board)


@settings(max_examples=60 if THOROUGH else 15)
@given(boards(start=after(size=4)) | boards(), st.integers(1, 3))
def test_a_depth_limit_hides_what_the_hints_could_prove(board, depth):
    assert score_spaces(board, max_depth=depth) == oracle.scores(RULES, board, depth)


@settings(max_examples=30)
@given(boards(start=after(*range(10), 12, 10, 13, 15, 18, size=5), unfinished=True))
def test_the_hints_change_no_answer_on_a_larger_board(board):
    assert score_spaces(board) == score_spaces(board, game=replace(RULES, key=cells))


@pytest.mark.parametrize("size", [3, 4, 5, 6, 7, 8])
def test_an_empty_board_is_a_draw_in_few_nodes(size):
    result = search(after(size=size))
    assert (result.move, result.score, len(result.line)) == (size**2 - 1, 0, size**2)
    assert result.nodes < 1000


def test_the_smallest_and_largest_sizes():
    assert (negamax(after(size=1)), negamax(after(size=2))) == (1000, Fraction(1000, 3))
    assert choose_space(after(size=32)) == 1023


def test_finished_boards():
    won, tied = after(0, 3, 1, 4, 2), after(0, 1, 2, 4, 3, 5, 7, 6, 8)
    assert (negamax(won), negamax(tied), score_spaces(won)) == (-1000, 0, {})
    with pytest.raises(FnsearchError, match="game is over"):
        choose_space(won)


def test_an_estimate_is_for_the_first_player_and_need_not_be_symmetric():
    def owning(space):
        worth = {"X": Fraction(1, 2), "O": Fraction(-1, 2), ".": 0}
        return replace(TIC_TAC_TOE, estimate=lambda board: worth[cells(board)[space]])

    assert score_spaces(after(0), game=owning(4), max_depth=1) == {
        space: Fraction(1, 2) * (space == 4) for space in range(1, 9)
    }
    lopsided = owning(1)
    expected = oracle.scores(lopsided, RULES.start, 3)
    assert score_spaces(after(), game=lopsided, max_depth=3) == expected


def test_the_hints_lapse_when_a_rule_is_replaced():
    misere = replace(TIC_TAC_TOE, winner=lambda board: -RULES.winner(board))
    board = RULES.prepare(after(0, 3, 1, 4))
    assert score_spaces(board, game=misere) == oracle.scores(misere, board)


@given(boards(unfinished=True))
def test_no_argument_is_changed_and_other_keys_are_dropped(board):
    plain = {**after(*board["board"]), "uuid": ["a1"]}
    before = copy.deepcopy(plain)
    assert choose_space(plain) == choose_space(freeze(plain)) == choose_space(board)
    assert plain == before
    assert isinstance(RULES.prepare(plain), PMap)
    assert RULES.prepare(plain) == board


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (after(4, 4), "space 4 is played twice"),
        (after(9), "space 9 is off a 3×3 board: spaces run from 0 to 8"),
        (after(-1), "space -1 is off"),
        (after(4.0), "4.0 is not a space"),
        (after(True), "True is not a space"),
        (after("4"), "'4' is not a space"),
        (after(*"X...O...."), "not the markers"),
        (after(0, 3, 1, 4, 2, 5), "space 5 is played after the game was won"),
        (after(size=0), "size is 0"),
        (after(size=33), "size is 33: give a whole number from 1 to 32"),
        ({"size": 3, "board": {4}}, "give a list"),
        ({"size": 3, "board": "4"}, "give a list"),
        ({"size": 3}, "no 'board'"),
        ({"board": []}, "no 'size'"),
        (None, "None is not a board"),
        ([4], r"\[4\] is not a board"),
    ],
)
def test_bad_boards(board, words):
    with pytest.raises(FnsearchError, match=words) as caught:
        choose_space(board)
    assert isinstance(caught.value, ValueError)
