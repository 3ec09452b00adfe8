"""The one alpha-beta. It never calls itself: it is handed `visit`, and calls that."""

from math import inf
from typing import Any

from fnsearch.engine.records import Best, Carry, Moves, Node, Plan, Roll, Step, Visit
from fnsearch.fp.combinators import ABSENT, Reduced, reduce, reduced
from fnsearch.rules.referee import Odds, Rules
from fnsearch.rules.scores import WIN, Score


def alpha_beta(plan: Plan) -> Step:
    """The fail-soft step. For `alpha < beta` and a node whose true score is `v`:

        min(v, beta) <= result <= max(v, alpha)

    So a result inside the window is exact. One outside it is a bound, which `v` lies beyond.
    """
    rules, max_depth, win, order = plan

    def step(
        visit: Visit, node: Node, alpha: Score, beta: Score, favourites: Moves, carry: Carry
    ) -> Best:
        moves = rules.moves(node.board)
        if not moves:
            return Best(final_score(rules, node), ABSENT, carry)
        if node.ply == max_depth:
            guess = node.turn * rules.estimate(node.board)
            return Best(guess, ABSENT, Carry(carry.memory, carry.nodes, guessed=True))
        if rules.odds and (odds := rules.odds(node.board, moves)):
            return expectation(visit, node, odds, carry)

        soonest_win = win - node.ply - 1
        if soonest_win <= alpha:  # a quicker win is in hand elsewhere
            return Best(soonest_win, ABSENT, carry)
        if -soonest_win >= beta:  # the same, for the opponent
            return Best(-soonest_win, ABSENT, carry)

        def consider(best: Best, move: Any) -> Best | Reduced[Best]:
            score, carried = visit(node, move, max(alpha, best.score), beta, best.carry)
            if score >= beta:
                return reduced(Best(score, move, carried))
            if score > best.score:
                return Best(score, move, carried)
            return Best(best.score, best.move, carried)

        return reduce(consider, Best(-inf, ABSENT, carry), order(node, moves, favourites))

    return step


def final_score(rules: Rules, node: Node) -> Score:
    """The score of a finished game, for the player whose turn it would be."""
    result = node.turn * rules.result(node.board)
    return result * (WIN - node.ply) if rules.has_winner else result


def expectation(visit: Visit, node: Node, odds: Odds, carry: Carry) -> Best:
    """The average over the dice. An average of bounds is no bound, so each roll is scored fully."""

    def add(total: Best, chance: tuple[Any, Score]) -> Best:
        roll, probability = chance
        score, carried = visit(node, Roll(roll), -inf, inf, total.carry)
        return Best(total.score + probability * score, ABSENT, carried)

    return reduce(add, Best(0, ABSENT, carry), odds)
