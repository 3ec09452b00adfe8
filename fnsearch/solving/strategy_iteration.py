"""A loop with dice in it: guess every choice, value the guess, improve it, until nothing changes.

This is Hoffman and Karp's strategy iteration. Each guess is valued outright, by solving its
equations, so long odds do not slow it. And every move is discounted a little, so that endless play
is worth 0 and there is only one fixed point. The discount must be too small to show in the longest
game that ends. That is far too small for a float, so `equations` works in ints.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from fractions import Fraction
from itertools import starmap
from operator import itemgetter
from types import MappingProxyType
from typing import Any, TypeAlias

from pyrsistent import PVector, pvector
from toolz import concat

from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced
from fnsearch.rules.limits import Stop
from fnsearch.rules.scores import Score
from fnsearch.solving.graph import Graph, Valuation
from fnsearch.solving.stopping import stoppable, ticks

# These are all in bits: 40 stands for 2**40.
LENGTHS = (64, 256, 1024)  # rolls in a game, at most: the shorter, the shorter the ints can be
UNSEEN = 60  # how far below 1 the discount's effect must be, and so the rounding of answers

BEYOND_REACH = -1
BOLD_ROUNDS = 6

Guess: TypeAlias = tuple[PVector[Any], int]  # the choices, and the rounds so far

CONSTANT = -1
MOST_STEPS = 100_000_000  # a step is one term, in numbers of ordinary length
ORDINARY_BITS = 600

#: A board's value, as a weight for each other board's value, and for the CONSTANT one.
Equation: TypeAlias = MappingProxyType[int, int]
#: The boards in one equation, or in each of them; and the steps so far.
Row: TypeAlias = tuple[frozenset[int], int]
DryRun: TypeAlias = tuple[PVector[frozenset[int]], int]


def strategy_iteration(loop: Graph, steps: int, stop: Stop) -> Valuation | None:
    """The loop's values, or None if its equations would take more than that many steps.

    Its endings come last, and lie from -1 to 1.
    """
    at_worst = longest_odds(loop)

    def if_long_enough(_: int, length: int) -> int | Reduced[int]:
        ends = ends_within(loop, length, steps, stop)
        return reduced(BEYOND_REACH) if ends is None else reduced(length + 1) if ends else at_worst

    worth_trying = (length for length in LENGTHS if 8 * length < at_worst)
    enough = reduce(if_long_enough, at_worst, worth_trying)
    return None if enough == BEYOND_REACH else discounted(loop, enough, steps, stop)


def longest_odds(loop: Graph) -> int:
    """The odds against any way out, at worst: it may need the rarest outcome of every roll."""
    rarest = (min(p for _, p in odds).as_integer_ratio() for odds in loop.odds if odds)
    return sum((bottom // top).bit_length() for top, bottom in rarest)


def ends_within(loop: Graph, length: int, steps: int, stop: Stop) -> bool | None:
    """Whether games have no more than that many rolls on average, however they are played.

    Let each roll have a tiny chance of ringing a bell, and let both players try to ring it.
    It is None if even this is too much work.
    """
    bell, tiny = len(loop.exits), Fraction(1, 2 ** (length + 5))
    ringing = Graph(
        (*loop.exits, ()),
        (1,) * (bell + 1),
        (*(None if result is None else 0 for result in loop.results), 1),
        (*(odds and (*odds, (bell, tiny)) for odds in loop.odds), ()),
    )
    rung = discounted(ringing, length + 5, steps, stop)
    return None if rung is None else max(rung.values) < 2**-5


def discounted(loop: Graph, length: int, steps: int, stop: Stop) -> Valuation | None:
    """The values, with a discount that does not show in a game of that length."""
    endings = tuple([Fraction(result) for result in loop.results if result is not None])
    size = len(loop.exits) - len(endings)
    discount = length + size.bit_length() + UNSEEN
    bits = 2 * discount + UNSEEN + 20  # the discount magnifies both rounding and a poor choice
    one = 1 << bits
    kept, noticeable = one - (one >> discount), one >> (discount + UNSEEN)
    known = tuple([int(ending * one) for ending in endings])

    def term(child: int, weight: int) -> tuple[int, int]:
        return (child, weight) if child < size else (CONSTANT, weight * known[child - size] >> bits)

    most = min(steps, most_steps(bits))
    if size > most:
        return None
    weights = (weighted(odds, kept) for odds in stoppable(stop, loop.odds[:size]))
    rolls = tuple([collect_terms(starmap(term, each)) for each in weights])
    choosers = tuple([n for n in range(size) if not rolls[n]])

    def improve(guess: Guess) -> Guess | Reduced[Valuation | None]:
        choices, rounds = guess
        equations = tuple(
            [rolls[n] or collect_terms((term(choices[n], kept),)) for n in range(size)]
        )
        if not is_within_reach(equations, most, stop):
            return reduced(None)
        values = gaussian_elimination(equations, bits, stop) + known
        bests = ((n, best_exit(loop, values, n)) for n in choosers)
        better = tuple(
            (n, to) for n, to in bests if abs(values[to] - values[choices[n]]) > noticeable
        )
        if not better:
            return reduced(Valuation(rounded(values[:size], bits), tuple(choices), 0))
        # Both players improving at once is quicker, but only taking turns is sure to end.
        second_players = tuple((n, to) for n, to in better if loop.turns[n] == -1)
        changes = better if rounds < BOLD_ROUNDS else second_players or better
        return choices.mset(*concat(changes)), rounds + 1

    first = pvector([None if rolls[n] else loop.exits[n][-1] for n in range(size)])
    return iterate_until(improve, (first, 0))


def rounded(values: tuple[int, ...], bits: int) -> tuple[Score, ...]:
    """The values as floats, with what the discount took rounded away."""
    places = UNSEEN - 2
    return tuple([((value << places) + (1 << bits - 1) >> bits) / 2**places for value in values])


def best_exit(loop: Graph, values: tuple[int, ...], n: int) -> int:
    """Where the player to move would rather go."""
    pick = max if loop.turns[n] == 1 else min
    return pick(loop.exits[n], key=values.__getitem__)


def weighted(odds: tuple[tuple[int, Score], ...], kept: int) -> tuple[tuple[int, int], ...]:
    """The odds as weights that sum to `kept`. As floats, they may not have summed to quite 1."""
    ratios = tuple([(child, *p.as_integer_ratio()) for child, p in odds])
    weights = tuple([(child, top * kept // bottom) for child, top, bottom in ratios])
    total = sum([weight for _, weight in weights])
    return tuple([(child, weight * kept // total) for child, weight in weights])


def collect_terms(terms: Iterable[tuple[int, int]]) -> Equation:
    """An equation from `(board, weight)` terms, in which a board may come up more than once."""
    by_board = itertools.groupby(tuple(sorted(terms)), key=itemgetter(0))
    return MappingProxyType({n: sum(weight for _, weight in alike) for n, alike in by_board})


def gaussian_elimination(equations: tuple[Equation, ...], bits: int, stop: Stop) -> tuple[int, ...]:
    """The values that satisfy the equations, by Gauss's elimination.

    From the last board back, rewrite each in terms of earlier ones only; then work forward. The
    boards are numbered breadth first, so in most games that keeps the equations short.
    """

    def eliminate(so_far: PVector[Equation], n: int) -> PVector[Equation]:
        """The equations, with the `n`th rid of later boards, and then of its own."""

        def substitute(equation: Equation, _: None) -> Equation | Reduced[Equation]:
            last = max(equation, default=CONSTANT)
            if last <= n:
                return reduced(equation)
            weight, terms = equation[last], so_far[last].items()
            more = MappingProxyType(
                {m: equation.get(m, 0) + (weight * w >> bits) for m, w in terms}
            )
            return MappingProxyType({m: w for m, w in (equation | more).items() if m != last})

        short = reduce(substitute, so_far[n], ticks(stop, 32))
        if n not in short:
            return so_far.set(n, short)
        leaving = (1 << bits) - short[n]
        solved = MappingProxyType({m: (w << bits) // leaving for m, w in short.items() if m != n})
        return so_far.set(n, solved)

    def evaluate(values: PVector[int], equation: Equation) -> PVector[int]:
        """The values so far, and then the next, which depends on those alone."""
        terms = (w if m == CONSTANT else w * values[m] >> bits for m, w in equation.items())
        return values.append(sum(terms))

    backward = stoppable(stop, reversed(range(len(equations))), every=32)
    rewritten = reduce(eliminate, pvector(equations), backward)
    none_yet: PVector[int] = pvector()
    return tuple(reduce(evaluate, none_yet, stoppable(stop, rewritten)))


def most_steps(bits: int) -> float:
    """The limit, in numbers of that length."""
    return MOST_STEPS / max(1, bits / ORDINARY_BITS) ** 2


def is_within_reach(equations: tuple[Equation, ...], most: float, stop: Stop) -> bool:
    """Whether `gaussian_elimination` takes no more than `most` steps. This is a dry run, with no numbers."""

    def eliminate(so_far: DryRun, n: int) -> DryRun | Reduced[DryRun]:
        rewritten, steps_before = so_far

        def substitute(row: Row, _: None) -> Row | Reduced[Row]:
            boards, steps = row
            last = max(boards, default=CONSTANT)
            if last <= n or steps > most:
                return reduced(row)
            return boards.union(rewritten[last]).difference((last,)), steps + len(boards)

        boards, steps = reduce(substitute, (rewritten[n], steps_before), ticks(stop, 256))
        after = rewritten.set(n, boards.difference((n,))), steps
        return reduced(after) if steps > most else after

    if len(equations) ** 3 <= most:
        return True
    backward = stoppable(stop, reversed(range(len(equations))), every=32)
    _, steps = reduce(eliminate, (pvector(map(frozenset, equations)), 0), backward)
    return steps <= most
