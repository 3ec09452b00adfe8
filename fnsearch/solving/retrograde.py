"""Retrograde analysis: working back from the endings, in a graph with no dice.

A player can force an ending from a board if it is their turn and *some* move leads to a board
where they can, or if it is not and *every* move does. Apply that until nothing changes. On the
boards that are left, neither can force anything, and so they are worth 0.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from pyrsistent import PVector, pvector
from toolz import concat, partitionby

from fnsearch.fp.streams import unfold
from fnsearch.rules.limits import Stop
from fnsearch.rules.scores import Score
from fnsearch.solving.graph import Edges, Graph, Valuation, predecessors
from fnsearch.solving.stopping import stoppable


class Layer(NamedTuple):
    """The boards on which a player can force `result` in so many `plies`, and no fewer."""

    boards: tuple[int, ...]
    result: Score
    plies: int


class Front(NamedTuple):
    """How far the analysis has got."""

    layer: Layer | None
    #: For each board, how many more of its children must be proved won before it is.
    needed: PVector[int]
    #: How many groups of endings have been started on.
    started: int


def attractor(graph: Graph, parents: Edges, player: int, stop: Stop) -> tuple[Layer, ...]:
    """Find the boards where `player` can force a result above 0, in layers, the best first."""
    exits, turns, results, _odds = graph
    good = (n for n, result in enumerate(results) if result and player * result > 0)
    best_first = tuple(sorted(good, key=lambda n: player * (results[n] or 0), reverse=True))
    alike = partitionby(results.__getitem__, best_first)
    endings = tuple(Layer(group, results[group[0]] or 0, 0) for group in alike)

    def step_back(front: Front) -> tuple[Layer, Front] | None:
        last, needed, started = front
        if last is None and started == len(endings):
            return None
        if last is None:
            return endings[started], Front(endings[started], needed, started + 1)
        arrivals = Counter(concat(parents[n] for n in last.boards))
        left = tuple([(n, needed[n] - moves) for n, moves in arrivals.items() if needed[n] > 0])
        layer = Layer(tuple([n for n, moves in left if moves <= 0]), last.result, last.plies + 1)
        return layer, Front(layer if layer.boards else None, needed.mset(*concat(left)), started)

    needed = pvector(
        [1 if turn == player else len(leads) for turn, leads in zip(turns, exits, strict=True)]
    )
    return tuple(stoppable(stop, unfold(step_back, Front(None, needed, 0)), every=1))


def retrograde(graph: Graph, stop: Stop) -> tuple[tuple[Score, ...], tuple[int, ...]]:
    """Return each board's value for the first player, and the plies in which it can be forced."""
    parents, numbers = predecessors(graph.exits), range(len(graph.exits))
    layers = attractor(graph, parents, 1, stop) + attractor(graph, parents, -1, stop)
    found = {n: layer for layer in layers for n in layer.boards}
    unforced = Layer((), 0, 0)
    verdicts = tuple([found.get(n, unforced) for n in numbers])
    return tuple([layer.result for layer in verdicts]), tuple([layer.plies for layer in verdicts])


def solve_without_dice(graph: Graph, stop: Stop) -> Valuation:
    """Find the values, and a move to the best value that gets it soonest, so as not to circle."""
    values, plies = retrograde(graph, stop)

    def choice(turn: int, leads: tuple[int, ...]) -> int | None:
        return max(reversed(leads), key=lambda n: (turn * values[n], -plies[n]), default=None)

    return Valuation(values, tuple(stoppable(stop, map(choice, graph.turns, graph.exits))))
