"""Value iteration, from below and from above at once. That is also called interval iteration.

Start every board too low, and apply the Bellman update: a roll is the average of its outcomes, and
a choice is the best of its moves. One pass over the boards is a *sweep*. The values rise, and never
pass the true ones. Start too high, and they fall. So the gap between the two is a true bound on the
error. It closes quickly in most real games; but never where a player can wait for ever, and hardly
at all where an ending is very unlikely.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from math import fsum, log
from operator import itemgetter, mul, sub
from typing import NamedTuple, TypeAlias

from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.rules.limits import Stop
from fnsearch.rules.scores import Score
from fnsearch.solving.graph import Graph, Valuation
from fnsearch.solving.stopping import stoppable

Values: TypeAlias = tuple[float, ...]

#: Each move pushes the bounds apart by this much. That outweighs any rounding, and makes the sooner
#: of two equal endings look the better, so that the moves which are chosen do not circle.
MARGIN = 1e-15
ROUND = 8  # sweeps between looks at the gap


class Bounds(NamedTuple):
    """A lower and an upper bound on each board's value."""

    low: Values
    high: Values
    sweeps: int = 0

    @property
    def gaps(self) -> Values:
        return tuple(map(sub, self.high, self.low))


def value_iteration(part: Graph, gap: float, most_sweeps: int, stop: Stop) -> Valuation:
    """Find a component's values to within half of `gap`, if `most_sweeps` are enough for that.

    Its endings come last, and lie from -1 to 1.
    """
    sweep = bellman_update(part)
    endings = tuple([float(result) for result in part.results if result is not None])
    size = len(part.exits) - len(endings)

    def narrowed(bounds: Bounds, _: int) -> Bounds:
        return Bounds(sweep(bounds.low, -MARGIN), sweep(bounds.high, MARGIN), bounds.sweeps + 1)

    def close_in(before: Bounds, sweeps: int) -> Bounds | Reduced[Bounds]:
        after = reduce(narrowed, before, stoppable(stop, range(ROUND), every=1))
        gaps = after.gaps
        if max(gaps) <= gap:
            return reduced(after)
        shrinkage = sum(gaps) / sum(before.gaps)
        to_come = ROUND * log(gap / max(gaps)) / log(shrinkage) if shrinkage < 1 else most_sweeps
        return after if sweeps + to_come <= most_sweeps else reduced(after)

    wide = Bounds((-2.0,) * size + endings, (2.0,) * size + endings)
    low, high, sweeps = last = reduce(close_in, wide, range(ROUND, most_sweeps + 1, ROUND))
    steps = sweeps * sum(map(len, part.exits))
    if max(last.gaps) > gap:
        return Valuation((), (), steps=steps)
    least, most = min((0, *endings)), max((0, *endings))
    values = tuple([max(least, min((low[n] + high[n]) / 2, most)) for n in range(size)])
    choices = tuple([sure_choice(part, last, n) for n in range(size)])
    return Valuation(values, choices, gap / 2, steps)


def bellman_update(part: Graph) -> Callable[[Values, float], Values]:
    """Return the function that makes one sweep: it updates every roll, and then every choice."""
    # A sweep lists the rolls' values first, then the choices', and then the endings'.
    order = tuple(sorted(range(len(part.exits)), key=lambda n: not part.odds[n]))
    place = dict(zip(order, count()))
    rolls = tuple([outcomes(odds) for odds in part.odds if odds])
    choices = tuple(
        [
            (max if turn == 1 else min, picker(tuple([place[child] for child in exits])))
            for exits, turn, odds in zip(part.exits, part.turns, part.odds, strict=True)
            if exits and not odds
        ]
    )
    by_kind, by_number = picker(order), picker(tuple([place[n] for n in range(len(order))]))

    def sweep(values: Values, margin: float) -> Values:
        means = tuple([fsum(map(mul, odds, children(values))) + margin for odds, children in rolls])
        rolled = means + by_kind(values)[len(means) :]
        bests = tuple([best(children(rolled)) + margin for best, children in choices])
        return by_number(means + bests + rolled[len(means) + len(bests) :])

    return sweep


def picker(places: tuple[int, ...]) -> Callable[[Values], Values]:
    """Return a quick function that picks the items at these places out of a tuple."""
    first = places[0]
    return itemgetter(*places) if len(places) > 1 else itemgetter(slice(first, first + 1))


def outcomes(odds: tuple[tuple[int, Score], ...]) -> tuple[Values, Callable[[Values], Values]]:
    """A roll's probabilities, scaled to sum to 1; and the function that picks out its children."""
    children, weights = zip(*odds, strict=True)
    floats = tuple(map(float, weights))
    total = fsum(floats)
    return tuple([each / total for each in floats]), picker(children)


def sure_choice(part: Graph, bounds: Bounds, n: int) -> int | None:
    """The move whose worst case is the best for the player who makes it."""
    if part.odds[n]:
        return None
    if part.turns[n] == 1:
        return max(reversed(part.exits[n]), key=bounds.low.__getitem__)
    return min(reversed(part.exits[n]), key=bounds.high.__getitem__)
