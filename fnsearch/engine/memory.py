"""What a search recalls before a fold, and remembers after it: bounds, and which moves did well."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from math import inf
from types import MappingProxyType
from typing import Any, TypeAlias

from fnsearch.engine.ordering import by_popularity, favourites_first, with_killer
from fnsearch.engine.records import Best, Carry, Entry, Node, Scored, Search
from fnsearch.engine.table import Table, entries, look_up, store
from fnsearch.rules.referee import Rules
from fnsearch.rules.scores import Score, later
from fnsearch.rules.typevars import B, M

#: What `recall` found out, for the steps after it: the node's key, entry and ply, and the carry.
Note: TypeAlias = tuple[Hashable, Entry[M], int, Carry[M]]
UNKNOWN: Entry[Any] = (-inf, inf, ())

#: All that a search may take from a shallower one's table: its moves, and none of its scores.
Hints: TypeAlias = MappingProxyType[Hashable, Entry[M]]
NO_HINTS: Hints[Any] = MappingProxyType({})


def hints_from(table: Table[Entry[M]]) -> Hints[M]:
    """The table's entries, with their bounds forgotten."""
    return MappingProxyType({key: (-inf, inf, hint) for key, (_, _, hint) in entries(table)})


def with_choice(search: Search[B, M], node: Node[B, M], choice: Best[M]) -> Carry[M]:
    """The carry, with the chosen move as a hint, so that the next depth settles a tie sooner."""
    (board, _turn, ply, _height, _move, _parent), (score, move, carry) = node, choice
    if search.max_depth is None:
        return carry
    table, killers, nodes, guessed = carry
    key = search.rules.identity(board), ply
    return store(table, key, (score, score, (move,)), cost=nodes), killers, nodes, guessed


def memory(
    rules: Rules[B, M], max_depth: int | None, hints: Hints[M]
) -> tuple[
    Callable[[Node[B, M], Score, Score, Carry[M]], tuple[Score | None, Note[M]]],
    Callable[[Note[M], B, tuple[M, ...]], tuple[M, ...]],
    Callable[[Note[M], tuple[M, ...], Best[M], Score, Score], Scored[M]],
]:
    """The functions `recall`, `likeliest_first` and `remember`, for one search."""
    key_of, bounds, has_winner = rules.key, rules.bounds, rules.has_winner
    is_exact, has_order = max_depth is None, rules.order is not None
    shifts_wins = has_winner and is_exact  # between plies from the root, and from the board
    hinted = max_depth - 1 if hints and max_depth else 0  # the plies that may have a hint
    chosen = tuple([move for _, _, hint in hints.values() for move in hint])
    order = None if rules.shortlist else rules.order or by_popularity(chosen)

    def recall(
        node: Node[B, M], alpha: Score, beta: Score, carry: Carry[M]
    ) -> tuple[Score | None, Note[M]]:
        """The score, if what the game can prove, or the table holds, is enough for this window."""
        board, _turn, ply, _height, _move, _parent = node
        table, _killers, _nodes, _guessed = carry
        if bounds and (proved := settled(*bounds(board), ply, alpha, beta)) is not None:
            return proved, (None, UNKNOWN, ply, carry)
        name = key_of(board) if key_of else board
        key = name if is_exact else (name, ply)  # with fewer plies left, a board scores otherwise
        entry = look_up(table, key)
        if entry is None:
            return None, (key, hints.get(key, UNKNOWN) if ply < hinted else UNKNOWN, ply, carry)
        lower, upper, _hint = entry
        known = settled(lower, upper, ply if shifts_wins else 0, alpha, beta)
        return known, (key, entry, ply, carry)

    def likeliest_first(note: Note[M], board: B, moves: tuple[M, ...]) -> tuple[M, ...]:
        """`moves`, led by the board's best so far; then by the game's `order`, or by killers."""
        _key, (_lower, _upper, hint), ply, (_table, killers, _nodes, _guessed) = note
        favourites = hint if has_order or ply >= len(killers) else hint + killers[ply]
        return favourites_first(order(board, moves) if order else moves, favourites)

    def remember(
        note: Note[M], tried: tuple[M, ...], best: Best[M], alpha: Score, beta: Score
    ) -> Scored[M]:
        """What a fold found, with that in the carry."""
        key, (lower, upper, hint), ply, (_table, _killers, nodes_before, _guessed) = note
        score, move, (table, killers, nodes, guessed) = best
        kept = later(score, -ply) if shifts_wins else score
        # Past one side of the window, a score is only a bound on that side.
        least, most = kept if score > alpha else lower, kept if score < beta else upper
        # A move that only holds off a loss says little about the next look, but beats no hint.
        is_good = score > alpha and (score >= -1 or not has_winner)
        entry = least, most, (move,) if is_good or (not hint and not is_exact) else hint
        # A killer is a move that the ordering missed. Many a move will hold a draw.
        is_killer = score > alpha and move is not tried[0] and not (is_exact and score == 0)
        latest = with_killer(killers, ply, move) if is_killer else killers
        return score, (store(table, key, entry, nodes - nodes_before), latest, nodes, guessed)

    return recall, likeliest_first, remember


def settled(lower: Score, upper: Score, distance: int, alpha: Score, beta: Score) -> Score | None:
    """The score, if knowing that it lies from `lower` to `upper` is enough for this window."""
    least = later(lower, distance) if distance else lower
    if least >= beta or lower == upper:
        return least
    most = later(upper, distance) if distance else upper
    return most if most <= alpha else None
