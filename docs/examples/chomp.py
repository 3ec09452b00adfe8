"""Chomp. A bite takes a square, and all below and to its right. The top left square is poison."""

from fnsearch import Game


def moves(board):
    rows, _ = board
    return tuple((row, column) for row, length in enumerate(rows) for column in range(length))


def play(board, bite):
    (rows, player), (row, column) = board, bite
    return rows[:row] + tuple(min(length, column) for length in rows[row:]), -player


def turn(board):
    return board[1]


CHOMP = Game(moves=moves, play=play, turn=turn, winner=turn, start=((4, 4, 4), 1))
