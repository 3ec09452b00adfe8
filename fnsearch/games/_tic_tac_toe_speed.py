"""What makes tic-tac-toe quick at every size: symmetry, forced moves, and proofs of a draw.

Everything here reads the post's board map, and nothing about any position is precomputed.
A set of spaces is an int, with one bit for each space.
"""

from typing import TypeAlias

from fnsearch.games.board_maps import Board
from fnsearch.games.grids import LARGEST, LINES
from fnsearch.rules.scores import WIN

#: For each line that a player could still complete, the spaces that it lacks.
Gaps: TypeAlias = tuple[int, ...]

bit = tuple(1 << space for space in range(LARGEST**2)).__getitem__
halved = tuple(0.5**times for times in range(LARGEST + 1)).__getitem__  # exact, as floats
LINE_BITS = tuple(tuple(sum(map(bit, line)) for line in lines) for lines in LINES)


def symmetric_key(board: Board) -> str:
    """The least of the board's eight rotations and reflections."""
    size, played = board["size"], board["board"]
    xs, os = frozenset(played[0::2]), frozenset(played[1::2])
    a = "".join(["X" if n in xs else "O" if n in os else "." for n in range(size * size)])
    columns = tuple([a[column::size] for column in range(size)])
    b, c = "".join(columns), "".join(columns[::-1])  # transposed, and turned a quarter
    d = "".join([c[column::size] for column in range(size)])  # mirrored
    return min(a, b, c, d, a[::-1], b[::-1], c[::-1], d[::-1])


def open_lines(board: Board) -> tuple[Gaps, Gaps]:
    """The gaps of the player to move, and those of the opponent."""
    played, lines = board["board"], LINE_BITS[board["size"]]
    mine, theirs = sum(map(bit, played[-2::-2])), sum(map(bit, played[::-2]))
    return (
        tuple([line & ~mine for line in lines if not line & theirs]),
        tuple([line & ~theirs for line in lines if not line & mine]),
    )


def threats(gaps: Gaps) -> frozenset[int]:
    """The spaces that would complete a line."""
    return frozenset([gap.bit_length() - 1 for gap in gaps if gap.bit_count() == 1])


def potential(missing: tuple[int, ...]) -> float:
    """The sum of 2^-missing over a side's open lines."""
    return sum(map(halved, missing))


def bounds(board: Board) -> tuple[int, int]:
    """The least and the most that the player to move can score.

    Erdős and Selfridge proved that a side can be kept from winning if its potential is under
    1/2, or under 1 when the other side is to move. Failing that, it cannot win sooner than it
    can fill its fullest line.
    """
    my_gaps, their_gaps = open_lines(board)
    mine, theirs = tuple(map(int.bit_count, my_gaps)), tuple(map(int.bit_count, their_gaps))
    if 0 in theirs:
        return -WIN, -WIN
    if 1 in mine:
        return WIN - 1, WIN - 1
    most = 0 if potential(mine) < 0.5 else WIN - (2 * min(mine) - 1)
    if 1 not in theirs:
        return (0 if potential(theirs) < 1 else -(WIN - 2 * min(theirs))), most
    block = their_gaps[theirs.index(1)]  # my move is forced, so look one ply on
    left = tuple([gap.bit_count() for gap in their_gaps if not gap & block])
    if 1 in left:
        return -(WIN - 2), -(WIN - 2)
    return (0 if potential(left) < 0.5 else -(WIN - 2 * min(left))), most


def by_potential(board: Board, gaps: Gaps) -> tuple[int, ...]:
    """The free spaces, first those with the most potential in the lines through them."""
    weighed = tuple(zip(gaps, map(halved, map(int.bit_count, gaps)), strict=True))

    def through(space: int) -> float:
        return sum([weight for gap, weight in weighed if gap >> space & 1])

    free = frozenset(range(board["size"] ** 2)).difference(board["board"])
    return tuple(sorted(sorted(free, reverse=True), key=through, reverse=True))


def order(board: Board) -> tuple[int, ...]:
    """Every move, the most promising first."""
    mine, theirs = open_lines(board)
    return by_potential(board, mine + theirs)


def shortlist(board: Board) -> tuple[int, ...]:
    """A win if there is one, else a block if one is needed, else every move."""
    mine, theirs = open_lines(board)
    if forced := threats(mine) or threats(theirs):
        return (max(forced),)
    return by_potential(board, mine + theirs)
