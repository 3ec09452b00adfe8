"""A transposition table: what is known about each board that has been searched already.

The same board is often reached by different orders of moves, and the table saves searching it
again. This one is persistent: storing an entry gives a new table, and leaves the old one as it was.

It is four frozen dicts, each far larger than the one before. Storing copies only the smallest.
When a dict is full it is merged into the next, so the big ones are seldom copied; and when the
third is full it replaces the fourth, whose entries are forgotten. A PMap copies less, but does it
in Python rather than in C, and so takes longer.

Old tables stay alive on the stack, in the nodes that were handed them. So to bound the memory,
each time that the table forgets, it also stops storing more of the entries that were cheap to find.
It holds about 120,000 entries.
"""

from collections.abc import Hashable, Iterator
from itertools import chain
from types import MappingProxyType
from typing import Any, TypeAlias

Tier: TypeAlias = MappingProxyType[Hashable, Any]
#: The four dicts, newest first; then the cost, in nodes, up to which an entry is not worth keeping.
#: It is a plain tuple because one is built at every inner node, and a NamedTuple takes far longer.
Table: TypeAlias = tuple[Tier, Tier, Tier, Tier, int]

SMALL, MEDIUM, LARGE = 32, 1500, 60_000  # entries
COST_STEP, HIGHEST_COST = 3, 8  # nodes
EMPTY_TIER: Tier = MappingProxyType({})
EMPTY: Table = (EMPTY_TIER, EMPTY_TIER, EMPTY_TIER, EMPTY_TIER, 0)


def look_up(table: Table, key: Hashable) -> Any:
    """Return the latest entry for `key`, or None.

    >>> look_up(store(EMPTY, "a", 5, cost=1), "a"), look_up(EMPTY, "a")
    (5, None)
    """
    small, medium, large, oldest, _too_cheap = table
    if key in small:
        return small[key]
    if key in medium:
        return medium[key]
    if large is EMPTY_TIER:
        return None
    return large[key] if key in large else oldest.get(key)


def store(table: Table, key: Hashable, entry: object, cost: int) -> Table:
    """Return the table with `entry` under `key`, unless finding it would `cost` very few nodes."""
    small, medium, large, oldest, too_cheap = table
    if cost <= too_cheap:
        return table
    if len(small) < SMALL:
        return MappingProxyType(small | {key: entry}), medium, large, oldest, too_cheap
    latest: Tier = MappingProxyType({key: entry})
    if len(medium) < MEDIUM:
        return latest, MappingProxyType(medium | small), large, oldest, too_cheap
    if len(large) < LARGE:
        return latest, small, MappingProxyType(large | medium), oldest, too_cheap
    return latest, small, medium, large, min(too_cheap + COST_STEP, HIGHEST_COST)


def entries(table: Table) -> Iterator[tuple[Hashable, Any]]:
    """Every key with its entry, the oldest first. A key may come up again, with a later entry."""
    small, medium, large, oldest, _too_cheap = table
    return chain(oldest.items(), large.items(), medium.items(), small.items())
