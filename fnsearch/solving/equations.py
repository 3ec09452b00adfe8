"""Linear equations, with few terms each. The numbers are ints, in units of 2**-240."""

from __future__ import annotations

from collections.abc import Iterable
from types import MappingProxyType
from typing import TypeAlias

from pyrsistent import PVector, pvector

from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced

BITS = 240
ONE = 1 << BITS
CONSTANT = -1

#: A board's value, as a weight for each other board's value, and for the CONSTANT one.
Equation: TypeAlias = MappingProxyType[int, int]
NOTHING: Equation = MappingProxyType({})


def summed(terms: Iterable[tuple[int, int]]) -> Equation:
    """An equation from `(board, weight)` terms, in which a board may come up more than once."""

    def add(equation: Equation, term: tuple[int, int]) -> Equation:
        board, weight = term
        return MappingProxyType(
            equation | MappingProxyType({board: equation.get(board, 0) + weight})
        )

    return reduce(add, NOTHING, terms)


def solution(equations: tuple[Equation, ...]) -> tuple[int, ...]:
    """The values that satisfy the equations, by Gauss's elimination.

    From the last board back, rewrite each in terms of earlier ones only; then work forward. The
    boards are numbered breadth first, so in most games that keeps the equations short.
    """
    backward = reversed(range(len(equations)))
    rewritten = reduce(eliminate, pvector(equations), backward)
    none_yet: PVector[int] = pvector()
    return tuple(reduce(evaluate, none_yet, rewritten))


def eliminate(equations: PVector[Equation], n: int) -> PVector[Equation]:
    """The equations, with the `n`th rid of later boards, and then of its own."""

    def substitute(equation: Equation) -> Equation | Reduced[Equation]:
        last = max(equation, default=CONSTANT)
        if last <= n:
            return reduced(equation)
        weight, terms = equation[last], equations[last].items()
        added = MappingProxyType({m: equation.get(m, 0) + (weight * w >> BITS) for m, w in terms})
        return MappingProxyType({m: w for m, w in (equation | added).items() if m != last})

    short = iterate_until(substitute, equations[n])
    if n not in short:
        return equations.set(n, short)
    leaving = ONE - short[n]
    solved = MappingProxyType({m: (w << BITS) // leaving for m, w in short.items() if m != n})
    return equations.set(n, solved)


def evaluate(values: PVector[int], equation: Equation) -> PVector[int]:
    """The values so far, and then the next, which depends on those alone."""
    terms = (w if m == CONSTANT else w * values[m] >> BITS for m, w in equation.items())
    return values.append(sum(terms))
