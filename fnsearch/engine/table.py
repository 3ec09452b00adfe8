"""A persistent transposition table: storing an entry gives a new table.

Entries go into the young generation. When that is full it becomes the old one, and the old
one is forgotten, which bounds the memory. Each generation is many small maps, picked by hash,
because one large PMap slows down as it grows.
"""

from collections.abc import Hashable
from math import inf
from typing import Any, NamedTuple

from pyrsistent import PMap, PVector, pmap, pvector

from fnsearch.combinators import ABSENT
from fnsearch.scores import Score

SHARDS = 509
CAPACITY = 100_000  # entries in a generation


class Entry(NamedTuple):
    """What is known of a board: its score lies from `lower` to `upper`."""

    lower: Score
    upper: Score
    move: Any  # only a hint: it may be for a mirror image of the board


UNKNOWN = Entry(-inf, inf, ABSENT)
BLANK: PVector[PMap[Hashable, Entry]] = pvector((pmap(),) * SHARDS)


class Table(NamedTuple):
    """Two generations of entries. `Table()` is empty."""

    young: PVector[PMap[Hashable, Entry]] = BLANK
    old: PVector[PMap[Hashable, Entry]] = BLANK
    stored: int = 0
    capacity: int = CAPACITY


def look_up(table: Table, key: Hashable) -> Entry:
    """The latest entry for `key`.

    >>> entry = Entry(lower=0, upper=5, move=4)
    >>> look_up(store(Table(), "a", entry), "a"), look_up(Table(), "a") is UNKNOWN
    (Entry(lower=0, upper=5, move=4), True)
    """
    shard = hash(key) % SHARDS
    if key in table.young[shard]:
        return table.young[shard][key]
    if table.old is not BLANK and key in table.old[shard]:
        return table.old[shard][key]
    return UNKNOWN


def store(table: Table, key: Hashable, entry: Entry) -> Table:
    """The table with `entry` under `key`."""
    if table.stored == table.capacity:
        return store(Table(BLANK, table.young, 0, table.capacity), key, entry)
    shard = hash(key) % SHARDS
    young = table.young.set(shard, table.young[shard].set(key, entry))
    return Table(young, table.old, table.stored + 1, table.capacity)
