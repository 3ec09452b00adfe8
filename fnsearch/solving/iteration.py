"""A loop with dice in it: guess every choice, value the guess, improve it, until nothing changes.

This is Hoffman and Karp's strategy iteration. Plain iteration on the values has two traps: a small
step is not a small error, and it can stick at a value that a player could beat by waiting for
ever. Here each guess is valued outright, by solving its equations. And every move is discounted,
by one part in 2**80, so that endless play is worth 0 and there is only one fixed point. That costs
under 1e-9 unless games last 1e15 moves on average. Floats could not show so small a discount, so
the numbers are ints, in units of 2**-240.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from types import MappingProxyType
from typing import Any, TypeAlias

from pyrsistent import PVector, pvector
from toolz import concat

from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced
from fnsearch.rules.scores import Score
from fnsearch.solving.graph import Graph

BITS = 240
ONE = 1 << BITS
KEPT = ONE - (ONE >> 80)  # of a value, after one move
NOTICEABLE = ONE >> 130  # far above the rounding, and far below the discount
BOLD_ROUNDS = 6
CONSTANT = -1

#: A board's value, as a weight for each other board's value, and for the CONSTANT one.
Equation: TypeAlias = MappingProxyType[int, int]
Choices: TypeAlias = tuple[int | None, ...]


def iterated(graph: Graph) -> tuple[tuple[Score, ...], Choices]:
    """The values and the choices of a loop, whose boards come before its endings."""
    endings = tuple([Fraction(result) for result in graph.results if result is not None])
    size, largest = len(graph.exits) - len(endings), max(map(abs, endings), default=0) or 1
    known = tuple([int(ending / largest * ONE) for ending in endings])
    rolls = tuple([rolling(odds, size, known) for odds in graph.odds[:size]])
    choosers = tuple([n for n in range(size) if not rolls[n]])

    def going_to(child: Any) -> Equation:
        if child < size:
            return MappingProxyType({child: KEPT})
        return MappingProxyType({CONSTANT: known[child - size] * KEPT >> BITS})

    def improvements(choices: PVector[Any], values: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
        bests = (
            (n, (max if graph.turns[n] == 1 else min)(graph.exits[n], key=values.__getitem__))
            for n in choosers
        )
        return tuple(
            [(n, best) for n, best in bests if abs(values[best] - values[choices[n]]) > NOTICEABLE]
        )

    Guess = tuple[PVector[Any], int]

    def improve(guess: Guess) -> Guess | Reduced[tuple[tuple[int, ...], Choices]]:
        choices, rounds = guess
        values = (
            solution(
                tuple([roll or going_to(pick) for roll, pick in zip(rolls, choices, strict=True)])
            )
            + known
        )
        better = improvements(choices, values)
        if not better:
            return reduced((values, tuple(choices)))
        # Both players improving at once is quicker, but only taking turns is sure to end.
        seconds = tuple([(n, best) for n, best in better if graph.turns[n] == -1])
        return choices.mset(
            *concat(better if rounds < BOLD_ROUNDS else seconds or better)
        ), rounds + 1

    first = pvector([None if rolls[n] else graph.exits[n][-1] for n in range(size)])
    values, choices = iterate_until(improve, (first, 0))
    scale = Fraction(largest)
    return tuple(
        [value * scale.numerator / (scale.denominator << BITS) for value in values[:size]]
    ), choices


def rolling(odds: tuple[tuple[int, Score], ...], size: int, known: tuple[int, ...]) -> Equation:
    """The equation of a roll, if any. Its weights are scaled to sum to 1, as floats may not."""
    ratios = tuple([(child, *p.as_integer_ratio()) for child, p in odds])
    weights = tuple([(child, (top << BITS) // bottom) for child, top, bottom in ratios])
    total = sum([weight for _, weight in weights])
    return summed(
        (child, weight * KEPT // total)
        if child < size
        else (CONSTANT, weight * known[child - size] // total * KEPT >> BITS)
        for child, weight in weights
    )


def summed(terms: Iterable[tuple[int, int]]) -> Equation:
    """An equation from `(board, weight)` terms, in which a board may come up more than once."""
    listed = tuple(terms)
    totals = ((board, sum([w for m, w in listed if m == board])) for board, _ in listed)
    return MappingProxyType(dict(totals))


def solution(equations: tuple[Equation, ...]) -> tuple[int, ...]:
    """The values that satisfy the equations, by Gauss's elimination.

    From the last board back, rewrite each in terms of earlier ones only; then work forward. The
    boards are numbered breadth first, so in most games that keeps the equations short.
    """

    def eliminate(rewritten: PVector[Equation], n: int) -> PVector[Equation]:
        def substitute(equation: Equation) -> Equation | Reduced[Equation]:
            last = max(equation, default=CONSTANT)
            if last <= n:
                return reduced(equation)
            weight, its = equation[last], rewritten[last]
            added = MappingProxyType(
                {m: equation.get(m, 0) + (weight * w >> BITS) for m, w in its.items()}
            )
            return MappingProxyType({m: w for m, w in (equation | added).items() if m != last})

        short = iterate_until(substitute, rewritten[n])
        if n not in short:
            return rewritten.set(n, short)
        leaving = ONE - short[n]
        return rewritten.set(
            n, MappingProxyType({m: (w << BITS) // leaving for m, w in short.items() if m != n})
        )

    def evaluate(values: PVector[int], equation: Equation) -> PVector[int]:
        return values.append(
            sum([w if m == CONSTANT else w * values[m] >> BITS for m, w in equation.items()])
        )

    none_yet: PVector[int] = pvector()
    return tuple(
        reduce(
            evaluate,
            none_yet,
            reduce(eliminate, pvector(equations), reversed(range(len(equations)))),
        )
    )
