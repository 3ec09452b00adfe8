"""The engine's own step, with a trace in the carry where the table would be."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from pyrsistent import pvector

from fnsearch.engine.alpha_beta import alpha_beta
from fnsearch.engine.records import Best, Carry, Moves, Node, Plan, Step, Visit, path
from fnsearch.engine.recursion import Budget, tied
from fnsearch.fp.stack import within_the_stack
from fnsearch.rules.referee import Odds, Rules, odds_of
from fnsearch.rules.scores import Score, outside


class Trace(NamedTuple):
    """What happened at one node. Its numbers are for the first player, as in a textbook."""

    path: Moves
    board: Any
    role: str  # "MAX", "MIN", "DICE", "leaf" or, at the depth limit, "guess"
    alpha: Score
    beta: Score
    value: Score
    children: "tuple[Trace, ...]"
    skipped: Moves  # the moves after those children, which were never tried
    cut: bool  # whether the fold left by `reduced`, even with no moves left to skip
    complete: bool  # whether nothing at all was skipped, here or below
    odds: Odds


def traced(
    rules: Rules,
    board: Any,
    max_depth: int | None,
    cuts: Callable[[Score, Score], bool],
    budget: Budget,
) -> Trace:
    """The trace of a search from left to right, with no table and no ordering."""
    plan = Plan(rules, max_depth, win=inf, order=lambda node, moves, favourites: moves, cuts=cuts)
    step = tracing(plan, alpha_beta(plan))
    visit, root = tied(plan, step, budget), Node(board, rules.turn(board))
    best = within_the_stack(lambda: step(visit, root, -inf, inf, (), Carry(pvector())))
    trace: Trace = best.carry.memory[0]
    return trace


def tracing(plan: Plan, step: Step) -> Step:
    """`step`, which adds its node's trace to those of its elder siblings in the carry."""

    def tracing_step(
        visit: Visit, node: Node, alpha: Score, beta: Score, favourites: Moves, carry: Carry
    ) -> Best:
        best = step(visit, node, alpha, beta, favourites, carry._replace(memory=pvector()))
        siblings = carry.memory.append(trace_of(plan, node, alpha, beta, best))
        return best._replace(carry=best.carry._replace(memory=siblings))

    return tracing_step


def trace_of(plan: Plan, node: Node, alpha: Score, beta: Score, best: Best) -> Trace:
    """One node's record, turned from the mover's point of view to the first player's."""

    def shown(score: Score) -> Score:
        return outside(node.turn * score, plan.rules.has_winner)

    children = tuple(best.carry.memory)
    moves = plan.rules.moves(node.board)
    odds = odds_of(plan.rules, node.board, moves) if children else ()
    choosing = bool(children) and not odds
    skipped = moves[len(children) :] if choosing else ()
    inner = "DICE" if odds else "MAX" if node.turn == 1 else "MIN"
    return Trace(
        path=path(node),
        board=node.board,
        role=inner if children else "guess" if moves else "leaf",
        alpha=min(shown(alpha), shown(beta)),
        beta=max(shown(alpha), shown(beta)),
        value=shown(best.score),
        children=children,
        skipped=skipped,
        cut=choosing and plan.cuts(best.score, beta),
        complete=not skipped and all(child.complete for child in children),
        odds=odds,
    )


def everything(trace: Trace) -> tuple[Trace, ...]:
    """`trace` and all below it, in the order that the search entered them."""
    return (trace, *[each for child in trace.children for each in everything(child)])


def best_child(trace: Trace) -> Trace | None:
    """The first child to reach the node's value. Later ones may only seem to, by a bound."""
    reaching = (child for child in trace.children if child.value == trace.value)
    return None if trace.odds else next(reaching, None)
