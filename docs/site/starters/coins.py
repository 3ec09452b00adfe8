"""Coins in a row. Take one from either end. Whoever has more at the end wins."""

from fnsearch import Game, View


def moves(board):
    # The legal moves. There are none when the game is over.
    coins, _, _ = board
    return ("left", "right")[: len(coins)]


def play(board, end):
    # The whole of the next board: the coins, the first player's lead, and the turn.
    coins, lead, player = board
    taken, rest = (coins[0], coins[1:]) if end == "left" else (coins[-1], coins[:-1])
    return rest, lead + player * taken, -player


def turn(board):
    # 1 for the first player, and -1 for the second.
    _, _, player = board
    return player


def points(board):
    # Of a finished game: the first player's gain, which is the second's loss.
    _, lead, _ = board
    return lead


# How people see it. The search needs none of this.
VIEW = View(
    players=("Ann", "Bo"),
    move=lambda board, end: f"take the {board[0][0 if end == 'left' else -1]} on the {end}",
    grid=lambda board: [[*map(str, board[0]), f"lead: {board[1]}"]],
    cells=lambda board, end: [(0, 0 if end == "left" else len(board[0]) - 1)],
    scale="A score is a lead in coins. The lead on the board is Ann's.",
)
START = (3, 9, 1, 2, 7, 4), 0, 1
GAME = Game(moves=moves, play=play, turn=turn, points=points, start=START, view=VIEW)
