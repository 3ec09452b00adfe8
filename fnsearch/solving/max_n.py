"""Max^n, with a table: for three or more players, each of whom wants only their own points.

A score is a tuple, with each player's points. One player's gain need not be another's loss, so
nothing can be pruned; and a tie changes the others' scores, so no key or order may decide one.
"""

from __future__ import annotations

from typing import Any, TypeAlias

from fnsearch.engine.records import Carry, Meter, Node, Scored, Search, interruption
from fnsearch.engine.table import look_up, store
from fnsearch.fp.combinators import reduce
from fnsearch.rules.game import Game
from fnsearch.rules.referee import odds_of, refereed
from fnsearch.rules.scores import Score, add_shares

#: Everyone's points, and the carry.
Shared: TypeAlias = tuple[Any, Carry]


def max_n_search(game: Game[Any, Any], start: Any, max_depth: int | None, meter: Meter) -> Search:
    """The search of `start`. Its scores are the mover's, and it ignores their windows."""
    rules = refereed(game)._replace(key=None, order=None)

    def points_at(node: Node, carry: Carry) -> Shared:
        board, turn, ply, _height, _move, _parent = node
        table, killers, nodes, _guessed = carry
        key = board if max_depth is None else (board, ply)
        if known := look_up(table, key):
            return known, carry
        moves = rules.moves(board)
        if not moves:
            return rules.result(board), carry
        if ply == max_depth:
            return rules.estimate(board), (table, killers, nodes, True)

        def consider(best: Shared, move: Any) -> Shared:
            held, before = best
            points, after = points_after(node, move, 1, before)
            return points if held is None or points[turn] >= held[turn] else held, after

        def add(so_far: Shared, chance: tuple[Any, Score]) -> Shared:
            (total, before), (roll, probability) = so_far, chance
            points, after = points_after(node, roll, 0, before)
            return add_shares(total, probability, points), after

        odds = odds_of(rules, board, moves)
        nothing: Shared = 0 if odds else None, carry
        points, (grown, _, spent, guessed) = (
            reduce(add, nothing, odds) if odds else reduce(consider, nothing, moves)
        )
        return points, (store(grown, key, points, spent - nodes), killers, spent, guessed)

    def points_after(node: Node, move: Any, plies: int, carry: Carry) -> Shared:
        board, _turn, ply, height, _move, _parent = node
        table, killers, nodes, guessed = carry
        if halt := interruption(node, carry, meter, max_depth):
            raise halt
        after = rules.play(board, move)
        child = after, rules.turn(after), ply + plies, height + 1, move, node
        return points_at(child, (table, killers, nodes + 1, guessed))

    def score_node(node: Node, alpha: Score, beta: Score, carry: Carry) -> Scored:
        points, after = points_at(node, carry)
        return points[rules.turn(node[0])], after

    def score_move(
        node: Node, move: Any, plies: int, alpha: Score, beta: Score, carry: Carry
    ) -> Scored:
        points, after = points_after(node, move, plies, carry)
        return points[rules.turn(node[0])], after

    return Search(
        rules, max_depth, (start, rules.turn(start), 0, 0, None, None), score_node, score_move
    )
