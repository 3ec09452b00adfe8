"""What callers ask of the root: its score, each move's score, the best move, the best line."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Generic

from fnsearch.engine.memory import key_of
from fnsearch.engine.planning import Engine
from fnsearch.engine.probing import exact_score, just_below
from fnsearch.engine.records import Best, Carry, Moves, Node, Roll, path
from fnsearch.engine.table import look_up
from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import ABSENT, Reduced, reduce, reduced
from fnsearch.rules.referee import odds_of
from fnsearch.rules.scores import Score, is_forced, outside
from fnsearch.rules.typevars import M
from fnsearch.text import quoted


@dataclass(frozen=True)
class SearchResult(Generic[M]):
    """What `search` found."""

    move: M
    score: Score
    #: A best line, starting with `move`, to the end of the game, the depth limit or a roll.
    line: tuple[M, ...]
    #: Whether `score` is known to be what an exact search would give.
    proved: bool
    #: The depth limit that this is the answer for; None for an exact search.
    depth: int | None
    nodes: int


def ask_root(engine: Engine, alpha: Score, beta: Score, carry: Carry) -> tuple[Score, Carry]:
    """One search of the root, through a window."""
    best = engine.step(engine.visit, engine.root, alpha, beta, (), carry)
    return best.score, best.carry


def root_score(engine: Engine, carry: Carry) -> tuple[Score, Carry]:
    """The inside score of the root."""
    return exact_score(engine.plan, partial(ask_root, engine), carry)


def move_scores(engine: Engine, moves: Moves, carry: Carry) -> tuple[tuple[Score, ...], Carry]:
    """The exact score of each of `moves`, as callers see it. They share one table."""
    plan, root = engine.plan, engine.root
    rolling = odds_of(plan.rules, root.board, plan.rules.moves(root.board))

    def add(so_far: tuple[tuple[Score, ...], Carry], move: Any) -> tuple[tuple[Score, ...], Carry]:
        def ask(alpha: Score, beta: Score, carried: Carry) -> tuple[Score, Carry]:
            return engine.visit(root, Roll(move) if rolling else move, alpha, beta, carried)

        scores, before = so_far
        score, after = exact_score(plan, ask, before)
        return (*scores, outside(score, plan.rules.has_winner)), after

    none_yet: tuple[Score, ...] = ()
    return reduce(add, (none_yet, carry), moves)


def first_to_reach(engine: Engine, node: Node, moves: Moves, target: Score, carry: Carry) -> Best:
    """The first of `moves` that is proved to score `target`, which is the best there is."""

    def attempt(failed: Best, move: Any) -> Best | Reduced[Best]:
        score, carried = engine.visit(node, move, just_below(target), target, failed.carry)
        tried = Best(score, move if score >= target else ABSENT, carried)
        return reduced(tried) if score >= target else tried

    found = reduce(attempt, Best(target, ABSENT, carry), moves)
    if found.move is ABSENT:
        raise BadInputError(
            f"the board {quoted(node.board)} scored differently on a second look: check that the "
            "rules are pure and that equal keys mean equal scores (fnsearch.laws.check_game does)"
        )
    return found


def best_move(engine: Engine, carry: Carry) -> Best:
    """The last of the best moves: find the score, then look for it from the far end.

    Keeping the last move that scores `>=` the best so far would be wrong: a pruned move's
    score is only an upper bound, and a bound is no proof of a tie.
    """
    root = engine.root
    moves = engine.plan.rules.moves(root.board)

    def ask(alpha: Score, beta: Score, before: Carry) -> tuple[Score, Carry]:
        if beta > 0:
            return ask_root(engine, alpha, beta, before)
        # Draws come in crowds, so the last move often holds one, and it has to be tried anyway.
        score, after = engine.visit(root, moves[-1], alpha, beta, before)
        return (score, after) if score >= beta else ask_root(engine, alpha, beta, after)

    score, carried = exact_score(engine.plan, ask, carry)
    return first_to_reach(engine, root, moves[::-1], score, carried)


def best_line(engine: Engine, first: Best) -> tuple[Moves, Carry]:
    """A line that starts with the root's best move, and keeps its score all the way."""
    plan, rules = engine.plan, engine.plan.rules

    def extend(so_far: tuple[Node, Best], _: int) -> tuple[Node, Best] | Reduced[tuple[Node, Best]]:
        parent, best = so_far
        board = rules.play(parent.board, best.move)
        node = Node(board, rules.turn(board), parent.ply + 1, parent.height + 1, best.move, parent)
        moves = rules.moves(board)
        if not moves or node.ply == plan.max_depth or odds_of(rules, board, moves):
            return reduced((node, best))
        hint = look_up(best.carry.memory.table, key_of(plan, node))[-1]
        target = best.score if node.turn == parent.turn else -best.score
        likely = plan.order(node, moves, hint)
        return node, first_to_reach(engine, node, likely, target, best.carry)

    end, last = reduce(extend, (engine.root, first), count())
    return path(end), last.carry


def search_result(engine: Engine, carry: Carry) -> SearchResult[Any]:
    """Everything about the best move."""
    best = best_move(engine, carry)
    line, spent = best_line(engine, best)
    has_winner = engine.plan.rules.has_winner
    # A deeper search cannot overturn a forced ending, or find a quicker one.
    forced = has_winner and is_forced(best.score)
    return SearchResult(
        move=best.move,
        score=outside(best.score, has_winner),
        line=line,
        proved=forced or not spent.guessed,
        depth=engine.plan.max_depth,
        nodes=spent.nodes,
    )
