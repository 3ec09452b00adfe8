"""Solving a graph with dice loop by loop, from the end of the game back to its start.

Once everything after a loop is solved, it is a small game of its own, whose ways out are endings.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import chain, count, repeat
from types import MappingProxyType
from typing import Any, NamedTuple

from pyrsistent import PVector, pvector
from toolz import concat

from fnsearch.errors import GaveUpError, Remedy
from fnsearch.fp.combinators import reduce
from fnsearch.rules.limits import Stop
from fnsearch.rules.scores import Score, add_weighted
from fnsearch.solving.graph import Graph, Valuation, components, has_cycle
from fnsearch.solving.retrograde import solve_without_dice
from fnsearch.solving.stopping import unless_stopped
from fnsearch.solving.strategy_iteration import MOST_STEPS, strategy_iteration
from fnsearch.solving.value_iteration import value_iteration
from fnsearch.text import counted

SMALL = 100  # boards, in a loop whose equations are quickly solved
MEDIUM, FEW_STEPS = 1000, 15  # boards, in one whose equations may be; if so, in steps for each move
FEW_SWEEPS, MOST_SWEEPS = 600, 20_000
#: As a share of the largest points: all that sweeps may be out by, over any chain of loops.
MOST_ERROR = 3e-10


class Solved(NamedTuple):
    """For each board: its value to the first player, where to go, and how far out it may be."""

    values: PVector[Any]
    choices: PVector[int | None]
    errors: PVector[float]
    exact: bool = True
    boards: int = 0  # so far


def solve_with_dice(graph: Graph, ask: Stop) -> Solved:
    """The whole graph, solved. `go_on` is told of the boards so far."""

    def solve(solved: Solved, boards: tuple[int, ...]) -> Solved:
        values, choices, errors, exact, done = solved
        stop = lambda _: ask(done)
        loop = unless_stopped(stop, 0, boards) if len(boards) > 1 or done % 500 == 0 else boards
        inherited = max([errors[to] for n in loop for to in graph.exits[n]], default=0)
        has_dice = has_cycle(graph.exits, loop) and any(graph.odds[n] for n in loop)
        order, found = (
            with_dice(graph, values, loop, (MOST_ERROR - inherited) / 60, stop)
            if has_dice
            else (loop, exactly(graph, values, loop, stop))
        )
        error = inherited + found.error
        return Solved(
            values.mset(*concat(zip(order, found.values, strict=False))),
            choices.mset(*concat(zip(order, found.choices, strict=False))),
            errors.mset(*concat(zip(order, repeat(error)))) if error else errors,
            exact and not has_dice,
            done + len(loop),
        )

    size = len(graph.exits)
    unsolved = Solved(pvector(graph.results), pvector((None,) * size), pvector((0.0,) * size))
    return reduce(solve, unsolved, components(graph.exits, lambda _: ask(0)))


def exactly(graph: Graph, values: PVector[Any], loop: tuple[int, ...], stop: Stop) -> Valuation:
    """A loop with no dice in it; or a lone board, whose children are all solved."""
    if has_cycle(graph.exits, loop):
        return on_its_own(graph, values, loop, lambda part: solve_without_dice(part, stop))
    (n,) = loop
    if graph.odds[n]:
        nothing: Score = 0
        shares = ((p, values[child]) for child, p in graph.odds[n])
        return Valuation(
            (reduce(lambda total, share: add_weighted(total, *share), nothing, shares),), (None,)
        )
    pick = max if graph.turns[n] == 1 else min
    choice = pick(reversed(graph.exits[n]), key=values.__getitem__, default=None)
    return Valuation((values[n if choice is None else choice],), (choice,))


def with_dice(
    graph: Graph, values: PVector[Any], loop: tuple[int, ...], gap: float, stop: Stop
) -> tuple[tuple[int, ...], Valuation]:
    """The loop's boards, in some order, and their worth, by the first way that will do."""
    rolls_first = tuple(sorted(loop, key=lambda n: not graph.odds[n]))
    moves = sum(len(graph.exits[n]) for n in loop)
    patience = min(MOST_SWEEPS, MOST_STEPS // moves)
    short_equations = loop, lambda part: strategy_iteration(part, FEW_STEPS * moves, stop)
    quick_sweeps = rolls_first, lambda part: value_iteration(part, gap, FEW_SWEEPS, stop)
    equations = loop, lambda part: strategy_iteration(part, MOST_STEPS, stop)
    slow_sweeps = rolls_first, lambda part: value_iteration(part, gap, patience, stop)
    every_way = short_equations, quick_sweeps, equations, slow_sweeps
    ways = every_way[2 if len(loop) <= SMALL else 0 if len(loop) <= MEDIUM else 1 :]
    tries = ((order, on_its_own(graph, values, order, scaled(way))) for order, way in ways)
    if found := next(((order, worth) for order, worth in tries if worth.values), None):
        return found
    raise GaveUpError(
        f"a loop of {counted(len(loop), 'board')} with dice would take over {MOST_STEPS:,} steps, "
        "since play there can go on for ever, or very nearly",
        Remedy.END_THE_LOOP,
        Remedy.SEARCH_INSTEAD,
    )


def scaled(way: Callable[[Graph], Valuation | None]) -> Callable[[Graph], Valuation]:
    """A way that needs endings from -1 to 1, as one that takes any. If it fails, it finds none."""

    def for_any_endings(part: Graph) -> Valuation:
        largest = max((abs(Fraction(x)) for x in part.results if x is not None), default=0) or 1
        shares = tuple([None if x is None else Fraction(x) / largest for x in part.results])
        found, scale = way(part._replace(results=shares)) or Valuation((), ()), float(largest)
        return found._replace(values=tuple([value * scale for value in found.values]))

    return for_any_endings


def on_its_own(
    graph: Graph, values: PVector[Any], loop: tuple[int, ...], way: Callable[[Graph], Valuation]
) -> Valuation:
    """A loop, solved as a graph of just its boards and then its ways out, numbered afresh."""
    reached = frozenset(chain.from_iterable(graph.exits[n] for n in loop))
    ways_out = tuple(sorted(reached.difference(loop)))
    boards, ends = loop + ways_out, ((),) * len(ways_out)
    place = MappingProxyType(dict(zip(boards, count())))
    part = Graph(
        tuple([tuple(map(place.__getitem__, graph.exits[n])) for n in loop]) + ends,
        tuple([graph.turns[n] for n in boards]),
        (None,) * len(loop) + tuple([values[n] for n in ways_out]),
        tuple([tuple([(place[child], p) for child, p in graph.odds[n]]) for n in loop]) + ends,
    )
    found = way(part)
    return found._replace(choices=tuple([n if n is None else boards[n] for n in found.choices]))
