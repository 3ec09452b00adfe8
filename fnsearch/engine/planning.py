"""Fitting the step and its layers together, for one game and one depth limit."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from fnsearch.engine.alpha_beta import alpha_beta
from fnsearch.engine.memory import Memory, remembering
from fnsearch.engine.ordering import favourites_first
from fnsearch.engine.records import Best, Carry, Moves, Node, Plan, Step, Visit
from fnsearch.engine.recursion import Budget, tied
from fnsearch.engine.table import Table
from fnsearch.fp.combinators import ABSENT
from fnsearch.rules.game import Game
from fnsearch.rules.hinting import fastest
from fnsearch.rules.scores import WIN, Score, later

FRESH = Carry(Memory(Table(), killers=()))


class Engine(NamedTuple):
    """A search, ready to run from `root`."""

    plan: Plan
    step: Step
    visit: Visit
    root: Node


def engine_for(game: Game[Any, Any], board: Any, max_depth: int | None, budget: Budget) -> Engine:
    """The step, wrapped in its memory and tied to itself, with all that the game knows."""
    exact = max_depth is None
    rules, start, hints = fastest(game, board, estimating=not exact)
    # A depth-limited search must not see past its limit, so it gets the order but no proofs.
    ranked = hints.shortlist if exact else hints.order

    def order(node: Node, moves: Moves, favourites: Moves) -> Moves:
        return favourites_first(moves, favourites) if ranked is None else ranked(node.board)

    plan = Plan(rules, max_depth, WIN if rules.has_winner else inf, order)
    remembered = remembering(plan, alpha_beta(plan), use_killers=ranked is None)
    step = proving(hints.bounds, remembered) if exact and hints.bounds else remembered
    return Engine(plan, step, tied(plan, step, budget), Node(start, rules.turn(start)))


def proving(bounds: Callable[[Any], tuple[int, int]], step: Step) -> Step:
    """`step`, skipped where the game's own knowledge puts a node outside the window."""

    def proving_step(
        visit: Visit, node: Node, alpha: Score, beta: Score, favourites: Moves, carry: Carry
    ) -> Best:
        least, most = bounds(node.board)
        if (floor := later(least, node.ply)) >= beta:
            return Best(floor, ABSENT, carry)
        if (ceiling := later(most, node.ply)) <= alpha:
            return Best(ceiling, ABSENT, carry)
        return step(visit, node, alpha, beta, favourites, carry)

    return proving_step
