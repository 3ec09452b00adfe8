"""One search, to one depth or to the end of the game.

It sets up the right kind of search, and puts a question to it. A game whose boards repeat has no
end to search to, so there it takes the scores from `solving` instead.
"""

from typing import Any, Generic, NamedTuple, TypeAlias

from fnsearch.engine.max_n import max_n
from fnsearch.engine.ply import alpha_beta
from fnsearch.engine.records import (
    ASK_EVERY,
    Interrupted,
    Limits,
    Node,
    Scored,
    Search,
    SearchState,
)
from fnsearch.engine.root import Question
from fnsearch.engine.table import EMPTY
from fnsearch.errors import FnsearchError, GaveUpError, Remedy, RepetitionError
from fnsearch.rules.checked_rules import Rules
from fnsearch.rules.limits import within_the_stack
from fnsearch.rules.repetition import seen_to_repeat
from fnsearch.rules.scores import Score, add_plies, is_win_or_loss, public_score
from fnsearch.rules.typevars import B, M, T
from fnsearch.solving.graph import index_of
from fnsearch.solving.solver import (
    Progress,
    SolvedGraph,
    board_value,
    move_values,
    solve_from,
    value_of,
)

MOST_BOARDS = 200_000  # to solve, where boards repeat
#: A search meets a cycle only far down a line. After this many nodes, look for one in random games.
LOOK_FOR_CYCLES_AFTER = ASK_EVERY * 1500


class Task(NamedTuple, Generic[B, M, T]):
    """A question about a board."""

    question: Question[M, T]
    rules: Rules[B, M]
    board: B


class Answer(NamedTuple, Generic[T]):
    """The outcome of a search that finished."""

    value: T
    #: The scores that `value` rests on, as callers see them.
    scores: tuple[Score, ...]
    #: Whether an exact search is known to give the same.
    proved: bool
    depth: int | None
    state: SearchState
    #: Every board's score, if boards repeat and the answer came from solving the game.
    solved: SolvedGraph[Any] | None = None


class Unfinished(NamedTuple):
    """The outcome of a search that reached one of its limits, or that met an `error`."""

    state: SearchState
    error: FnsearchError | None = None


Outcome: TypeAlias = Answer[T] | Unfinished


def search_once(task: Task[B, M, T], limits: Limits, before: SearchState) -> Outcome[T]:
    """Run one search, until it ends or reaches a limit.

    An exact search goes on from all that was learned `before`. A search to a depth takes only
    hints about moves, since another depth's scores would be wrong for it.
    """
    question, rules, board = task
    table = before.memory.table if limits.max_depth is None else EMPTY
    memory = before.memory._replace(table=table, used_estimate=False)
    state = SearchState(memory, before.nodes + 1)  # the root is a node too
    if rules.players > 2:
        return ask(question, max_n(rules, board, limits), state)
    if limits.max_depth is None:
        return search_to_the_end(task, limits, state)
    fast_rules, start = rules.fastest(board, exact=False)
    return ask(question, alpha_beta(fast_rules, start, limits, before.memory.table), state)


def search_to_the_end(task: Task[B, M, T], limits: Limits, state: SearchState) -> Outcome[T]:
    """Run an exact search. If the game's boards turn out to repeat, solve it instead."""
    question, rules, board = task
    fast_rules, start = rules.fastest(board, exact=True)
    time_to_look = state.nodes // ASK_EVERY * ASK_EVERY + LOOK_FOR_CYCLES_AFTER

    def finds_a_cycle(nodes: int) -> bool:
        return nodes == time_to_look and seen_to_repeat(rules, board)

    watchful = limits._replace(stop=lambda nodes: finds_a_cycle(nodes) or limits.stop(nodes))
    outcome = ask(question, alpha_beta(fast_rules, start, watchful), state)
    if isinstance(outcome, Answer):
        return outcome
    boards_repeat = (
        (isinstance(outcome.error, RepetitionError) or seen_to_repeat(rules, board))
        if outcome.error
        else finds_a_cycle(outcome.state.nodes)
    )
    return solve_instead(task, limits, outcome) if boards_repeat else outcome


def ask(question: Question[M, T], search: Search[Any, M], state: SearchState) -> Outcome[T]:
    """Put a question to a search, and catch whatever cuts it short."""
    try:
        value, scores, after = within_the_stack(question, search, state)
    except Interrupted as interrupted:
        return Unfinished(*interrupted.args)
    except GaveUpError as too_deep:
        return Unfinished(state, too_deep)
    has_winner = search.rules.has_winner
    # A deeper search cannot overturn a forced win or loss, or find a quicker one.
    proved = not after.memory.used_estimate or (has_winner and all(map(is_win_or_loss, scores)))
    public = tuple([public_score(score, has_winner) for score in scores])
    return Answer(value, public, proved, search.max_depth, after)


def solve_instead(task: Task[B, M, T], limits: Limits, searched: Unfinished) -> Outcome[T]:
    """Answer by solving the whole game. Each of its boards counts as a node."""
    question, rules, board = task
    memory, spent = searched.state

    def stop(progress: Progress) -> object:
        nodes = spent + progress.expanded
        is_out_of_nodes = nodes >= limits.max_nodes and progress.solved is None
        return progress.found > MOST_BOARDS or is_out_of_nodes or limits.stop(nodes)

    try:
        reached = solve_from(rules, board, stop, ASK_EVERY)
    except GaveUpError as too_much:
        return Unfinished(searched.state, too_much)
    if isinstance(reached, SolvedGraph):
        counted = SearchState(memory, spent + len(reached.values))
        outcome = ask(question, search_by_lookup(rules, reached), counted)
        return outcome._replace(solved=reached) if isinstance(outcome, Answer) else outcome
    state = SearchState(memory, spent + reached.expanded)
    if reached.found <= MOST_BOARDS:
        return Unfinished(state)
    if searched.error:
        return with_too_many_boards(Unfinished(state, searched.error))
    # The search had met no cycle itself, and may yet prune them all away.
    fast_rules, start = rules.fastest(board, exact=True)
    return with_too_many_boards(ask(question, alpha_beta(fast_rules, start, limits), state))


def with_too_many_boards(outcome: Outcome[T]) -> Outcome[T]:
    """If `outcome` is an error about a cycle, add to it why the game was not solved instead."""
    if isinstance(outcome, Answer) or not isinstance(outcome.error, RepetitionError):
        return outcome
    cause = f"{outcome.error.cause}, and there are more than {MOST_BOARDS:,} boards to solve"
    return Unfinished(outcome.state, RepetitionError(cause, Remedy.SOLVE, Remedy.MAX_DEPTH))


def search_by_lookup(rules: Rules[B, M], solved: SolvedGraph[B]) -> Search[B, M]:
    """Make a Search that only looks its scores up in a solved game."""
    start = solved.states.boards[0]
    root_scores, place_of = move_values(rules, solved, start), index_of(rules.moves(start))

    def value(board: B, ply: int) -> Score:
        return add_plies(value_of(rules, solved, board), ply if rules.has_winner else 0)

    def score_root(alpha: Score, beta: Score, state: SearchState) -> Scored:
        return board_value(rules, solved, start), state

    def score_move(
        node: Node[B], move: M, plies: int, alpha: Score, beta: Score, state: SearchState
    ) -> Scored:
        board, ply, above = node
        if above is None:
            return root_scores[place_of(move)], state
        turn = rules.turn(board)
        score = turn * value(rules.play(board, move), ply + plies)
        if not solved.tolerance:
            return score, state
        # These scores are rounded, so give beta if the move ties for best, and otherwise alpha.
        return beta if score >= turn * value(board, ply) - solved.tolerance else alpha, state

    return Search(rules, start, None, score_root, score_move)
