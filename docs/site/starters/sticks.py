"""Sticks. Take one to three. Whoever takes the last one wins."""

from fnsearch import Game, View


def moves(board):
    # The legal moves. There are none when the game is over.
    sticks, _ = board
    return tuple(range(1, min(3, sticks) + 1))


def play(board, taken):
    # The whole of the next board. The old one is left alone.
    sticks, player = board
    return sticks - taken, -player


def turn(board):
    # 1 for the first player, and -1 for the second.
    _, player = board
    return player


def winner(board):
    # Of a finished game: 1 or -1 for who won, or 0 for a draw.
    return -turn(board)


# How people see it. The search needs none of this.
VIEW = View(
    move=lambda board, taken: f"take {taken}",
    grid=lambda board: [["|"] * board[0] or ["."]],
    cells=lambda board, taken: [(0, board[0] - taken)],
)
GAME = Game(moves=moves, play=play, turn=turn, winner=winner, start=(10, 1), view=VIEW)
