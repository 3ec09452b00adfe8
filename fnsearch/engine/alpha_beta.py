"""The engine's alpha-beta. One ply is: look up, play each move, score it, cut off, store.

It is `trees.alpha_beta` with a memory. `records` says what a node and a carry hold.
"""

from __future__ import annotations  # or an inner def would evaluate its types at every node

from math import inf
from typing import Any, TypeAlias

from fnsearch.engine.ordering import Moves, favourites_first, with_killer
from fnsearch.engine.records import (
    ASK_EVERY,
    Best,
    Carry,
    Meter,
    Node,
    Scored,
    Search,
    interruption,
)
from fnsearch.engine.table import look_up, store
from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.rules.game import Game
from fnsearch.rules.hinting import fastest
from fnsearch.rules.limits import REPEAT_CHECK_EVERY
from fnsearch.rules.odds import Odds
from fnsearch.rules.scores import WIN, Score, add_share, later

#: The least and the most that a board can score, and its best move so far, if it has one.
#: That move is only a hint: it may belong to a mirror image of the board. A win here counts its
#: plies from the board and not from the root, since the board may come up again at another ply.
Entry: TypeAlias = tuple[Score, Score, Moves]
UNKNOWN: Entry = (-inf, inf, ())


def alpha_beta(game: Game[Any, Any], start: Any, max_depth: int | None, meter: Meter) -> Search:
    """The search of `start`. For `alpha < beta` and a true score `v`, its two functions give

        min(v, beta) <= score <= max(v, alpha)

    So a score inside the window is exact. One outside it is a bound, which `v` lies beyond.
    They are closures, since recursion through `partial` would use up the C stack.
    """
    rules, first, bounds, shortlist = fastest(game, start, exact=max_depth is None)
    legal, play, turn_of, result, estimate, key_of, odds_of, ranking, has_winner = rules
    moves_of, order = (shortlist, None) if shortlist else (legal, ranking)
    most_nodes = meter.most

    def score_node(node: Node, alpha: Score, beta: Score, carry: Carry) -> Scored:
        board, turn, ply, _height, _move, _parent = node
        table, killers, nodes, _guessed = carry

        # Look up. Under a depth limit, the same board at another ply has another score.
        distance = ply if has_winner else 0
        proved = settled(*bounds(board), distance, alpha, beta) if bounds else None
        if proved is not None:
            return proved, carry
        name = key_of(board) if key_of else board
        key = name if max_depth is None else (name, ply)
        lower, upper, hint = entry = look_up(table, key) or UNKNOWN
        known = None if entry is UNKNOWN else settled(lower, upper, distance, alpha, beta)
        if known is not None:
            return known, carry

        # The nodes that need no choice.
        moves = moves_of(board)
        if not moves:
            return turn * result(board) * (WIN - ply if has_winner else 1), carry
        if ply == max_depth:
            return turn * estimate(board), (table, killers, nodes, True)
        if odds_of and (odds := odds_of(board, moves)):
            return remember(key, entry, ply, average(node, odds, carry), -inf, inf, nodes, False)
        soonest_win = WIN - ply - 1 if has_winner else inf
        if soonest_win <= alpha:  # a quicker win is in hand elsewhere
            return soonest_win, carry
        if -soonest_win >= beta:  # the same, for the opponent
            return -soonest_win, carry

        # Play, score and cut off.
        def consider(best: Best, move: Any) -> Best | Reduced[Best]:
            best_score, best_move, before = best
            to_beat = best_score if best_score > alpha else alpha
            score, after = score_move(node, move, 1, to_beat, beta, before)
            if score >= beta:
                return reduced((score, move, after))
            return (score, move, after) if score > best_score else (best_score, best_move, after)

        favourites = hint if ranking or ply >= len(killers) else hint + killers[ply]
        likeliest = favourites_first(order(board, moves) if order else moves, favourites)
        untried: Best = -inf, None, carry
        _score, move, _carry = best = reduce(consider, untried, likeliest)
        return remember(key, entry, ply, best, alpha, beta, nodes, move is not likeliest[0])

    def score_move(
        node: Node, move: Any, plies: int, alpha: Score, beta: Score, carry: Carry
    ) -> Scored:
        board, turn, ply, height, _move, _parent = node
        table, killers, nodes, guessed = carry
        may_stop = nodes >= most_nodes or nodes % ASK_EVERY == 0 or height % REPEAT_CHECK_EVERY == 0
        if may_stop and (halt := interruption(node, carry, meter, max_depth)):
            raise halt
        next_board = play(board, move)
        next_turn = turn_of(next_board)
        child = next_board, next_turn, ply + plies, height + 1, move, node
        counted = table, killers, nodes + 1, guessed
        # Sides change only when the turn does. That covers extra turns, and games for one.
        if next_turn == turn:
            return score_node(child, alpha, beta, counted)
        score, after = score_node(child, -beta, -alpha, counted)
        return -score, after

    def average(node: Node, odds: Odds, carry: Carry) -> Best:
        """An average of bounds is no bound, so each roll is scored with the window wide open."""

        def add(so_far: Best, chance: tuple[Any, Score]) -> Best:
            (total, _, before), (roll, probability) = so_far, chance
            score, after = score_move(node, roll, 0, -inf, inf, before)
            return add_share(total, probability, score), None, after

        nothing: Best = 0, None, carry
        return reduce(add, nothing, odds)

    def remember(
        key: Any,
        old: Entry,
        ply: int,
        best: Best,
        alpha: Score,
        beta: Score,
        since: int,
        late: bool,
    ) -> Scored:
        """Store what a fold found. A `late` best move is one that was not the first tried."""
        (lower, upper, hint), (score, move, (table, killers, nodes, guessed)) = old, best
        kept = later(score, -ply) if has_winner else score
        # A move that only holds off a loss for a while says little about the next, deeper look.
        is_good = score > alpha and (score >= -1 or not has_winner)
        entry = (
            kept if score > alpha else lower,
            kept if score < beta else upper,
            (move,) if is_good else hint,
        )
        is_killer = late and score >= beta and score != 0  # many a move will hold a draw
        latest = with_killer(killers, ply, move) if is_killer else killers
        return score, (store(table, key, entry, nodes - since), latest, nodes, guessed)

    root = first, turn_of(first), 0, 0, None, None
    return Search(rules, max_depth, root, score_node, score_move)


def settled(lower: Score, upper: Score, distance: int, alpha: Score, beta: Score) -> Score | None:
    """The score, if knowing that it lies from `lower` to `upper` is enough for this window."""
    least = later(lower, distance) if distance else lower
    if least >= beta or lower == upper:
        return least
    most = later(upper, distance) if distance else upper
    return most if most <= alpha else None
