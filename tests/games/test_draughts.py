import pytest

from docs.examples.draughts import DRAUGHTS, START, Board, in_words, moves, play, winner
from fnsearch import BadInputError
from fnsearch.laws import check_game

PUBLISHED = (7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680)  # OEIS A133046


def perft(board, depth):
    legal = moves(board)
    return len(legal) if depth == 1 else sum(perft(play(board, move), depth - 1) for move in legal)


def position(turn=1, idle=0, **pieces):
    at = {square: piece for piece in pieces for square in pieces[piece]}
    return Board("".join(at.get(square, ".") for square in range(1, 33)), turn, idle)


def written(board):
    return [in_words(board, move) for move in moves(board)]


@pytest.mark.parametrize("depth", [*range(1, 7), pytest.param(9, marks=pytest.mark.slow)])
def test_perft(depth):
    assert perft(START, depth) == PUBLISHED[depth - 1]


def test_any_capture_may_be_chosen_but_one_must_be_and_be_finished():
    assert written(position(b=[1, 4], w=[6, 8, 23, 14])) == ["1x10x17", "4x11"]


def test_a_man_that_is_crowned_stops():
    board = position(b=[22], w=[26, 27])
    assert written(board) == ["22x31"]
    assert play(board, (22, 31)) == position(-1, B=[31], w=[27])


def test_a_king_may_come_full_circle():
    board = position(B=[10], w=[14, 15, 22, 23])
    assert written(board) == ["10x17x26x19x10", "10x19x26x17x10"]
    assert play(board, moves(board)[0]) == position(-1, B=[10])


def test_shuffling_ends_in_a_draw_and_being_stuck_in_a_loss():
    shuffled = play(position(idle=79, B=[1], W=[32]), (1, 5))
    assert (moves(shuffled), winner(shuffled)) == ((), 0)
    assert play(position(idle=79, b=[1], W=[32]), (1, 5)).idle == 0
    stuck = position(b=[28], w=[32])
    assert (moves(stuck), winner(stuck)) == ((), -1)


def test_a_bad_board_is_refused():
    assert DRAUGHTS.prepare([START.squares, 1]) == START
    for bad in ("bbb", ["b" * 31, 1], ["x" * 32, 1], [START.squares, 0], [START.squares, 1, -1]):
        with pytest.raises(BadInputError, match="give 32 of"):
            DRAUGHTS.prepare(bad)


@pytest.mark.slow
def test_the_rules_and_the_view_keep_the_laws():
    assert check_game(DRAUGHTS).warnings == ()
