"""Solving a graph with dice loop by loop, from the end of the game back to its start.

A *loop* is a largest set of boards that can all reach each other. Once everything after a loop is
solved, it is a small game of its own, whose ways out are endings.
"""

from __future__ import annotations

from itertools import chain, count
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from pyrsistent import PVector, pvector
from toolz import concat

from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced
from fnsearch.rules.scores import Score, add_share
from fnsearch.solving.graph import Edges, Graph, entrances
from fnsearch.solving.iteration import iterated
from fnsearch.solving.retrograde import retrograde, safe_choices

#: A board, and the rest of the stack. A board's complement, `~board`, means that it is finished.
Stack: TypeAlias = "tuple[int, Stack] | None"
Descent: TypeAlias = tuple[Stack, PVector[bool], PVector[int]]


class Solved(NamedTuple):
    """Each board's value for the first player, and the board to move to from it."""

    values: PVector[Any]
    choices: PVector[int | None]
    exact: bool


def loop_by_loop(graph: Graph) -> Solved:
    """The whole graph, solved."""

    def solve(solved: Solved, loop: tuple[int, ...]) -> Solved:
        values, choices, exact = solved
        if len(loop) == 1 and loop[0] not in graph.exits[loop[0]]:
            value, choice = at_a_glance(graph, values, loop[0])
            return Solved(values.set(loop[0], value), choices.set(loop[0], choice), exact)
        boards, small = part_of(graph, values, loop)
        has_dice = any(small.odds)
        worth, picks = iterated(small) if has_dice else without_dice(small)
        chosen = (None if pick is None else boards[pick] for pick in picks)
        return Solved(
            values.mset(*concat(zip(loop, worth, strict=False))),
            choices.mset(*concat(zip(loop, chosen, strict=False))),
            exact and not has_dice,
        )

    unsolved = Solved(pvector(graph.results), pvector((None,) * len(graph.exits)), True)
    return reduce(solve, unsolved, loops(graph.exits))


def without_dice(graph: Graph) -> tuple[tuple[Score, ...], tuple[int | None, ...]]:
    """The values and the choices, by retrograde analysis."""
    values, plies = retrograde(graph)
    return values, safe_choices(graph, values, plies)


def at_a_glance(graph: Graph, values: PVector[Any], n: int) -> tuple[Score, int | None]:
    """The value of a board whose children are all solved, and the child to choose."""
    if graph.odds[n]:
        nothing: Score = 0
        shares = ((p, values[child]) for child, p in graph.odds[n])
        return reduce(lambda total, share: add_share(total, *share), nothing, shares), None
    pick = max if graph.turns[n] == 1 else min
    choice = pick(reversed(graph.exits[n]), key=values.__getitem__, default=None)
    return values[n if choice is None else choice], choice


def part_of(
    graph: Graph, values: PVector[Any], loop: tuple[int, ...]
) -> tuple[tuple[int, ...], Graph]:
    """A loop's boards and then its ways out; and the graph of just those, numbered afresh."""
    reached = frozenset(chain.from_iterable(graph.exits[n] for n in loop))
    ways_out = tuple(sorted(reached.difference(loop)))
    place = MappingProxyType(dict(zip(loop + ways_out, count())))
    ends = ((),) * len(ways_out)
    return loop + ways_out, Graph(
        tuple([tuple(map(place.__getitem__, graph.exits[n])) for n in loop]) + ends,
        tuple([graph.turns[n] for n in loop + ways_out]),
        (None,) * len(loop) + tuple([values[n] for n in ways_out]),
        tuple([tuple([(place[child], p) for child, p in graph.odds[n]]) for n in loop]) + ends,
    )


def loops(exits: Edges) -> tuple[tuple[int, ...], ...]:
    """The loops, lone boards included, each after all that it leads to: Kosaraju's algorithm.

    >>> loops(((1,), (2, 3), (1,), ()))
    ((3,), (1, 2), (0,))
    """
    order = concat(descents(entrances(exits), tuple(range(len(exits)))))
    return tuple(tuple(sorted(loop)) for loop in descents(exits, tuple(order)[::-1]))


def descents(edges: Edges, starts: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """For each start not yet seen, the new boards that it reaches, depth first, as they finish."""

    def step(descent: Descent) -> Descent | Reduced[Descent]:
        stack, seen, finished = descent
        if stack is None:
            return reduced(descent)
        n, rest = stack
        if n < 0:
            return rest, seen, finished.append(~n)
        if seen[n]:
            return rest, seen, finished
        below: Stack = ~n, rest
        unseen = tuple([each for each in edges[n] if not seen[each]])
        return reduce(lambda pile, each: (each, pile), below, unseen), seen.set(n, True), finished

    Found = tuple[PVector[bool], PVector[tuple[int, ...]]]

    def descend(found: Found, start: int) -> Found:
        seen, groups = found
        if seen[start]:
            return found
        first: Descent = (start, None), seen, pvector()
        _stack, now_seen, finished = iterate_until(step, first)
        return now_seen, groups.append(tuple(finished))

    nothing: Found = pvector((False,) * len(edges)), pvector()
    _, groups = reduce(descend, nothing, starts)
    return tuple(groups)
