"""The immutable values that travel up and down a search."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from toolz import iterate, take

from fnsearch.rules.referee import Rules
from fnsearch.rules.scores import Score


class Node(NamedTuple):
    """A board, and how the search came to it."""

    board: Any
    turn: int
    ply: int = 0
    height: int = 0  # plies and rolls
    move: Any = None
    parent: "Node | None" = None


class Roll(NamedTuple):
    """A move made by the dice, which does not count as a ply."""

    move: Any


class Carry(NamedTuple):
    """All that a search would otherwise mutate. Each node takes one and hands back the next."""

    memory: Any  # the table and the killer moves
    nodes: int = 1
    guessed: bool = False  # whether the depth limit has cut any line short


class Best(NamedTuple):
    """The fold's accumulator: the best score so far, the move that got it, and the carry."""

    score: Score
    move: Any
    carry: Carry


Moves: TypeAlias = tuple[Any, ...]

#: `visit(node, move, alpha, beta, carry)`: the score of a move, for the player who makes it.
Visit: TypeAlias = Callable[[Node, Any, Score, Score, Carry], tuple[Score, Carry]]

#: `step(visit, node, alpha, beta, favourites, carry)`: a node's score, given a way to score moves.
Step: TypeAlias = Callable[[Visit, Node, Score, Score, Moves, Carry], Best]


class Plan(NamedTuple):
    """What stays the same throughout a search."""

    rules: Rules
    max_depth: int | None
    #: What a win at the root would score; infinity where there is no pruning by distance.
    win: Score
    #: `order(node, moves, favourites)`: the moves to try, in the order to try them.
    order: Callable[[Node, Moves, Moves], Moves]


def lineage(node: Node) -> tuple[Node, ...]:
    """The nodes from the root down to `node`."""
    return tuple(take(node.height + 1, iterate(attrgetter("parent"), node)))[::-1]


def path(node: Node) -> Moves:
    """The moves from the root down to `node`."""
    return tuple(each.move for each in lineage(node)[1:])
