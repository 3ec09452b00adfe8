"""Finding an exact score from yes-or-no questions.

"Is the score at least this?" needs only a null window, with no room inside it, and that prunes
far more than a wide one. The table keeps what each question found out, for the next.
"""

from collections.abc import Callable
from itertools import count
from math import inf, nextafter
from typing import NamedTuple, TypeAlias

from fnsearch.engine.records import Carry, Plan
from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.rules.scores import WIN, Score

#: `ask(alpha, beta, carry)`: a search of one node or move, through a window.
Ask: TypeAlias = Callable[[Score, Score, Carry], tuple[Score, Carry]]


class Bracket(NamedTuple):
    """The score is known to lie from `least` to `most`."""

    least: Score
    most: Score
    carry: Carry


def just_below(score: Score) -> Score:
    """The alpha that makes a null window with `score` as its beta."""
    return nextafter(score, -inf) if -1e300 < score < 1e300 else -inf


def exact_score(plan: Plan, ask: Ask, carry: Carry) -> tuple[Score, Carry]:
    """The score itself. Points and estimates can be any number, so they take one wide window."""
    if not plan.rules.has_winner or plan.max_depth is not None:
        return ask(-inf, inf, carry)

    def narrow(known: Bracket, _: int) -> Bracket | Reduced[Bracket]:
        if known.least >= known.most:  # they cross only if the rules contradict themselves
            return reduced(known)
        threshold = next_threshold(known.least, known.most)
        bound, carried = ask(threshold - 1, threshold, known.carry)
        if bound >= threshold:
            return Bracket(bound, known.most, carried)
        return Bracket(known.least, bound, carried)

    settled = reduce(narrow, Bracket(-WIN, WIN, carry), count())
    return settled.least, settled.carry


def next_threshold(least: Score, most: Score) -> Score:
    """What to ask next: about quick wins and losses first, since those are shallow searches.

    The distance asked about doubles until an ending is found, and is then bisected.
    """
    if most < -least:
        return 1 - next_threshold(-most, -least)  # the same question, from the other side
    soonest, latest = WIN - most, WIN - least
    return WIN - min(max(2 * soonest - 1, 1), (soonest + latest - 1) // 2)
