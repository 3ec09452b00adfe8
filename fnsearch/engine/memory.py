"""A step that remembers: what boards have scored, and which moves have caused cut-offs."""

from collections.abc import Hashable
from typing import NamedTuple

from fnsearch.engine.ordering import Killers, killers_at, with_killer
from fnsearch.engine.records import Best, Carry, Moves, Node, Plan, Step, Visit
from fnsearch.engine.table import UNKNOWN, Table, look_up, store
from fnsearch.fp.combinators import ABSENT
from fnsearch.rules.scores import Score, later


class Memory(NamedTuple):
    """What `remembering` keeps in the carry."""

    table: Table
    killers: Killers


def remembering(plan: Plan, step: Step, use_killers: bool) -> Step:
    """`step`, skipped where the table already settles a node, and told which moves look best."""

    # The search counts a win's plies from the root. The table counts them from its own board,
    # which may come up again at another ply.
    def from_the_root(score: Score, node: Node) -> Score:
        return later(score, node.ply) if plan.rules.has_winner else score

    def from_the_node(score: Score, node: Node) -> Score:
        return later(score, -node.ply) if plan.rules.has_winner else score

    def remembering_step(
        visit: Visit, node: Node, alpha: Score, beta: Score, favourites: Moves, carry: Carry
    ) -> Best:
        if node.ply == plan.max_depth:
            return step(visit, node, alpha, beta, favourites, carry)
        key = key_of(plan, node)
        lower, upper, hint = known = look_up(carry.memory.table, key)
        if known is not UNKNOWN:
            least, most = from_the_root(lower, node), from_the_root(upper, node)
            if least >= beta or least == most:
                return Best(least, ABSENT, carry)
            if most <= alpha:
                return Best(most, ABSENT, carry)

        likely = hint + killers_at(carry.memory.killers, node.ply) if use_killers else hint
        best = step(visit, node, alpha, beta, likely, carry)
        score, move, ((table, killers), nodes, guessed) = best
        if nodes == carry.nodes:
            return best  # it took no search, so there is nothing to learn

        kept = from_the_node(score, node)
        entry = (
            kept if score > alpha else lower,
            kept if score < beta else upper,
            (move,) if score > alpha else hint,
        )
        learned = Memory(
            store(table, key, entry) if nodes - carry.nodes > table.too_cheap else table,
            with_killer(killers, node.ply, move) if use_killers and score >= beta else killers,
        )
        return Best(score, move, Carry(learned, nodes, guessed))

    return remembering_step


def key_of(plan: Plan, node: Node) -> Hashable:
    """Under a depth limit, a board met at another ply has another score, and so another key."""
    key = plan.rules.key(node.board)
    return key if plan.max_depth is None else (key, node.ply)
