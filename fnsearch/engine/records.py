"""The values that travel up and down a search.

Those that are made at every node are plain tuples, taken apart as Clojure would take a vector
apart, because a NamedTuple costs ten times as much to build.
"""

from collections.abc import Callable
from itertools import takewhile
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from toolz import iterate

from fnsearch.engine.ordering import Killers
from fnsearch.engine.table import EMPTY, Table
from fnsearch.rules.limits import Footprint, Stop, is_due, repetition
from fnsearch.rules.referee import Rules
from fnsearch.rules.scores import Score

#: A board, its turn and ply; how many moves down it is, rolls included; the last move; the parent.
Node: TypeAlias = tuple[Any, int, int, int, Any, "Node | None"]

#: All that a search would otherwise mutate: the table, the killers, the nodes so far, and whether
#: the depth limit has cut any line short. Each node takes one, and hands back the next.
Carry: TypeAlias = tuple[Table, Killers, int, bool]
FRESH: Carry = (EMPTY, (), 1, False)

ASK_EVERY = 64  # nodes, whether to stop

Scored: TypeAlias = tuple[Score, Carry]
#: The fold's accumulator: the best score so far, the move that got it, and the carry.
Best: TypeAlias = tuple[Score, Any, Carry]


class Meter(NamedTuple):
    """When to break off: after `most` nodes, or as soon as `stop(nodes)` says so."""

    most: float
    stop: Stop


class Interruption(Exception):
    """Leaves a search from any depth, with the carry; and with an error, if it cannot go on."""


class Search(NamedTuple):
    """A search that is ready to run from `root`. Its scores are for the player to move."""

    rules: Rules
    max_depth: int | None
    root: Node
    #: `score_node(node, alpha, beta, carry)`
    score_node: Callable[[Node, Score, Score, Carry], Scored]
    #: `score_move(node, move, plies, alpha, beta, carry)`, where `plies` is 0 for a roll
    score_move: Callable[[Node, Any, int, Score, Score, Carry], Scored]


def footprints(node: Node) -> tuple[Footprint, ...]:
    """The line from the root down to `node`."""
    upward = takewhile(bool, iterate(itemgetter(-1), node))
    return tuple([Footprint(move, board, ply) for board, _, ply, _, move, _ in upward])[::-1]


def interruption(
    node: Node, carry: Carry, meter: Meter, max_depth: int | None
) -> Interruption | None:
    """What to raise, if the meter has run out or the line to `node` has gone round in a circle."""
    _board, _turn, _ply, height, _move, _parent = node
    _table, _killers, nodes, _guessed = carry
    if nodes >= meter.most or (nodes % ASK_EVERY == 0 and meter.stop(nodes)):
        return Interruption(carry, None)
    if is_due(height) and (circle := repetition(footprints(node), max_depth)):
        return Interruption(carry, circle)
    return None
