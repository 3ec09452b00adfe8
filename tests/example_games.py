"""Games written as a user would write them, with no hints."""

from fnsearch import Game


def in_a_row(width, height, k):
    """Any `k` in a row wins. A board is a tuple of 1, -1 and 0."""
    lines = [
        [(row + n * down) * width + column + n * across for n in range(k)]
        for row in range(height)
        for column in range(width)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + (k - 1) * down < height and 0 <= column + (k - 1) * across < width
    ]

    def winner(board):
        for line in lines:
            owner = board[line[0]]
            if owner and all(board[cell] == owner for cell in line):
                return owner
        return 0

    def moves(board):
        return () if winner(board) else tuple(cell for cell, x in enumerate(board) if not x)

    def turn(board):
        return -1 if sum(board) else 1

    def play(board, cell):
        return (*board[:cell], turn(board), *board[cell + 1 :])

    return Game(moves=moves, play=play, turn=turn, winner=winner, start=(0,) * (width * height))


def sticks(count, most=3):
    """Take up to `most` sticks; the last one wins. With `most=1`, one line of `count` plies."""
    return Game(
        moves=lambda board: tuple(range(1, min(most, board[0]) + 1)),
        play=lambda board, taken: (board[0] - taken, -board[1]),
        turn=lambda board: board[1],
        winner=lambda board: -board[1],
        start=(count, 1),
    )


def ring(size):
    """A piece steps either way round a ring, for ever."""
    return Game(
        moves=lambda board: (1, -1),
        play=lambda board, step: ((board[0] + step) % size, -board[1]),
        turn=lambda board: board[1],
        winner=lambda board: 0,
        start=(0, 1),
    )
