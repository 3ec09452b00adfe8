"""Solving a graph with dice, one strongly connected component at a time, from the end of the game.

Once everything after a component is solved, it is a small game of its own, whose endings are the
boards that it leads out to. Only a component with both dice and a cycle is hard. For that there are
two methods, and each is quick where the other is slow: value iteration, and strategy iteration.
"""

from __future__ import annotations

from fractions import Fraction
from itertools import count
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from toolz import merge

from fnsearch.errors import GaveUpError, Remedy
from fnsearch.fp.combinators import reduce
from fnsearch.rules.limits import Stop
from fnsearch.rules.scores import Score, add_weighted
from fnsearch.solving.graph import Graph, Valuation, components, has_cycle
from fnsearch.solving.retrograde import solve_without_dice
from fnsearch.solving.state_graph import Tiers, add_tier, find_in
from fnsearch.solving.stopping import unless_stopped
from fnsearch.solving.strategy_iteration import strategy_iteration
from fnsearch.solving.value_iteration import value_iteration
from fnsearch.text import counted

SMALL, MEDIUM = 100, 1000  # boards, in a component whose equations are, or may be, quick to solve
#: A step is one term of an equation, or one move in a sweep. A quick try at each method takes at
#: most this many for each of the component's moves, so it costs in proportion to the game's size.
QUICK_EQUATIONS, QUICK_SWEEPS = 100, 600
#: The limit on all other steps, over the whole game.
MOST_STEPS = 100_000_000
MOST_SWEEPS = 20_000
#: As a share of the largest points: all that value iteration may be out by, over the whole game.
MOST_ERROR = 3e-10
SHARES = 60  # a component may use only one such share of the error left, so it never runs out

#: A board's value for the first player, the board to move to, and how far out the value may be.
Verdict: TypeAlias = tuple[Score, int | None, float]


class Solved(NamedTuple):
    """The components that are solved so far."""

    #: A verdict for each board. It is no pvector, since the garbage collector would read it all.
    tiers: Tiers
    boards: int
    is_exact: bool
    steps_left: float


def solve_with_dice(graph: Graph, stop: Stop) -> tuple[Valuation, bool]:
    """Solve the whole graph, and say whether its values are exact. `stop` is told of the boards."""

    def solve_next(solved: Solved, component: tuple[int, ...]) -> Solved:
        tiers, done, is_exact, steps_left = solved

        def stop_here(_steps: int) -> object:
            return stop(done)

        is_time_to_ask = len(component) > 1 or done % 500 == 0
        boards = unless_stopped(stop, done, component) if is_time_to_ask else component
        if not has_cycle(graph.exits, boards):
            (board,) = boards
            verdict = solve_board(graph, solved, board)
            latest = MappingProxyType({board: verdict})
            return Solved(add_tier(tiers, latest), done + 1, is_exact, steps_left)
        part, numbers, inherited_error = subgame(graph, solved, boards)
        has_dice = any(part.odds)
        values, choices, error, steps = (
            solve_hard_part(part, (MOST_ERROR - inherited_error) / SHARES, steps_left, stop_here)
            if has_dice
            else solve_without_dice(part, stop_here)
        )
        targets = (None if choice is None else numbers[choice] for choice in choices)
        rows = zip(numbers[: len(boards)], values, targets, strict=False)
        verdicts = MappingProxyType(
            {n: (value, target, inherited_error + error) for n, value, target in rows}
        )
        still_exact = is_exact and not has_dice
        return Solved(
            add_tier(tiers, verdicts), done + len(boards), still_exact, steps_left - steps
        )

    last_first = components(graph.exits, lambda _steps: stop(0))
    whole = reduce(solve_next, Solved((), 0, True, MOST_STEPS), last_first)
    by_board = merge(whole.tiers)
    values, choices, _errors = zip(*(by_board[n] for n in range(len(graph.exits))), strict=True)
    return Valuation(values, choices), whole.is_exact


def solve_board(graph: Graph, solved: Solved, board: int) -> Verdict:
    """Solve a board that is in no cycle: its value comes straight from those of its children."""
    if (result := graph.results[board]) is not None:
        return result, None, 0
    children = {child: find_in(solved.tiers, child) for child in graph.exits[board]}
    error = max(error for _value, _choice, error in children.values())

    def value_of(child: int) -> Score:
        value: Score = children[child][0]
        return value

    def add_roll(total: Score, chance: tuple[int, Score]) -> Score:
        child, probability = chance
        return add_weighted(total, probability, value_of(child))

    if graph.odds[board]:
        nothing: Score = 0
        return reduce(add_roll, nothing, graph.odds[board]), None, error
    best = max if graph.turns[board] == 1 else min
    choice = best(reversed(graph.exits[board]), key=value_of)
    return value_of(choice), choice, error


def subgame(
    graph: Graph, solved: Solved, component: tuple[int, ...]
) -> tuple[Graph, tuple[int, ...], float]:
    """Cut a component out as a graph of its own, whose last boards are the ways out of it.

    With that come its boards' numbers in the whole graph, and the largest error among its endings.
    """
    reached = frozenset([child for n in component for child in graph.exits[n]])
    ways_out = tuple(sorted(reached.difference(component)))
    endings = tuple([find_in(solved.tiers, n) for n in ways_out])
    numbers, nowhere = component + ways_out, ((),) * len(ways_out)
    place = dict(zip(numbers, count()))
    part = Graph(
        tuple([tuple([place[child] for child in graph.exits[n]]) for n in component]) + nowhere,
        tuple([graph.turns[n] for n in numbers]),
        (None,) * len(component) + tuple([value for value, _choice, _error in endings]),
        tuple([tuple([(place[to], p) for to, p in graph.odds[n]]) for n in component]) + nowhere,
    )
    return part, numbers, max((error for _value, _choice, error in endings), default=0)


def solve_hard_part(part: Graph, gap: float, steps_left: float, stop: Stop) -> Valuation:
    """Solve a component with dice in a cycle, or raise GaveUpError if it takes too many steps."""
    size, moves = part.results.count(None), sum(map(len, part.exits))
    # Both methods need endings from -1 to 1.
    largest = max((abs(Fraction(x)) for x in part.results if x), default=1)
    scaled = part._replace(
        results=tuple([None if x is None else Fraction(x) / largest for x in part.results])
    )

    def by_equations(most_steps: float) -> Valuation:
        return strategy_iteration(scaled, most_steps, stop)

    def by_sweeps(most_steps: float) -> Valuation:
        return value_iteration(scaled, gap, min(MOST_SWEEPS, int(most_steps // moves)), stop)

    def quick_try() -> Valuation | None:
        if SMALL < size <= MEDIUM and (found := by_equations(QUICK_EQUATIONS * moves)).values:
            return found
        return swept if size > SMALL and (swept := by_sweeps(QUICK_SWEEPS * moves)).values else None

    def long_try() -> Valuation:
        allowance = QUICK_SWEEPS * moves
        first = by_equations(allowance + steps_left)
        second = None if first.values else by_sweeps(allowance + steps_left - first.steps)
        steps = first.steps + (second.steps if second else 0)
        return (second or first)._replace(steps=max(0, steps - allowance))

    quick = quick_try()
    found = quick._replace(steps=0) if quick else long_try()
    if not found.values:
        raise GaveUpError(
            f"a loop of {counted(size, 'board')} with dice would take over {MOST_STEPS:,} steps, "
            "since play there can go on for ever, or very nearly",
            Remedy.END_THE_LOOP,
            Remedy.SEARCH_INSTEAD,
        )
    scale = float(largest)
    return found._replace(values=tuple([value * scale for value in found.values]))
