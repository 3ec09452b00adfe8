"""The root of a search: finding its score, every move's score, the best moves, or the best line.

Each of those is a *question*: a function that calls a `Search` as often as it needs to.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, Generic, NamedTuple, TypeAlias

from pyrsistent import PSet, PVector, pset, pvector

from fnsearch.engine.null_window import exact_score
from fnsearch.engine.records import Node, Scored, Search, SearchState
from fnsearch.engine.table import store
from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced
from fnsearch.rules.repetition import extend_path
from fnsearch.rules.scores import Score, just_below
from fnsearch.rules.typevars import B, M, T
from fnsearch.text import quoted


class Found(NamedTuple, Generic[T]):
    """The answer to a question, the scores that it rests on, and the state after finding it."""

    value: T
    scores: tuple[Score, ...]
    state: SearchState


#: A question sees only moves, so the search is free to keep its boards in a faster form.
Question: TypeAlias = Callable[[Search[Any, M], SearchState], Found[T]]
#: A score, the move that got it, and the state after finding it.
Tried: TypeAlias = tuple[Score, M, SearchState]


def best_move(search: Search[B, M], state: SearchState) -> Found[M]:
    """Find the last of the best moves: first the root's score, and then the last move to get it.

    Keeping the last move that scores `>=` the best so far would be wrong: a pruned move's
    score is only an upper bound, and a bound is no proof of a tie.
    """
    root, last_first = Node(search.start), search.rules.moves(search.start)[::-1]

    def score_in(alpha: Score, beta: Score, before: SearchState) -> Scored:
        is_full_window, is_about_a_win = beta == inf, beta > 0
        # A game's own `order` finds a win sooner, so let the ply order the root's moves too.
        if is_full_window or (is_about_a_win and search.rules.order):
            return search.score_root(alpha, beta, before)
        # The last move has to be tried anyway, and often it is good enough, so start there.
        bound, _move, after = first_to_reach(search, root, last_first, alpha, beta, before)
        return bound, after

    score, scored = exact_score(search, score_in, state)
    move, after = move_with_score(search, root, last_first, score, scored)
    return Found(move, (score,), after)


def root_score(search: Search[B, M], state: SearchState) -> Found[None]:
    """Find the root's score, and nothing else."""
    score, after = exact_score(search, search.score_root, state)
    return Found(None, (score,), after)


def move_scores(moves: tuple[M, ...], search: Search[B, M], state: SearchState) -> Found[None]:
    """Find the score of each of `moves`. They share one table."""
    rules, start = search.rules, search.start
    plies = 0 if rules.rolls(start, rules.moves(start)) else 1

    def add_score(
        so_far: tuple[PVector[Score], SearchState], move: M
    ) -> tuple[PVector[Score], SearchState]:
        scores, before = so_far
        score_move = partial(search.score_move, Node(start), move, plies)
        score, after = exact_score(search, score_move, before)
        return scores.append(score), after

    none_yet: PVector[Score] = pvector()
    scores, after = reduce(add_score, (none_yet, state), moves)
    return Found(None, tuple(scores), after)


def all_best_moves(search: Search[B, M], state: SearchState) -> Found[tuple[M, ...]]:
    """Find every move that gets the root's score."""
    root, (_, (score,), scored) = Node(search.start), root_score(search, state)

    def add_if_best(
        so_far: tuple[PVector[M], SearchState], move: M
    ) -> tuple[PVector[M], SearchState]:
        moves, before = so_far
        bound, after = search.score_move(root, move, 1, just_below(score), score, before)
        return moves.append(move) if bound >= score else moves, after

    none_yet: PVector[M] = pvector()
    best, after = reduce(add_if_best, (none_yet, scored), search.rules.moves(search.start))
    if not best:
        raise contradiction(search.start)
    return Found(tuple(best), (score,), after)


class Line(NamedTuple):
    """A best line so far. Its last move is made from `node`, and gets `score` there."""

    moves: PVector[Any]
    node: Node[Any]
    score: Score
    boards: PSet[Any]
    state: SearchState


def best_line(search: Search[B, M], state: SearchState) -> Found[tuple[M, ...]]:
    """Find the principal variation: the best move, then a best reply, and so on.

    It ends with the game, or at the depth limit, a roll of the dice or a board that it has been on.
    Each reply is the first to keep the score, in the game's `order` if it has one.
    """
    rules = search.rules

    def extend(line: Line) -> Line | Reduced[Line]:
        parent, ply, above = line.node
        board = rules.play(parent, line.moves[-1])
        moves = () if ply + 1 == search.max_depth else rules.moves(board)
        is_a_repeat = search.max_depth is None and board in line.boards
        if not moves or is_a_repeat or rules.rolls(board, moves):
            return reduced(line)
        node = Node(board, ply + 1, extend_path(above, parent, ply))
        score = line.score if rules.turn(board) == rules.turn(parent) else -line.score
        ordered = rules.order(board, moves) if rules.order else moves
        move, after = move_with_score(search, node, ordered, score, line.state)
        return Line(line.moves.append(move), node, score, line.boards.add(board), after)

    first, (score,), chosen = best_move(search, state)
    begun = Line(pvector((first,)), Node(search.start), score, pset((search.start,)), chosen)
    whole = iterate_until(extend, begun)
    return Found(tuple(whole.moves), (score,), whole.state)


def move_with_score(
    search: Search[B, M], node: Node[B], moves: tuple[M, ...], score: Score, state: SearchState
) -> tuple[M, SearchState]:
    """Find the first of `moves` to get `score`, which is known to be the node's."""
    reached, move, after = first_to_reach(search, node, moves, just_below(score), score, state)
    if reached < score:
        raise contradiction(node.board)
    if search.max_depth is None:
        return move, after
    # Leave the move in the table, so that the next depth tries it first, and settles a tie sooner.
    key = search.rules.identity(node.board), node.ply
    table = store(after.memory.table, key, (score, score, (move,)), cost=after.nodes)
    return move, after._replace(memory=after.memory._replace(table=table))


def first_to_reach(
    search: Search[B, M],
    node: Node[B],
    moves: tuple[M, ...],
    alpha: Score,
    beta: Score,
    state: SearchState,
) -> Tried[M]:
    """Find the first of `moves` to score `beta` or more. Failing that, give their best score."""

    def try_move(so_far: Tried[M], move: M) -> Tried[M] | Reduced[Tried[M]]:
        highest, _move, before = so_far
        score, after = search.score_move(node, move, 1, max(alpha, highest), beta, before)
        if score >= beta:
            return reduced((score, move, after))
        return max(highest, score), move, after

    nothing_yet: Tried[M] = -inf, moves[0], state
    return reduce(try_move, nothing_yet, moves)


def contradiction(board: object) -> BadInputError:
    """The error for a board on which no move gets the score that was found for it."""
    return BadInputError(
        f"the board {quoted(board)} scored differently on a second look: check that the "
        "rules are pure and that equal keys mean equal scores (fnsearch.laws.check_game does)"
    )
