"""Mu Torere, a Māori game. A board is eight points in a ring and then the centre, and the turn."""

from fnsearch import Game

CENTRE = 8


def moves(board):
    """The points of the pieces that can step to the free point."""
    points, player = board
    mine, theirs = ("X", "O") if player == 1 else ("O", "X")
    free = points.index(".")

    def can_step(point):
        neighbours = ((point - 1) % 8, (point + 1) % 8)
        if free == CENTRE:  # only from beside an opponent
            return any(points[each] == theirs for each in neighbours)
        return point == CENTRE or free in neighbours

    return tuple(point for point in range(9) if points[point] == mine and can_step(point))


def play(board, point):
    points, player = board
    stepped = points.replace(".", points[point])
    return stepped[:point] + "." + stepped[point + 1 :], -player


def turn(board):
    return board[1]


def winner(board):
    """A player with no move has lost."""
    return -turn(board)


MU_TORERE = Game(moves=moves, play=play, turn=turn, winner=winner, start=("XXXXOOOO.", 1))
