"""A tiny game for three. Player 0 picks a row, and then player 1 or player 2 picks the points."""

from fnsearch import Game

POINTS = (
    ((5, 4, 0), (0, 3, 6)),  # player 1 picks from this row
    ((2, 2, 5), (3, 3, 3)),  # and player 2 from this
)


def moves(board):
    """A board is the moves made so far."""
    return (0, 1) if len(board) < 2 else ()


def play(board, move):
    return (*board, move)


def turn(board):
    return 1 + board[0] if board else 0


def points(board):
    row, column = board
    return POINTS[row][column]


THREE = Game(players=3, moves=moves, play=play, turn=turn, points=points, start=())
