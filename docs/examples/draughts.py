"""English draughts, or checkers.

The 32 dark *squares* are numbered from 1 along the rows. Black starts on 1 to 12, at the top, and
moves first. A *man* goes forward, and on the far row becomes a *king*, which goes both ways. A move
is the squares that a piece stands on, in order. You must capture if you can, and go on jumping
while you can. Whoever cannot move has lost. Forty moves each, by kings and with no capture, draw.
"""

import re
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from fnsearch import BadInputError, Game, View, reduce

Move: TypeAlias = tuple[int, ...]


class Board(NamedTuple):
    #: Square n is at n - 1: "b" or "w" for a man, "B" or "W" for a king, or "." if it is free.
    squares: str
    #: 1 for Black, -1 for White.
    turn: int
    #: The plies since a capture, or a man's move.
    idle: int = 0


FREE = "."
MOST_IDLE = 80
SQUARES = range(1, 33)
START = Board("b" * 12 + FREE * 8 + "w" * 12, turn=1)


def cell(square: int) -> tuple[int, int]:
    """The square's row and column."""
    row, place = divmod(square - 1, 4)
    return row, 2 * place + (row % 2 == 0)


SQUARE_AT = {cell(square): square for square in SQUARES}


def diagonals(piece: str, square: int) -> tuple[tuple[int, int | None], ...]:
    """For each way that the piece can go: the next square, and any square beyond it."""
    row, column = cell(square)
    downs = {"b": (1,), "w": (-1,)}.get(piece, (-1, 1))
    return tuple(
        (near, SQUARE_AT.get((row + 2 * down, column + 2 * across)))
        for down in downs
        for across in (-1, 1)
        if (near := SQUARE_AT.get((row + down, column + across)))
    )


DIAGONALS = {(piece, square): diagonals(piece, square) for piece in "bBwW" for square in SQUARES}


def put(squares: str, square: int, piece: str) -> str:
    return squares[: square - 1] + piece + squares[square:]


def without(squares: str, taken: tuple[int, ...]) -> str:
    return reduce(lambda so_far, square: put(so_far, square, FREE), squares, taken)


def jumps(squares: str, piece: str, path: Move) -> tuple[Move, ...]:
    """Every way to finish a capture that has come along `path`. A new king must wait a turn."""
    theirs = "wW" if piece in "bB" else "bB"
    return tuple(
        move
        for near, far in DIAGONALS[piece, path[-1]]
        if far and squares[near - 1] in theirs and squares[far - 1] == FREE
        for move in jumps(without(squares, (path[0], near)), piece, (*path, far)) or ((*path, far),)
    )


def possible_moves(board: Board) -> tuple[Move, ...]:
    """The captures, if there are any, and otherwise the steps."""
    squares, mine = board.squares, "bB" if board.turn == 1 else "wW"
    pieces = tuple((piece, square) for square, piece in enumerate(squares, 1) if piece in mine)
    captures = tuple(move for piece, square in pieces for move in jumps(squares, piece, (square,)))
    return captures or tuple(
        (square, near)
        for piece, square in pieces
        for near, _ in DIAGONALS[piece, square]
        if squares[near - 1] == FREE
    )


def moves(board: Board) -> tuple[Move, ...]:
    return possible_moves(board) if board.idle < MOST_IDLE else ()


def is_capture(move: Move) -> bool:
    """A step changes a square's number by 3 to 5, and a jump by 7 or 9."""
    return abs(move[1] - move[0]) > 5


def captured(move: Move) -> tuple[int, ...]:
    """The squares that are jumped over."""
    hops = pairwise(map(cell, move)) if is_capture(move) else ()
    return tuple(SQUARE_AT[(r1 + r2) // 2, (c1 + c2) // 2] for (r1, c1), (r2, c2) in hops)


def play(board: Board, move: Move) -> Board:
    piece, end, taken = board.squares[move[0] - 1], move[-1], captured(move)
    is_crowned = end > 28 if piece == "b" else end < 5
    cleared = without(board.squares, (move[0], *taken))
    idle = board.idle + 1 if piece.isupper() and not taken else 0
    return Board(put(cleared, end, piece.upper() if is_crowned else piece), -board.turn, idle)


def turn(board: Board) -> int:
    return board.turn


def winner(board: Board) -> int:
    """If the player could still move, the game ended by going idle."""
    return 0 if possible_moves(board) else -board.turn


def prepare(given: object) -> Board:
    """A board from its parts, as the command line gives them: ["bbbb...wwww" 1]."""
    if isinstance(given, tuple | list) and len(given) in (2, 3):
        squares, side, idle = given[0], given[1], given[2] if len(given) == 3 else 0
        are_pieces = isinstance(squares, str) and re.fullmatch("[bBwW.]{32}", squares)
        if are_pieces and side in (1, -1) and idle in range(MOST_IDLE + 1):
            return Board(squares, side, idle)
    raise BadInputError(
        f"{given!r} is no draughts board: give 32 of b, B, w, W and '.', and then 1 or -1 to move"
    )


def in_words(board: Board, move: Move) -> str:
    """As players write it: 11-15 for a step, and 15x22 for a capture."""
    return ("x" if is_capture(move) else "-").join(map(str, move))


def grid(board: Board) -> tuple[tuple[str, ...], ...]:
    """The pieces, with the numbers of each row's squares beside it."""

    def on(row: int, column: int) -> str:
        square = SQUARE_AT.get((row, column))
        return board.squares[square - 1] if square else ""

    rows = (tuple(on(row, column) for column in range(8)) for row in range(8))
    return tuple((*row, f"{4 * n + 1}-{4 * n + 4}") for n, row in enumerate(rows))


def cells(board: Board, move: Move) -> tuple[tuple[int, int], ...]:
    return tuple(map(cell, move))


DRAUGHTS: Game[Board, Move] = Game(
    moves=moves,
    play=play,
    turn=turn,
    winner=winner,
    start=START,
    prepare=prepare,
    view=View(players=("Black", "White"), move=in_words, grid=grid, cells=cells),
)
