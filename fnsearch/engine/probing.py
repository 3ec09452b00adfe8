"""Finding a score by asking "is it at least this?", about quick wins and losses first."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from fnsearch.engine.records import Carry, Scored, Search
from fnsearch.fp.combinators import Reduced, iterate_until, reduced
from fnsearch.rules.scores import WIN, Score
from fnsearch.rules.typevars import B, M

#: The least and the most that a score can be, and the carry.
Bracket: TypeAlias = tuple[Score, Score, Carry[M]]


def score_by_probing(
    search: Search[B, M], look: Callable[[Score, Score, Carry[M]], Scored[M]], carry: Carry[M]
) -> Scored[M]:
    """The score that `look(alpha, beta, carry)` searches for, and not just a bound on it.

    Points and estimates can be any number, so they take one wide window. A probe for a win needs
    only a null window, with no room inside it, which prunes far more. The table keeps what each
    probe found, for the next. So a quick win is found even in a game that is far too big to solve;
    but in a draw or a long game, the early probes are wasted.
    """
    if not search.rules.has_winner or search.max_depth is not None:
        return look(-inf, inf, carry)

    def narrow(known: Bracket[M]) -> Bracket[M] | Reduced[Scored[M]]:
        least, most, before = known
        if least >= most:  # they cross only if the rules contradict themselves
            return reduced((least, before))
        threshold = next_threshold(least, most)
        bound, after = look(threshold - 1, threshold, before)
        return (bound, most, after) if bound >= threshold else (least, bound, after)

    unknown: Bracket[M] = -WIN, WIN, carry
    return iterate_until(narrow, unknown)


def next_threshold(least: Score, most: Score) -> Score:
    """What to ask next: about quick wins and losses first, since those are shallow searches.

    The distance asked about doubles until a win is found. Then ask for a quicker one than that.
    """
    if most < -least:
        return 1 - next_threshold(-most, -least)  # the same question, from the other side
    soonest = WIN - most
    return least + 1 if least > 0 else max(WIN - max(2 * soonest - 1, 1), 1)
