"""Iterative deepening: search to depth 1, then 2, then 3, and so on.

It has two uses. A search that may be stopped always has the last depth's answer to fall back on.
And each depth tells the next which moves to try first, which can save more nodes than it costs.
"""

from math import inf
from typing import NamedTuple, TypeAlias

from fnsearch.engine.one_search import Answer, Outcome, Task, Unfinished, search_once
from fnsearch.engine.records import Limits, SearchState
from fnsearch.errors import Remedy
from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.fp.streams import Stream, unfold
from fnsearch.rules.checked_rules import Rules
from fnsearch.rules.limits import DEEPEST, gave_up, never
from fnsearch.rules.playouts import random_game
from fnsearch.rules.typevars import B, M, T

WAYS_OUT = (Remedy.MAX_DEPTH, Remedy.STOP, Remedy.MONTE_CARLO, Remedy.GIVE_UP_AFTER)
SAMPLE_GAMES = 4
FEWEST_FOR_EXACT = 200  # nodes, in one try at the exact answer


def find_answer(task: Task[B, M, T], limits: Limits) -> Answer[T]:
    """Answer at `max_depth`, or exactly. An anytime search gives its best answer so far."""
    if limits.anytime:
        return best_so_far(task, iterative_deepening(task, limits))
    if limits.max_depth and shallower_searches_help(task.rules, task.board, limits.max_depth):
        outcome = deepen_by_twos(task, limits, limits.max_depth)
        return require_answer(outcome, limits.max_nodes)
    return require_answer(search_once(task, limits, SearchState()), limits.max_nodes)


def require_answer(outcome: Outcome[T], max_nodes: float = inf) -> Answer[T]:
    """Return `outcome`, or raise an error if its search did not finish."""
    if isinstance(outcome, Answer):
        return outcome
    raise outcome.error or gave_up(max_nodes, *WAYS_OUT)


def shallower_searches_help(rules: Rules[B, M], board: B, max_depth: int) -> bool:
    """Whether shallow searches will improve the move ordering. Not if games end sooner."""
    games = (random_game(rules, board, number, max_depth) for number in range(SAMPLE_GAMES))
    reach_the_limit = (not rules.is_over(boards[-1]) for boards in games)
    return max_depth > 2 and rules.has_estimate and rules.players == 2 and any(reach_the_limit)


def deepen_by_twos(task: Task[B, M, T], limits: Limits, max_depth: int) -> Outcome[T]:
    """Search to `max_depth`, by way of every second depth below it.

    That orders the moves nearly as well as every depth would. It pays only while each depth costs
    more than all those before it, so in a game with few moves it soon jumps to the last.
    """

    def deeper(last: Outcome[T], depth: int) -> Outcome[T] | Reduced[Outcome[T]]:
        outcome = search_once(task, limits._replace(max_depth=depth), last.state)
        if isinstance(outcome, Unfinished):
            return reduced(outcome)
        if outcome.proved or depth == max_depth:
            return reduced(outcome._replace(depth=max_depth))
        if outcome.state.nodes < 2 * last.state.nodes:
            return reduced(search_once(task, limits, SearchState(nodes=outcome.state.nodes)))
        return outcome

    nothing_yet: Outcome[T] = Unfinished(SearchState())
    return reduce(deeper, nothing_yet, reversed(range(max_depth, 0, -2)))


def best_so_far(task: Task[B, M, T], outcomes: Stream[Outcome[T]]) -> Answer[T]:
    """The last answer among `outcomes`, with the nodes of them all. With none, it is depth 1's."""

    def keep_latest(held: Outcome[T], latest: Outcome[T]) -> Outcome[T]:
        if isinstance(latest, Answer):
            return latest
        return held._replace(state=SearchState(nodes=latest.state.nodes))

    last = reduce(keep_latest, outcomes)
    if isinstance(last, Answer):
        return last
    return require_answer(search_once(task, Limits(1), SearchState(nodes=last.state.nodes)))


class Deepening(NamedTuple):
    """How far `iterative_deepening` has got."""

    #: The last depth that finished.
    depth: int
    #: What that depth learned, with the count of all the nodes so far.
    state: SearchState
    #: What the tries at the exact answer have learned, with their own nodes; None for no more.
    exact: SearchState | None
    can_deepen: bool = True


#: An outcome, and where to go on from, if anywhere.
Step: TypeAlias = tuple[Outcome[T], Deepening | None]


def iterative_deepening(task: Task[B, M, T], limits: Limits) -> Stream[Outcome[T]]:
    """The lazy stream of outcomes at depth 1, 2, 3..., until one is proved or a limit is reached.

    With no `max_depth`, tries at the exact answer come in between, each resuming the last.
    """

    def step(so_far: Deepening | None) -> Step[T] | None:
        if so_far is None or not (so_far.can_deepen or so_far.exact):
            return None
        if so_far.state.nodes >= limits.max_nodes or limits.stop(so_far.state.nodes):
            return Unfinished(so_far.state), None
        if so_far.exact and (allowed := nodes_for_exact(task.rules, so_far, so_far.exact.nodes)):
            return try_exact(task, limits, so_far, so_far.exact, allowed)
        return try_next_depth(task, limits, so_far)

    exact = SearchState() if limits.max_depth is None else None
    first: Deepening | None = Deepening(0, SearchState(), exact)
    return unfold(step, first)


def try_next_depth(task: Task[B, M, T], limits: Limits, so_far: Deepening) -> Step[T]:
    """Search one ply deeper. Depth 1 always finishes, so that there is an answer to give."""
    depth = so_far.depth + 1
    # At depth 1, call `stop` so that it can show progress, but ignore its answer.
    unstoppable = Limits(1, stop=lambda nodes: never(limits.stop(nodes)))
    at_this_depth = unstoppable if depth == 1 else limits._replace(max_depth=depth)
    outcome = search_once(task, at_this_depth, so_far.state)
    if isinstance(outcome, Unfinished):
        at_its_deepest = so_far._replace(state=outcome.state, can_deepen=False)
        return outcome, at_its_deepest if outcome.error else None
    can_deepen = depth < (limits.max_depth or DEEPEST)
    deeper = Deepening(depth, outcome.state, so_far.exact, can_deepen)
    return outcome, None if outcome.proved else deeper


def nodes_for_exact(rules: Rules[B, M], so_far: Deepening, spent: int) -> float:
    """The nodes for the next try at the exact answer, after earlier ones `spent` some; 0 to wait.

    They get half of all the nodes, or a tenth if there is an estimate to deepen on. A try starts
    again from the root, so each is larger than the last, or none might reach a long line's end.
    """
    if not so_far.can_deepen:
        return inf
    if not spent:
        return FEWEST_FOR_EXACT
    on_depths = so_far.state.nodes - spent
    owed = (on_depths // 9 if rules.has_estimate else on_depths) - spent  # 1 to 9, or 1 to 1
    return owed if owed >= max(FEWEST_FOR_EXACT, spent // 2) else 0


def try_exact(
    task: Task[B, M, T], limits: Limits, so_far: Deepening, paused: SearchState, allowed: float
) -> Step[T]:
    """Resume the exact search where it was `paused`, for as many nodes as it is `allowed`."""
    before = so_far.state.nodes
    max_nodes = min(before + allowed, limits.max_nodes)
    outcome = search_once(task, limits._replace(max_nodes=max_nodes), paused._replace(nodes=before))
    after = outcome.state.nodes
    if isinstance(outcome, Answer):
        return outcome, None
    if after < max_nodes and not outcome.error:  # so it was `stop` that ended it
        return outcome, None
    resumable = outcome.state._replace(nodes=paused.nodes + after - before)
    return outcome, so_far._replace(
        state=so_far.state._replace(nodes=after), exact=None if outcome.error else resumable
    )
