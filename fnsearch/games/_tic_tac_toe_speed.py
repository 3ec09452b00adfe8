"""What makes tic-tac-toe quick at every size: symmetry, forced moves, and proofs of a draw.

Everything here reads the post's board map, and nothing about any position is precomputed.
"""

from dataclasses import replace
from typing import TypeAlias

from fnsearch.game import Hints
from fnsearch.games.board_maps import Board
from fnsearch.games.tic_tac_toe import LINES, RULES, available_spaces, cells, spaces_of
from fnsearch.scores import WIN

#: For each line that a player could still complete, the spaces that it lacks.
Gaps: TypeAlias = tuple[frozenset[int], ...]


def symmetric_key(board: Board) -> str:
    """The least of the board's eight rotations and reflections."""
    size, text = board["size"], cells(board)
    columns = tuple([text[column::size] for column in range(size)])
    transposed, turned = "".join(columns), "".join(columns[::-1])
    flipped = "".join([turned[column::size] for column in range(size)])
    views = (text, transposed, turned, flipped)
    return min(*views, *[view[::-1] for view in views])


def open_lines(board: Board) -> tuple[Gaps, Gaps]:
    """The gaps of the player to move, and those of the opponent."""
    xs, os, lines = spaces_of(board, "X"), spaces_of(board, "O"), LINES[board["size"]]
    x_gaps = tuple([line - xs for line in lines if os.isdisjoint(line)])
    o_gaps = tuple([line - os for line in lines if xs.isdisjoint(line)])
    return (x_gaps, o_gaps) if len(xs) == len(os) else (o_gaps, x_gaps)


def threats(gaps: Gaps) -> frozenset[int]:
    """The spaces that would complete a line."""
    return frozenset().union(*[gap for gap in gaps if len(gap) == 1])


def potential(gaps: Gaps) -> float:
    """The sum of 2^-missing over the lines. Floats hold these small powers of two exactly."""
    return sum([0.5 ** len(gap) for gap in gaps])


def bounds(board: Board) -> tuple[int, int]:
    """The least and the most that the player to move can score.

    Erdős and Selfridge proved that a side can be kept from completing any line if its
    potential is under 1/2, or under 1 when the other side is to move. Failing that, it cannot
    win sooner than it can fill its fullest line.
    """
    mine, theirs = open_lines(board)
    if threats(mine):
        return WIN - 1, WIN - 1
    if len(threats(theirs)) > 1:
        return -(WIN - 2), -(WIN - 2)
    free = board["size"] ** 2 - len(board["board"])
    my_plies = 2 * min(map(len, mine), default=free + 1) - 1
    their_plies = 2 * max(2, min(map(len, theirs), default=free))  # a lone threat gets blocked
    most = WIN - my_plies if my_plies <= free and potential(mine) >= 0.5 else 0
    least = -(WIN - their_plies) if their_plies <= free and potential(theirs) >= 1 else 0
    return least, most


def by_potential(board: Board, gaps: Gaps) -> tuple[int, ...]:
    """The free spaces, first those that do most to the lines through them."""

    def weight(space: int) -> float:
        return sum([0.5 ** len(gap) for gap in gaps if space in gap])

    return tuple(sorted(available_spaces(board)[::-1], key=weight, reverse=True))


def order(board: Board) -> tuple[int, ...]:
    """Every move, the most promising first."""
    mine, theirs = open_lines(board)
    return by_potential(board, mine + theirs)


def shortlist(board: Board) -> tuple[int, ...]:
    """A win if there is one, else a block if one is needed, else every move."""
    mine, theirs = open_lines(board)
    forced = threats(mine) or threats(theirs)
    return (max(forced),) if forced else by_potential(board, mine + theirs)


KEYED = replace(RULES, key=symmetric_key)
TIC_TAC_TOE = replace(KEYED, _hints=Hints(KEYED, order, shortlist, bounds))
