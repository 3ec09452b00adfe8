"""The best answer that a search's limits allow."""

from math import inf
from typing import NamedTuple

from fnsearch.engine.descent import Budget
from fnsearch.engine.records import fresh, nodes_in
from fnsearch.errors import Remedy
from fnsearch.fp.combinators import reduce
from fnsearch.fp.streams import Stream
from fnsearch.rules.limits import DEEPEST, GoOn, gave_up
from fnsearch.rules.referee import Rules
from fnsearch.rules.typevars import B, M, T
from fnsearch.rules.watching import always
from fnsearch.searching.attempt import Answer, Outcome, Task, attempt
from fnsearch.searching.deepening import deepening
from fnsearch.searching.warming_up import is_worth_warming_up, warmed_up

WAYS_OUT = (Remedy.MAX_DEPTH, Remedy.STOP, Remedy.MONTE_CARLO, Remedy.GIVE_UP_AFTER)


class Limits(NamedTuple):
    """How far to go."""

    max_depth: int | None = None
    give_up_after: float = inf
    max_nodes: float = inf
    go_on: GoOn = always
    #: Whether `go_on` is a caller's `stop`. Giving up is then no error, but one more way to stop.
    has_stop: bool = False


def answer(task: Task[B, M, T], limits: Limits) -> Answer[M, T]:
    """The answer at `max_depth`, or the exact one; or if it may be stopped, the best so far."""
    max_depth, give_up_after, max_nodes, go_on, has_stop = limits
    budget = Budget(min(give_up_after, max_nodes), go_on)
    if not has_stop and max_nodes == inf:
        return finished(in_full(task, max_depth, budget), give_up_after)
    try_exact = max_depth is None and max_nodes == inf
    found = best_so_far(task, deepening(task, max_depth or DEEPEST, budget, try_exact))
    is_final = found.proved or found.depth == max_depth
    has_given_up = give_up_after < max_nodes and nodes_in(found.carry) >= give_up_after
    if has_given_up and not (has_stop or is_final):
        raise gave_up(give_up_after, Remedy.GIVE_UP_AFTER)
    return found


def in_full(task: Task[B, M, T], max_depth: int | None, budget: Budget) -> Outcome[M, T]:
    """The one search that was asked for."""
    if max_depth and is_worth_warming_up(task.rules, task.board, max_depth):
        return warmed_up(task, max_depth, budget)
    return attempt(task, max_depth, budget, fresh())


def best_so_far(task: Task[B, M, T], outcomes: Stream[Outcome[M, T]]) -> Answer[M, T]:
    """The last answer among `outcomes`, with the nodes of them all; or with none, depth 1's."""

    def better(held: Outcome[M, T], latest: Outcome[M, T]) -> Outcome[M, T]:
        if isinstance(latest, Answer):
            return latest
        return held._replace(carry=fresh(nodes_in(latest.carry)))

    last = reduce(better, outcomes)
    if isinstance(last, Answer):
        return last
    return finished(attempt(task, 1, Budget(), fresh(nodes_in(last.carry))))


def finished(outcome: Outcome[M, T], give_up_after: float = inf) -> Answer[M, T]:
    """`outcome`, if it is an answer."""
    if isinstance(outcome, Answer):
        return outcome
    raise outcome.error or gave_up(give_up_after, *WAYS_OUT)


def forced_moves(rules: Rules[B, M], board: B, limits: Limits) -> tuple[M, ...]:
    """The only legal move, if there is a `stop` whose time it would be a waste to use."""
    moves = rules.moves(board) if limits.has_stop else ()
    return moves if len(moves) == 1 else ()
