"""Randomness as a value: a seed goes in, and a number comes back with the next seed.

The generator is SplitMix64 (Steele, Lea and Flood). It is integer arithmetic and nothing else,
so a seed means the same on every Python. It is not for secrets.
"""

from bisect import bisect_right
from hashlib import blake2b
from itertools import accumulate
from typing import SupportsFloat, TypeVar

from fnsearch.errors import BadInputError, is_whole, require_whole
from fnsearch.text import quoted, stable_repr

T = TypeVar("T")

SEEDS = 2**64
MASK = SEEDS - 1
GOLDEN_GAMMA = 0x9E3779B97F4A7C15


def require_seed(seed: object) -> int:
    """Return `seed` cut to 64 bits, or raise BadInputError if it is not a whole number."""
    if is_whole(seed):
        return int(seed) & MASK
    raise BadInputError(f"seed is {quoted(seed)}: give a whole number")


def random_bits(seed: int) -> tuple[int, int]:
    """Return 64 random bits, and the seed to use next."""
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
    bits, following = random_bits(require_seed(seed))
    return bits * require_whole("limit", limit, 1, SEEDS) >> 64, following


def split_seed(seed: int) -> tuple[int, int]:
    """Make two seeds from one, for two jobs whose random numbers must be independent.

    >>> left, right = split_seed(0)
    >>> left == right
    False
    """
    left, following = random_bits(require_seed(seed))
    right, _ = random_bits(following)
    return left, right


def seed_for(seed: int, value: object) -> int:
    """Derive a separate seed for `value`, such as a board or a job's number, by hashing the two."""
    text = f"{seed} {stable_repr(value)}".encode(errors="backslashreplace")
    return int.from_bytes(blake2b(text, digest_size=8).digest())


def random_move(
    moves: tuple[T, ...], odds: tuple[tuple[T, SupportsFloat], ...], seed: int
) -> tuple[T, int]:
    """Pick a roll by its `odds`, or without odds any of `moves`. Return it with the next seed."""
    bits, following = random_bits(seed)
    if not odds:
        return moves[bits * len(moves) >> 64], following
    edges = tuple(accumulate(float(probability) for _, probability in odds))
    point = (bits >> 12) / 2**52 * edges[-1]
    return odds[bisect_right(edges, point)][0], following
