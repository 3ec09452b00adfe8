"""Connect Four on bitboards, with the ideas of Pascal Pons's "Solving Connect Four".

A set of cells is an int. Each column takes `height + 1` bits, bottom first. The spare bit on
top is always 0, so a line cannot run from one column into the next.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from fnsearch.games.board_maps import Board
from fnsearch.rules.checked_rules import Rules
from fnsearch.rules.scores import WIN, Score, squash


class Bits(NamedTuple):
    """A board, as the player to move sees it."""

    mine: int
    taken: int
    my_threats: int  # the cells, free or not, that would give me four in a row
    their_threats: int
    turn: int
    lost: bool


def threats(held: int, stride: int) -> int:
    """The cells that would make four in a row with `held`. `stride` is the bits in a column."""
    above = (held << 1) & (held << 2) & (held << 3)
    return above | gaps(held, stride) | gaps(held, stride - 1) | gaps(held, stride + 1)


def gaps(held: int, step: int) -> int:
    """The cells that have three of `held` in line with them, in one direction."""
    before, after = held << step, held >> step
    pairs = held & before  # at the later cell of each
    two_before, two_after = pairs << step, pairs >> 2 * step
    return two_before & (held << 3 * step | after) | two_after & (held >> 3 * step | before)


def worth(values: tuple[int, ...], held: int, allowed: int, step: int) -> int:
    """What the lines within `allowed`, in one direction, are worth to the owner of `held`.

    Each line is one bit, at its first cell, so all of them are counted at once.
    """
    lines = allowed & (allowed >> step) & (allowed >> 2 * step) & (allowed >> 3 * step)
    a, b, c, d = held, held >> step, held >> 2 * step, held >> 3 * step
    odd = lines & (a ^ b ^ c ^ d)
    two_or_three = lines & ((a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d)))
    return (
        values[1] * (odd & ~two_or_three).bit_count()
        + values[2] * (two_or_three & ~odd).bit_count()
        + values[3] * (two_or_three & odd).bit_count()
    )


def packed(board: Board, stride: int) -> Bits:
    """A board map as bits."""
    played = tuple(board["board"])
    discs = tuple([1 << c * stride + played[:n].count(c) for n, c in enumerate(played)])
    mine, theirs = sum(discs[-2::-2]), sum(discs[::-2])
    turn, against = (-1) ** len(played), threats(theirs, stride)
    return Bits(mine, mine | theirs, threats(mine, stride), against, turn, against & theirs > 0)


def compact(
    values: tuple[int, ...], rules: Rules[Any, int], board: Board
) -> tuple[Rules[Bits, int], Bits]:
    """The `rules` and the `board` on bitboards. `values` are the estimate's, for a line."""
    width, height = board["width"], board["height"]
    stride = height + 1
    bottom = sum(1 << column * stride for column in range(width))
    one_column: int = 2**height - 1
    cells = bottom * one_column
    columns = tuple((column, one_column << column * stride) for column in range(width))
    central = tuple(sorted(columns, key=lambda pair: (abs(2 * pair[0] - width + 1), -pair[0])))
    steps = (1, stride - 1, stride, stride + 1)  # along a line, in each direction

    def moves(bits: Bits) -> tuple[int, ...]:
        free = 0 if bits.lost else ~bits.taken
        return tuple([column for column, mask in columns if mask & free])

    def play(bits: Bits, column: int) -> Bits:
        mine, taken, my_threats, their_threats, player, _ = bits
        disc = (taken + bottom) & columns[column][1]  # adding carries up to the first free cell
        made = threats(mine | disc, stride)
        return Bits(taken ^ mine, taken | disc, their_threats, made, -player, disc & my_threats > 0)

    def estimate(bits: Bits) -> Score:
        mine, theirs = bits.mine, bits.taken ^ bits.mine
        lead = (
            worth(values, mine, cells ^ theirs, n) - worth(values, theirs, cells ^ mine, n)
            for n in steps
        )
        return squash(bits.turn * sum(lead))

    def safe(bits: Bits, playable: int) -> int:
        """The playable cells that do not let the opponent win at once."""
        losing = bits.their_threats & cells
        forced = playable & losing
        if forced & (forced - 1):
            return 0  # two threats, and only one can be blocked
        return (forced or playable) & ~(losing >> 1)

    def bounds(bits: Bits) -> tuple[int, int]:
        playable = (bits.taken + bottom) & cells
        if bits.lost or not playable:
            return (-WIN, -WIN) if bits.lost else (0, 0)
        if playable & bits.my_threats:
            return WIN - 1, WIN - 1
        if not safe(bits, playable):
            return -(WIN - 2), -(WIN - 2)
        free = width * height - bits.taken.bit_count()
        return (-(WIN - 4) if free >= 4 else 0), (WIN - 3 if free >= 3 else 0)

    def ranked(bits: Bits, candidates: int) -> tuple[int, ...]:
        """The columns of `candidates`, by the threats that they make, and then from the centre."""
        if candidates.bit_count() == 1:
            return ((candidates.bit_length() - 1) // stride,)
        found = tuple([column for column, mask in central if mask & candidates])
        mine, free = bits.mine, cells ^ bits.taken

        def threats_made(column: int) -> int:
            return (threats(mine | candidates & columns[column][1], stride) & free).bit_count()

        return tuple(sorted(found, key=threats_made, reverse=True))

    def order(bits: Bits, moves: tuple[int, ...]) -> tuple[int, ...]:
        playable = (bits.taken + bottom) & cells
        urgent = playable & bits.my_threats or playable & bits.their_threats
        return ranked(bits, urgent) + ranked(bits, playable ^ urgent)

    def shortlist(bits: Bits) -> tuple[int, ...]:
        playable = (bits.taken + bottom) & cells
        return ranked(bits, playable & bits.my_threats or safe(bits, playable) or playable)

    on_bits = rules._replace(
        moves=moves,
        is_over=lambda bits: bits.lost or bits.taken == cells,
        play=play,
        turn=lambda bits: bits.turn,
        result=lambda bits: -bits.turn if bits.lost else 0,
        estimate=estimate,
        key=lambda bits: bits.mine + bits.taken,  # no two boards have the same sum
        order=order,
        shortlist=shortlist,
        bounds=bounds,
    )
    return on_bits, packed(board, stride)
