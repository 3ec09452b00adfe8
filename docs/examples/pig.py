"""Pig. Roll as often as you dare, and hold to bank what you rolled. A 1 loses it, and the turn."""

from fractions import Fraction

from fnsearch import Game

FACES = (1, 2, 3, 4, 5, 6)
FAIR = tuple((face, Fraction(1, 6)) for face in FACES)


def pig(goal):
    """A board is the mover's bank, the other's, the stake, the turn, and whether the die is up."""

    def moves(board):
        mine, _, stake, _, rolling = board
        if mine + stake >= goal:
            return ()
        return FACES if rolling else ("hold", "roll")

    def play(board, move):
        mine, theirs, stake, turn, _ = board
        if move == "roll":
            return mine, theirs, stake, turn, True
        if move in ("hold", 1):
            return theirs, mine + (stake if move == "hold" else 0), 0, -turn, False
        return mine, theirs, stake + move, turn, False

    return Game(
        moves=moves,
        play=play,
        turn=lambda board: board[3],
        points=lambda board: 1 if board[3] == 1 else 0,  # so a score is the first player's chance
        chance=lambda board: FAIR if board[4] else (),
        start=(0, 0, 0, 1, False),
    )


PIG = pig(10)
