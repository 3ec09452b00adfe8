"""A view's functions with their answers checked, so that a slip gets an error that names its field.

Whatever they give comes back as text on one line, which no terminal will act on.
"""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from fnsearch.errors import BadInputError, InRule, is_whole
from fnsearch.rules.referee import Rules, fault
from fnsearch.rules.typevars import B, M
from fnsearch.rules.view import Cell, Rows, bad_field
from fnsearch.text import label, one_line, quoted, spelled, table

LONGEST_SIDE = 500  # cells
ROWS = f"return 1 to {LONGEST_SIDE} rows, each of 1 to {LONGEST_SIDE} strings"


def player(rules: Rules[B, M], turn: int) -> str:
    """The name of whoever has that turn."""
    names, seat = rules.view.players, turn if rules.players > 2 else (1, -1).index(turn)
    if names is None:
        return f"Player {seat + 1}"
    if seat < len(names):
        return one_line(names[seat])
    raise bad_field("players", names, "a second player has turns too, so give both names")


def is_for_one(rules: Rules[B, M]) -> bool:
    """Whether the view says that one player plays alone."""
    return len(rules.view.players or ()) == 1


def move_words(rules: Rules[B, M], board: B, move: M) -> str:
    """A move in the view's words; or without any, as it is written in Python."""
    if rules.view.move is None:
        return label(move)
    words = asked(rules, "move", board, move)
    if isinstance(words, str) and words.strip():
        return one_line(words)
    raise fault("view.move", words, board, f"return words for the move {quoted(move)}, as a string")


def grid_of(rules: Rules[B, M], board: B) -> Rows:
    """The board's cells, row by row; or nothing, if the view has no grid."""
    if rules.view.grid is None:
        return ()
    rows = asked(rules, "grid", board)
    if not is_a_side(rows) or not all(map(is_a_side, rows)):
        raise fault("view.grid", rows, board, ROWS)
    if not all(isinstance(cell, str) for row in rows for cell in row):
        raise fault("view.grid", rows, board, "make each cell a string, with str() if need be")
    if len(frozenset(map(len, rows))) > 1:
        raise fault("view.grid", rows, board, 'make the rows the same length, with "" for a gap')
    return tuple([tuple(map(one_line, row)) for row in rows])


def is_a_side(items: object) -> bool:
    """Whether `items` could be the rows of a grid, or the cells of a row."""
    return isinstance(items, tuple) and 0 < len(items) <= LONGEST_SIDE


def cells_of(rules: Rules[B, M], board: B, move: M, grid: Rows) -> tuple[Cell, ...]:
    """The cells of the board's `grid` to click for a player's move."""
    if rules.view.cells is None:
        return ()
    cells, height, width = asked(rules, "cells", board, move), len(grid), len(grid[0])

    def is_on_the_grid(cell: Any) -> bool:
        is_a_pair = isinstance(cell, tuple) and len(cell) == 2 and all(map(is_whole, cell))
        return is_a_pair and 0 <= cell[0] < height and 0 <= cell[1] < width

    if isinstance(cells, tuple) and len(cells) <= LONGEST_SIDE and all(map(is_on_the_grid, cells)):
        return tuple([(int(row), int(column)) for row, column in cells])
    remedy = (
        f"for the move {quoted(move)}, return a tuple of (row, column) pairs, such as ((0, 0),), "
        f"with rows from 0 to {height - 1} and columns from 0 to {width - 1}"
    )
    raise fault("view.cells", cells, board, remedy)


def asked(rules: Rules[B, M], name: str, board: B, *move: M) -> Any:
    """What one of the view's functions gives, with any lists, and lists in those, as tuples."""
    try:
        answer = getattr(rules.view, name)(board, *move)
        if isinstance(answer, str) or not is_ordered(answer):
            return answer
        parts = islice(answer, LONGEST_SIDE + 1)
        return tuple([tuple(islice(x, LONGEST_SIDE + 1)) if is_ordered(x) else x for x in parts])
    except Exception as error:
        given = " and ".join(map(quoted, (board, *move)))
        raise BadInputError(
            f"`view.{name}` raised {type(error).__name__}: {one_line(str(error))} for {given}: "
            f"it must take ({'board, move' if move else 'board'}), and work on every board that "
            "the game can reach",
            InRule(f"view.{name}"),
        ) from error


def is_ordered(items: object) -> bool:
    """Whether `items` can be read one by one, always in the same order."""
    return isinstance(items, Iterable) and not isinstance(items, Set | Mapping)


def board_text(rules: Rules[B, M], board: B) -> str:
    """The board as its grid; or as `show` has it; or as it is written in Python."""
    if grid := grid_of(rules, board):
        return table(grid, gap=" ")
    return spelled(board) if rules.show is None else str(rules.show(board))
