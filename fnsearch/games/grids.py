"""Boards that are grids: their lines, and their text."""

from collections.abc import Sequence

from toolz import partition, take_nth

from fnsearch.rules.view import Rows

LARGEST = 32


def winning_lines(size: int) -> tuple[frozenset[int], ...]:
    """The rows, the columns and the two diagonals.

    >>> [sorted(line) for line in winning_lines(2)]
    [[0, 1], [2, 3], [0, 2], [1, 3], [0, 3], [1, 2]]
    """
    spaces = range(size * size)
    rows = partition(size, spaces)
    columns = (take_nth(size, spaces[column:]) for column in range(size))
    falling = (row * size + row for row in range(size))
    rising = (row * size + size - 1 - row for row in range(size))
    return tuple(map(frozenset, (*rows, *columns, falling, rising)))


LINES = tuple(winning_lines(size) if size else () for size in range(LARGEST + 1))


def grid(cells: Sequence[str], width: int) -> str:
    """Cells as text, `width` to a row.

    >>> print(grid("X..O", 2))
    X .
    . O
    """
    return "\n".join(" ".join(row) for row in partition(width, cells))


def rows_of(text: str) -> Rows:
    """The cells of a `grid`, row by row."""
    return tuple(tuple(line.split()) for line in text.splitlines())
