"""What can be asked of a search: its score, every move's score, the best moves, a line."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import inf, nextafter
from typing import Any, TypeAlias, TypeVar

from pyrsistent import PSet, PVector, pset, pvector

from fnsearch.engine.ordering import Moves
from fnsearch.engine.records import Best, Carry, Node, Scored, Search, footprints
from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced
from fnsearch.rules.referee import odds_of
from fnsearch.rules.scores import WIN, Score
from fnsearch.text import quoted

T = TypeVar("T")

#: An answer, the scores that it rests on, and the carry.
Found: TypeAlias = tuple[T, tuple[Score, ...], Carry]
Question: TypeAlias = Callable[[Search, Carry], Found[T]]
#: `ask(alpha, beta, carry)`: a search of one node or move, through a window.
Ask: TypeAlias = Callable[[Score, Score, Carry], Scored]
#: The least and the most that a score can be, and the carry.
Bracket: TypeAlias = tuple[Score, Score, Carry]


def root_score(search: Search, carry: Carry) -> Found[None]:
    """The root's score, and nothing else."""
    score, after = exact_score(search, partial(search.score_node, search.root), carry)
    return None, (score,), after


def move_scores(moves: Moves, search: Search, carry: Carry) -> Found[None]:
    """The score of each of `moves`. They share one table."""
    board = search.root[0]
    plies = 0 if odds_of(search.rules, board, moves and search.rules.moves(board)) else 1

    def add(so_far: tuple[PVector[Score], Carry], move: Any) -> tuple[PVector[Score], Carry]:
        scores, before = so_far
        ask = partial(search.score_move, search.root, move, plies)
        score, after = exact_score(search, ask, before)
        return scores.append(score), after

    none_yet: PVector[Score] = pvector()
    scores, spent = reduce(add, (none_yet, carry), moves)
    return None, tuple(scores), spent


def best_move(search: Search, carry: Carry) -> Found[Any]:
    """The last of the best moves: find the score, then look for it from the far end.

    Keeping the last move that scores `>=` the best so far would be wrong: a pruned move's
    score is only an upper bound, and a bound is no proof of a tie.
    """
    root, backward = search.root, search.rules.moves(search.root[0])[::-1]

    def ask(alpha: Score, beta: Score, before: Carry) -> Scored:
        if beta == inf or (search.rules.order and beta > 0):
            return search.score_node(root, alpha, beta, before)
        # These moves must be tried from the far end anyway, and often the last one holds a draw.
        bound, _, after = first_to_reach(search, root, backward, beta, before)
        return bound, after

    score, scored = exact_score(search, ask, carry)
    move, spent = move_worth(search, root, backward, score, scored)
    return move, (score,), spent


def all_best_moves(search: Search, carry: Carry) -> Found[Moves]:
    """Every move that is proved to reach the root's score."""
    _, (score,), scored = root_score(search, carry)

    def add(so_far: tuple[PVector[Any], Carry], move: Any) -> tuple[PVector[Any], Carry]:
        moves, before = so_far
        bound, _, after = first_to_reach(search, search.root, (move,), score, before)
        return moves.append(move) if bound >= score else moves, after

    none_yet: PVector[Any] = pvector()
    best, spent = reduce(add, (none_yet, scored), search.rules.moves(search.root[0]))
    if not best:
        raise contradiction(search.root)
    return tuple(best), (score,), spent


def best_line(search: Search, carry: Carry) -> Found[Moves]:
    """A line that starts with the best move, and keeps its score to the end or to a repeat."""
    rules = search.rules

    def extend(
        so_far: tuple[Node, Best, PSet[Any]],
    ) -> tuple[Node, Best, PSet[Any]] | Reduced[tuple[Node, Carry]]:
        parent, (score, move, before), seen = so_far
        parent_board, parent_turn, ply, height, _move, _above = parent
        board = rules.play(parent_board, move)
        turn, moves = rules.turn(board), rules.moves(board)
        node: Node = board, turn, ply + 1, height + 1, move, parent
        is_again = search.max_depth is None and board in seen
        if not moves or is_again or ply + 1 == search.max_depth or odds_of(rules, board, moves):
            return reduced((node, before))
        target = score if turn == parent_turn else -score
        likeliest = rules.order(board, moves) if rules.order else moves
        return node, (target, *move_worth(search, node, likeliest, target, before)), seen.add(board)

    first, (score,), chosen = best_move(search, carry)
    end, spent = iterate_until(extend, (search.root, (score, first, chosen), pset(search.root[:1])))
    return tuple(step.move for step in footprints(end)[1:]), (score,), spent


def move_worth(
    search: Search, node: Node, moves: Moves, score: Score, carry: Carry
) -> tuple[Any, Carry]:
    """The first of `moves` to get the node's `score`."""
    reached, move, after = first_to_reach(search, node, moves, score, carry)
    if reached < score:
        raise contradiction(node)
    return move, after


def contradiction(node: Node) -> BadInputError:
    """The error for a node on which no move gets the score that was found for it."""
    return BadInputError(
        f"the board {quoted(node[0])} scored differently on a second look: check that the "
        "rules are pure and that equal keys mean equal scores (fnsearch.laws.check_game does)"
    )


def first_to_reach(search: Search, node: Node, moves: Moves, target: Score, carry: Carry) -> Best:
    """The first of `moves` to score `target` or more; or failing that, a bound on them all."""
    just_below = nextafter(target, -inf) if -1e300 < target < 1e300 else -inf

    def attempt(best: Best, move: Any) -> Best | Reduced[Best]:
        highest, _, before = best
        score, after = search.score_move(node, move, 1, just_below, target, before)
        if score >= target:
            return reduced((score, move, after))
        return max(highest, score), None, after

    untried: Best = -inf, None, carry
    return reduce(attempt, untried, moves)


def exact_score(search: Search, ask: Ask, carry: Carry) -> Scored:
    """The score itself. Points and estimates can be any number, so they take one wide window.

    Wins are found by asking "is it at least this?". That needs only a null window, with no room
    inside it, which prunes far more. The table keeps what each question found, for the next.
    """
    if not search.rules.has_winner or search.max_depth is not None:
        return ask(-inf, inf, carry)

    def narrow(known: Bracket) -> Bracket | Reduced[Scored]:
        least, most, before = known
        if least >= most:  # they cross only if the rules contradict themselves
            return reduced((least, before))
        threshold = next_threshold(least, most)
        bound, after = ask(threshold - 1, threshold, before)
        return (bound, most, after) if bound >= threshold else (least, bound, after)

    unknown: Bracket = -WIN, WIN, carry
    return iterate_until(narrow, unknown)


def next_threshold(least: Score, most: Score) -> Score:
    """What to ask next: about quick wins and losses first, since those are shallow searches.

    The distance asked about doubles until a win is found. Then ask for a quicker one than that.
    """
    if most < -least:
        return 1 - next_threshold(-most, -least)  # the same question, from the other side
    soonest = WIN - most
    return least + 1 if least > 0 else max(WIN - max(2 * soonest - 1, 1), 1)
