"""A persistent transposition table: storing an entry gives a new table, and the old one stands.

It is four frozen dicts, each far larger than the one before. Storing copies only the smallest.
When a dict is full it is poured into the next, so the big ones are seldom copied; and when the
third is full it replaces the fourth, whose entries are forgotten. A PMap, or a trie of tuples,
copies less, but does it in Python rather than in C, and so takes longer.

The nodes on the stack still hold the tables that they were handed, so each time that the table
forgets, it also gets choosier about what it takes. Between them, these bound the memory: it
holds about 120,000 entries.
"""

from collections.abc import Hashable, Iterator
from itertools import chain
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar

E = TypeVar("E")  # an entry

Shelf: TypeAlias = MappingProxyType[Hashable, E]
#: The shelves, newest first; then the cost, in nodes, up to which an entry is not worth keeping.
Table: TypeAlias = tuple[Shelf[E], Shelf[E], Shelf[E], Shelf[E], int]

SMALL, MEDIUM, LARGE = 32, 1500, 60_000  # entries
CHOOSIER, CHOOSIEST = 3, 8  # nodes
BARE: Shelf[Any] = MappingProxyType({})
EMPTY: Table[Any] = (BARE, BARE, BARE, BARE, 0)


def look_up(table: Table[E], key: Hashable) -> E | None:
    """The latest entry for `key`, or None.

    >>> look_up(store(EMPTY, "a", 5, cost=1), "a"), look_up(EMPTY, "a")
    (5, None)
    """
    small, medium, large, oldest, _ = table
    if key in small:
        return small[key]
    if key in medium:
        return medium[key]
    if large is BARE:
        return None
    return large[key] if key in large else oldest.get(key)


def entries(table: Table[E]) -> Iterator[tuple[Hashable, E]]:
    """Every key with its entry, the oldest first. A key may come up again, with a later entry."""
    small, medium, large, oldest, _ = table
    return chain(oldest.items(), large.items(), medium.items(), small.items())


def store(table: Table[E], key: Hashable, entry: E, cost: int) -> Table[E]:
    """The table with `entry` under `key`, unless finding it again would `cost` very few nodes."""
    small, medium, large, oldest, too_cheap = table
    if cost <= too_cheap:
        return table
    latest: Shelf[E] = MappingProxyType({key: entry})
    if len(small) < SMALL:
        return MappingProxyType(small | latest), medium, large, oldest, too_cheap
    if len(medium) < MEDIUM:
        return latest, MappingProxyType(medium | small), large, oldest, too_cheap
    if len(large) < LARGE:
        return latest, small, MappingProxyType(large | medium), oldest, too_cheap
    return latest, small, medium, large, min(too_cheap + CHOOSIER, CHOOSIEST)
