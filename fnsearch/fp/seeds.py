"""Randomness as a value: a seed goes in, and a number comes back with the next seed.

The generator is SplitMix64 (Steele, Lea and Flood). It is integer arithmetic and nothing else,
so a seed means the same on every Python. It is not for secrets.
"""

from bisect import bisect_right
from hashlib import blake2b
from itertools import accumulate
from typing import SupportsFloat, TypeVar

from fnsearch.errors import BadInputError, is_whole, whole_number
from fnsearch.text import quoted, spelled

T = TypeVar("T")

SEEDS = 2**64
MASK = SEEDS - 1
GOLDEN_GAMMA = 0x9E3779B97F4A7C15


def a_seed(seed: object) -> int:
    """`seed` as 64 bits, if it is an int."""
    if is_whole(seed):
        return int(seed) & MASK
    raise BadInputError(f"seed is {quoted(seed)}: give a whole number")


def random_bits(seed: int) -> tuple[int, int]:
    """64 random bits, and the next seed."""
    following = (seed + GOLDEN_GAMMA) & MASK
    once = (following ^ following >> 30) * 0xBF58476D1CE4E5B9 & MASK
    twice = (once ^ once >> 27) * 0x94D049BB133111EB & MASK
    return twice ^ twice >> 31, following


def random_below(limit: int, seed: int) -> tuple[int, int]:
    """A number from 0 to `limit - 1`, and the seed to use next.

    >>> first, seed = random_below(6, seed=0)
    >>> second, seed = random_below(6, seed)
    >>> first, second, random_below(6, seed=0)[0]
    (5, 2, 5)
    """
    bits, following = random_bits(a_seed(seed))
    return bits * whole_number("limit", limit, 1, SEEDS) >> 64, following


def split_seed(seed: int) -> tuple[int, int]:
    """Two seeds from one, for two jobs that must not share their luck.

    >>> left, right = split_seed(0)
    >>> left == right
    False
    """
    left, following = random_bits(a_seed(seed))
    right, _ = random_bits(following)
    return left, right


def seed_for(seed: int, value: object) -> int:
    """A seed of its own for `value`: a board, say, or a job's number."""
    text = f"{seed} {spelled(value)}".encode(errors="backslashreplace")
    return int.from_bytes(blake2b(text, digest_size=8).digest())


def random_move(
    moves: tuple[T, ...], odds: tuple[tuple[T, SupportsFloat], ...], seed: int
) -> tuple[T, int]:
    """A roll as likely as `odds` say, or without odds any of `moves`; and the next seed."""
    bits, following = random_bits(seed)
    if not odds:
        return moves[bits * len(moves) >> 64], following
    edges = tuple(accumulate(float(probability) for _, probability in odds))
    point = (bits >> 12) / 2**52 * edges[-1]
    return odds[bisect_right(edges, point)][0], following
