"""Going down from a node to its child. That counts a node, so it is where a search breaks off."""

from __future__ import annotations  # or an inner def would evaluate its types at every call

from collections.abc import Callable
from itertools import takewhile
from math import inf
from operator import itemgetter
from typing import NamedTuple

from toolz import iterate

from fnsearch.engine.records import Carry, Node
from fnsearch.errors import RepetitionError
from fnsearch.rules.limits import REPEAT_CHECK_EVERY, Footprint, GoOn, is_due, repetition
from fnsearch.rules.referee import Rules
from fnsearch.rules.typevars import B, M
from fnsearch.rules.watching import always

ASK_EVERY = 64  # nodes, whether to go on


class Budget(NamedTuple):
    """A search goes on up to `most` nodes, for as long as `go_on(nodes)` says so."""

    most: float = inf
    go_on: GoOn = always


class Interruption(Exception):
    """Leaves a search from any depth: with the carry, to resume from; and with any error."""


def descending(
    rules: Rules[B, M], max_depth: int | None, budget: Budget
) -> Callable[[Node[B, M], M, int, Carry[M]], tuple[Node[B, M], bool, Carry[M]]]:
    """The function `descend`, for one search."""
    play, turn_of, (most, go_on) = rules.play, rules.turn, budget

    def descend(
        node: Node[B, M], move: M, plies: int, carry: Carry[M]
    ) -> tuple[Node[B, M], bool, Carry[M]]:
        """The child, whether the turn has changed, and the carry with one more node."""
        board, turn, ply, height, _move, _parent = node
        table, killers, nodes, guessed = carry
        if nodes >= most or (nodes % ASK_EVERY == 0 and not go_on(nodes)):
            raise Interruption(carry, None)
        if height % REPEAT_CHECK_EVERY == 0 and (error := circle_above(node, max_depth)):
            raise Interruption(carry, error)
        next_board = play(board, move)
        next_turn = turn_of(next_board)
        child = next_board, next_turn, ply + plies, height + 1, move, node
        return child, next_turn != turn, (table, killers, nodes + 1, guessed)

    return descend


def circle_above(node: Node[B, M], max_depth: int | None) -> RepetitionError | None:
    """The error for a line that has gone round in a circle, if it is time to look for one."""
    _board, _turn, _ply, height, _move, _parent = node
    return repetition(footprints(node), max_depth) if is_due(height) else None


def footprints(node: Node[B, M]) -> tuple[Footprint, ...]:
    """The line from the root down to `node`."""
    upward = takewhile(bool, iterate(itemgetter(-1), node))
    return tuple([Footprint(move, board, ply) for board, _, ply, _, move, _ in upward])[::-1]
