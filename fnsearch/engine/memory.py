"""A step that remembers: what boards have scored, and which moves have caused cut-offs."""

from collections.abc import Hashable
from typing import NamedTuple

from fnsearch.combinators import ABSENT
from fnsearch.engine.ordering import Killers, killers_at, with_killer
from fnsearch.engine.records import Best, Carry, Moves, Node, Plan, Step, Visit
from fnsearch.engine.table import Entry, Table, look_up, store
from fnsearch.scores import Score, later


class Memory(NamedTuple):
    """What `remembering` keeps in the carry."""

    table: Table
    killers: Killers


def remembering(plan: Plan, step: Step) -> Step:
    """`step`, skipped where the table already settles a node, and told which moves look best."""

    def remembering_step(
        visit: Visit, node: Node, alpha: Score, beta: Score, favourites: Moves, carry: Carry
    ) -> Best:
        if node.ply == plan.max_depth:
            return step(visit, node, alpha, beta, favourites, carry)
        key = key_of(plan, node)
        known = look_up(carry.memory.table, key)
        # The table counts a win's plies from its board; the search counts them from the root.
        shift = node.ply if plan.rules.has_winner else 0
        lower, upper = later(known.lower, shift), later(known.upper, shift)
        if lower >= beta or lower == upper:
            return Best(lower, known.move, carry)
        if upper <= alpha:
            return Best(upper, known.move, carry)

        killers = killers_at(carry.memory.killers, node.ply)
        best = step(visit, node, alpha, beta, (known.move, *killers), carry)
        if best.carry.nodes == carry.nodes:
            return best  # it took no search, so it is not worth the space

        score = later(best.score, -shift)
        entry = Entry(
            score if best.score > alpha else known.lower,
            score if best.score < beta else known.upper,
            best.move if best.score > alpha else known.move,
        )
        memory, nodes, guessed = best.carry
        learned = Memory(
            store(memory.table, key, entry),
            with_killer(memory.killers, node.ply, best.move if best.score >= beta else ABSENT),
        )
        return Best(best.score, best.move, Carry(learned, nodes, guessed))

    return remembering_step


def key_of(plan: Plan, node: Node) -> Hashable:
    """Under a depth limit, a board met at another ply has another score, and so another key."""
    key = plan.rules.key(node.board)
    return key if plan.max_depth is None else (key, node.ply)
