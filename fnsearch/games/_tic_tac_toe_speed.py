"""What makes tic-tac-toe quick at every size: symmetry, forced moves, and Erdős-Selfridge draws.

Everything here reads the post's board map, and nothing about any position is precomputed.
A set of spaces is an int, with one bit for each space.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from fnsearch.games.board_maps import Board
from fnsearch.games.grids import LARGEST, LINES
from fnsearch.rules.scores import WIN

#: For each line that a player could still complete, the spaces that it lacks.
Gaps: TypeAlias = tuple[int, ...]

bit = tuple(1 << space for space in range(LARGEST**2)).__getitem__
byte = tuple(1 << 8 * space for space in range(LARGEST**2)).__getitem__
halved = tuple(0.5**times for times in range(LARGEST + 1)).__getitem__  # exact, as floats
ONE_SPACE = frozenset(map(bit, range(LARGEST**2)))
LINE_BITS = tuple(tuple(sum(map(bit, line)) for line in lines) for lines in LINES)


def symmetric_key(board: Board) -> bytes:
    """The least of the board's eight rotations and reflections, with a byte for each space."""
    size, played = board["size"], board["board"]
    a = (sum(map(byte, played)) + sum(map(byte, played[::2]))).to_bytes(size * size)
    columns = tuple([a[column::size] for column in range(size)])
    b, c = b"".join(columns), b"".join(columns[::-1])  # transposed, and turned a quarter
    d = b"".join([c[column::size] for column in range(size)])  # mirrored
    return min(a, b, c, d, a[::-1], b[::-1], c[::-1], d[::-1])


def open_lines(board: Board) -> tuple[Gaps, Gaps]:
    """For each player, the mover first: the spaces lacking from each line that they could make."""
    played, lines = board["board"], LINE_BITS[board["size"]]
    mine, theirs = sum(map(bit, played[-2::-2])), sum(map(bit, played[::-2]))
    return (
        tuple([line & ~mine for line in lines if not line & theirs]),
        tuple([line & ~theirs for line in lines if not line & mine]),
    )


def bounds(board: Board) -> tuple[int, int]:
    """The least and the most that the player to move can score.

    A side's potential is the sum of 2^-missing over its open lines. Erdős and Selfridge proved
    that it can be kept from winning if that is under 1/2, or under 1 when the other side is to
    move. Failing that, it cannot win sooner than it can fill its fullest line.
    """
    my_gaps, their_gaps = open_lines(board)
    mine, theirs = tuple(map(int.bit_count, my_gaps)), tuple(map(int.bit_count, their_gaps))
    if 0 in theirs:
        return -WIN, -WIN
    if 1 in mine:
        return WIN - 1, WIN - 1
    most = 0 if sum(map(halved, mine)) < 0.5 else WIN - (2 * min(mine) - 1)
    if 1 not in theirs:
        return (0 if sum(map(halved, theirs)) < 1 else -(WIN - 2 * min(theirs))), most
    block = their_gaps[theirs.index(1)]  # my move is forced, so look one ply on
    left = tuple([gap.bit_count() for gap in their_gaps if not gap & block])
    if 1 in left:
        return -(WIN - 2), -(WIN - 2)
    stopped = most and sum([halved((gap & ~block).bit_count()) for gap in my_gaps]) < 1
    return (0 if sum(map(halved, left)) < 0.5 else -(WIN - 2 * min(left))), 0 if stopped else most


def by_potential(spaces: Iterable[int], gaps: Gaps) -> tuple[int, ...]:
    """Sort `spaces` by how near to complete the open lines through them are."""
    weighed = tuple(zip(gaps, map(halved, map(int.bit_count, gaps)), strict=True))

    def through(space: int) -> float:
        return sum([weight for gap, weight in weighed if gap >> space & 1])

    return tuple(sorted(spaces, key=through, reverse=True))


def order(board: Board, moves: tuple[int, ...]) -> tuple[int, ...]:
    """Sort `moves`, the most promising first."""
    mine, theirs = open_lines(board)
    return by_potential(reversed(moves), mine + theirs)


def shortlist(board: Board) -> tuple[int, ...]:
    """A win if there is one, else a block if one is needed, else every move."""
    mine, theirs = open_lines(board)
    if forced := ONE_SPACE.intersection(mine) or ONE_SPACE.intersection(theirs):
        return (max(forced).bit_length() - 1,)
    free = frozenset(range(board["size"] ** 2)).difference(board["board"])
    return by_potential(tuple(sorted(free, reverse=True)), mine + theirs)
