"""Fitting the step and its layers together, for one game and one depth limit."""

from math import inf
from operator import ge
from typing import Any, NamedTuple

from fnsearch.engine.alpha_beta import alpha_beta
from fnsearch.engine.memory import Memory, remembering
from fnsearch.engine.ordering import favourites_first, to_front
from fnsearch.engine.records import Carry, Moves, Node, Plan, Step, Visit
from fnsearch.engine.recursion import Budget, tied
from fnsearch.engine.table import Table
from fnsearch.game import Game
from fnsearch.hinting import fastest
from fnsearch.scores import WIN, Score, later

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
    proved_bounds = hints.bounds if exact else None
    ranked = hints.shortlist if exact else hints.order

    def bounds(node: Node) -> tuple[Score, Score]:
        if proved_bounds is not None:
            least, most = proved_bounds(node.board)
            return later(least, node.ply), later(most, node.ply)
        soonest_win = WIN - node.ply - 1 if rules.has_winner else inf
        return -soonest_win, soonest_win

    def order(node: Node, moves: Moves, favourites: Moves) -> Moves:
        if ranked is None:
            return favourites_first(moves, favourites)
        return to_front(favourites[0], ranked(node.board))

    plan = Plan(rules, max_depth, bounds, order, cuts=ge)
    step = remembering(plan, alpha_beta(plan))
    return Engine(plan, step, tied(plan, step, budget), Node(start, rules.turn(start)))
