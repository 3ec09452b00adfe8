"""A persistent transposition table: storing an entry gives a new table, and the old one stands.

It is a trie of tuples, three levels deep, with a key's hash for its address. Storing copies the
three tuples on the way to one bucket, and shares all the rest. A PMap works on the same
principle, but it is made of objects that the garbage collector has to keep walking, so a large
one slows the search down. Plain tuples of numbers and strings are left alone.

Entries go into the young generation. When that is full it becomes the old one, and the old one
is forgotten. The nodes on the stack still hold the tables that they were handed, so with each
generation the table also gets choosier about what it takes. Between them, these bound the memory.
"""

from collections.abc import Hashable
from math import inf
from typing import Any, NamedTuple, TypeAlias

from fnsearch.rules.scores import Score

#: The least and the most that a board can score, and its best move so far, if it has one.
#: That move is only a hint: it may belong to a mirror image of the board.
Entry: TypeAlias = tuple[Score, Score, tuple[Any, ...]]
Bucket: TypeAlias = tuple[tuple[int, Hashable, Entry], ...]  # hash, key, entry
Trie: TypeAlias = tuple[tuple[tuple[Bucket, ...], ...], ...]

UNKNOWN: Entry = (-inf, inf, ())
CAPACITY = 60_000  # entries in a generation
CHOOSIEST = 8  # the most that `too_cheap` rises to
WIDTH = 40
BUCKETS = 63_997  # a prime just under WIDTH ** 3, so that every bit of a hash counts
BLANK: Trie = ((((),) * WIDTH,) * WIDTH,) * WIDTH


class Table(NamedTuple):
    """Two generations of entries. `Table()` is empty."""

    young: Trie = BLANK
    old: Trie = BLANK
    stored: int = 0
    capacity: int = CAPACITY
    too_cheap: int = 0  # an entry that took no more nodes than this is not worth its space


def address(hashed: int) -> tuple[int, int, int]:
    """Which way to go at each level."""
    bucket = hashed % BUCKETS
    return bucket // (WIDTH * WIDTH), bucket // WIDTH % WIDTH, bucket % WIDTH


def look_up(table: Table, key: Hashable) -> Entry:
    """The latest entry for `key`.

    >>> empty = Table()
    >>> look_up(store(empty, "a", (0, 5, (4,))), "a"), look_up(empty, "a")
    ((0, 5, (4,)), (-inf, inf, ()))
    """
    hashed = hash(key)
    a, b, c = address(hashed)
    held = table.young[a][b][c] + table.old[a][b][c]
    found = tuple([entry for h, k, entry in held if h == hashed and k == key]) if held else ()
    return found[0] if found else UNKNOWN


def store(table: Table, key: Hashable, entry: Entry) -> Table:
    """The table with `entry` under `key`."""
    young, old, stored, capacity, too_cheap = table
    if stored == capacity:
        return store(Table(BLANK, young, 0, capacity, min(too_cheap + 1, CHOOSIEST)), key, entry)
    hashed = hash(key)
    a, b, c = address(hashed)
    branch, twig, bucket = young[a], young[a][b], young[a][b][c]
    others = bucket and tuple([(h, k, e) for h, k, e in bucket if h != hashed or k != key])
    new_twig = twig[:c] + (((hashed, key, entry), *others),) + twig[c + 1 :]
    new_branch = branch[:b] + (new_twig,) + branch[b + 1 :]
    new_young = young[:a] + (new_branch,) + young[a + 1 :]
    return Table(new_young, old, stored + 1, capacity, too_cheap)
