"""A loop with dice in it: guess every choice, value the guess, improve it, until nothing changes.

This is Hoffman and Karp's strategy iteration. Plain iteration on the values has two traps: a small
step is not a small error, and it can stick at a value that a player could beat by waiting for
ever. Here each guess is valued outright, by solving its equations. And every move is discounted,
by one part in 2**80, so that endless play is worth 0 and there is only one fixed point. That costs
under 1e-9 unless games last 1e15 moves on average. Floats could not show so small a discount, so
`equations` works in ints.
"""

from __future__ import annotations

from fractions import Fraction
from itertools import starmap
from typing import Any, TypeAlias

from pyrsistent import PVector, pvector
from toolz import concat

from fnsearch.fp.combinators import Reduced, iterate_until, reduced
from fnsearch.rules.scores import Score
from fnsearch.solving.equations import BITS, CONSTANT, ONE, solution, summed
from fnsearch.solving.graph import Graph

KEPT = ONE - (ONE >> 80)  # of a value, after one move
NOTICEABLE = ONE >> 130  # far above the rounding, and far below the discount
FINEST = 2**60  # answers are rounded to one part in this, so that the discount does not show
BOLD_ROUNDS = 6

Choices: TypeAlias = tuple[int | None, ...]
Guess: TypeAlias = tuple[PVector[Any], int]  # the choices, and the rounds so far


def iterated(graph: Graph) -> tuple[tuple[Score, ...], Choices]:
    """The values and the choices of a loop, whose boards come before its endings."""
    endings = tuple([Fraction(result) for result in graph.results if result is not None])
    size, largest = len(graph.exits) - len(endings), max(map(abs, endings), default=0) or 1
    known = tuple([int(ending / largest * ONE) for ending in endings])

    def term(child: int, weight: int) -> tuple[int, int]:
        return (child, weight) if child < size else (CONSTANT, weight * known[child - size] >> BITS)

    rolls = tuple([summed(starmap(term, weighted(odds))) for odds in graph.odds[:size]])
    choosers = tuple([n for n in range(size) if not rolls[n]])

    def valued(choices: PVector[Any]) -> tuple[int, ...]:
        equations = (rolls[n] or summed((term(choices[n], KEPT),)) for n in range(size))
        return solution(tuple(equations)) + known

    def improve(guess: Guess) -> Guess | Reduced[tuple[tuple[int, ...], Choices]]:
        choices, rounds = guess
        values = valued(choices)
        bests = ((n, best_exit(graph, values, n)) for n in choosers)
        better = tuple(
            (n, to) for n, to in bests if abs(values[to] - values[choices[n]]) > NOTICEABLE
        )
        if not better:
            return reduced((values, tuple(choices)))
        # Both players improving at once is quicker, but only taking turns is sure to end.
        second_players = tuple((n, to) for n, to in better if graph.turns[n] == -1)
        changes = better if rounds < BOLD_ROUNDS else second_players or better
        return choices.mset(*concat(changes)), rounds + 1

    first = pvector([None if rolls[n] else graph.exits[n][-1] for n in range(size)])
    values, choices = iterate_until(improve, (first, 0))
    shares = ((value * FINEST + ONE // 2) >> BITS for value in values[:size])
    top, bottom = largest.as_integer_ratio()
    return tuple([share * top / (bottom * FINEST) for share in shares]), choices


def best_exit(graph: Graph, values: tuple[int, ...], n: int) -> int:
    """Where the player to move would rather go."""
    pick = max if graph.turns[n] == 1 else min
    return pick(graph.exits[n], key=values.__getitem__)


def weighted(odds: tuple[tuple[int, Score], ...]) -> tuple[tuple[int, int], ...]:
    """The odds as discounted weights. They are scaled to sum to 1 first, as floats may not."""
    ratios = tuple([(child, *p.as_integer_ratio()) for child, p in odds])
    weights = tuple([(child, (top << BITS) // bottom) for child, top, bottom in ratios])
    total = sum([weight for _, weight in weights])
    return tuple([(child, weight * KEPT // total) for child, weight in weights])
