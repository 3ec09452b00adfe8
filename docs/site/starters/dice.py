"""Nearest to ten. Each in turn rolls a die as often as they dare. Past ten, you have nothing."""

from fractions import Fraction

from fnsearch import Game, View

FACES = (1, 2, 3, 4, 5, 6)


def moves(board):
    # A player's choices; or while the die is in the air, its faces.
    finished, _, is_rolling = board
    return () if len(finished) == 2 else FACES if is_rolling else ("stop", "roll")


def chance(board):
    # Where the die moves, each face with its probability. Elsewhere, nothing.
    _, _, is_rolling = board
    return [(face, Fraction(1, 6)) for face in FACES] if is_rolling else []


def play(board, move):
    # The next board: the totals that are finished, the one under way, and whether the die is up.
    finished, total, _ = board
    if move == "roll":
        return finished, total, True
    if move == "stop":
        return (*finished, total), 0, False
    return (finished, total + move, False) if total + move <= 10 else ((*finished, 0), 0, False)


def turn(board):
    # 1 for the first player, and -1 for the second. It stays theirs while they roll.
    finished, _, _ = board
    return -1 if finished else 1


def points(board):
    # Of a finished game. Dice need points, which can be averaged, and not a winner.
    (first, second), _, _ = board
    return (first > second) - (first < second)


def rows(board):
    # A row for each player who has started.
    finished, total, _ = board
    return [[name, str(n)] for name, n in zip(("Ann", "Bo"), (*finished, total), strict=False)]


# How people see it. The search needs none of this.
VIEW = View(
    players=("Ann", "Bo"),
    move=lambda board, move: f"roll {move}" if move in FACES else move,
    grid=rows,
    scale="A score is the chance of winning, less the chance of losing.",
)
START = (), 0, False
GAME = Game(moves=moves, chance=chance, play=play, turn=turn, points=points, start=START, view=VIEW)
