"""The one way in to the engine: one attempt at a question, or as many as the limits allow."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple, TypeVar

from fnsearch.engine.alpha_beta import alpha_beta
from fnsearch.engine.deepening import Answer, Attempt, Unfinished, deepening, nodes_in
from fnsearch.engine.records import FRESH, Carry, Interruption, Meter, Search
from fnsearch.engine.root import Question
from fnsearch.errors import FnsearchError, GaveUpError, Remedy
from fnsearch.fp.combinators import reduce
from fnsearch.fp.stack import within_the_stack
from fnsearch.fp.streams import Stream
from fnsearch.rules.game import Game
from fnsearch.rules.limits import DEEPEST, Stop, gave_up
from fnsearch.rules.scores import is_forced, outside

T = TypeVar("T")

WAYS_OUT = (Remedy.MAX_DEPTH, Remedy.STOP, Remedy.MONTE_CARLO, Remedy.GIVE_UP_AFTER)


def unwatched(nodes: int) -> None:
    """Show no progress."""


class Limits(NamedTuple):
    """How far to go. With `max_nodes` or `stop`, the answer is the best that was reached."""

    max_depth: int | None = None
    give_up_after: float = inf
    max_nodes: float = inf
    stop: Stop | None = None
    #: Is told the nodes so far, every now and then, for a display of progress. It returns nothing.
    watch: Callable[[int], object] = unwatched


def answer(attempt: Attempt[T], limits: Limits, carry: Carry = FRESH) -> Answer[T]:
    """The best answer within the limits. The `carry` of an exact one may be handed to another."""
    max_depth, give_up_after, max_nodes, stop, watch = limits
    if stop is None and max_nodes == inf:
        outcome = attempt(max_depth, Meter(give_up_after, watch), carry)
        return finished(outcome, give_up_after)

    def better(
        last: Answer[T] | Unfinished, latest: Answer[T] | Unfinished
    ) -> Answer[T] | Unfinished:
        if isinstance(latest, Answer):
            return latest
        ran_out = stop is None and nodes_in(latest.carry) >= give_up_after < max_nodes
        return latest if ran_out else last  # without a `stop`, giving up is still an error

    return finished(reduce(better, answers(attempt, limits)), give_up_after)


def answers(attempt: Attempt[T], limits: Limits) -> Stream[Answer[T] | Unfinished]:
    """Better and better answers, for as long as the limits allow."""
    max_depth, give_up_after, max_nodes, stop, watch = limits
    meter = Meter(
        min(give_up_after, max_nodes), lambda nodes: watch(nodes) or (stop and stop(nodes))
    )
    try_exact = stop is not None and max_depth is None and max_nodes == inf
    return deepening(attempt, max_depth or DEEPEST, meter, try_exact)


def attempt(
    question: Question[T],
    game: Game[Any, Any],
    board: Any,
    max_depth: int | None,
    meter: Meter,
    carry: Carry,
) -> Answer[T] | Unfinished:
    """One alpha-beta search, to its end or until it is broken off."""
    return ask(question, alpha_beta(game, board, max_depth, meter), carry)


def ask(question: Question[T], search: Search, carry: Carry) -> Answer[T] | Unfinished:
    """Put a question to a search."""
    try:
        value, scores, spent = within_the_stack(lambda: question(search, carry))
    except Interruption as interruption:
        return Unfinished(*interruption.args)
    except GaveUpError as too_deep:
        return Unfinished(carry, too_deep)
    has_winner = search.rules.has_winner
    _table, _killers, _nodes, guessed = spent
    # A deeper search cannot overturn a forced ending, or find a quicker one.
    proved = not guessed or (has_winner and all(map(is_forced, scores)))
    shown = tuple([outside(score, has_winner) for score in scores])
    return Answer(value, shown, proved, search.max_depth, spent)


def finished(outcome: Answer[T] | Unfinished, give_up_after: float = inf) -> Answer[T]:
    """`outcome`, if it is an answer."""
    if isinstance(outcome, Answer):
        return outcome
    error: FnsearchError = outcome.error or gave_up(give_up_after, *WAYS_OUT)
    raise error
