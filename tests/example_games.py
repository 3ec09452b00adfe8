"""Games written as a user would write them, with no hints."""

from fractions import Fraction

from fnsearch import Game


def lines_of(width, height, k):
    return [
        [(row + n * down) * width + column + n * across for n in range(k)]
        for row in range(height)
        for column in range(width)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + (k - 1) * down < height and 0 <= column + (k - 1) * across < width
    ]


def in_a_row(width, height, k):
    """Any `k` in a row wins. A board is a tuple of 1, -1 and 0."""
    lines = lines_of(width, height, k)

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


def labelled(start):
    """A board is its points, or ("max" | "min" | "dice", *children); the dice are fair."""

    def moves(board):
        return tuple(range(len(board) - 1)) if isinstance(board, tuple) else ()

    def chance(board):
        rolls = moves(board) if isinstance(board, tuple) and board[0] == "dice" else ()
        return tuple((roll, Fraction(1, len(rolls))) for roll in rolls)

    return Game(
        moves=moves,
        play=lambda board, move: board[move + 1],
        turn=lambda board: 1 if not isinstance(board, tuple) or board[0] == "max" else -1,
        points=lambda board: board,
        chance=chance,
        start=start,
    )


COIN = labelled(("max", 1, ("dice", ("min", 4, 6), ("min", 0, 2))))
DIE = labelled(("max", 2, ("dice", 1, 2, 3, 4, 5, 6)))

HOSTILE = ("</script><b>x</b>", "[bold]a&b[/bold]", "\x1b[2J\x00\r", "日本語 שלום", '"]]>\ud800')

#: One move, by any of those names. The board is the move that was made.
NAMES = Game(
    moves=lambda board: () if board else HOSTILE,
    play=lambda board, move: move,
    turn=lambda board: 1,
    points=len,
    start="",
    show=lambda board: board,
)
