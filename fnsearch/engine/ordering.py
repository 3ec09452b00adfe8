"""Which move to try first. The sooner a good move is tried, the more is pruned."""

from typing import Any, TypeAlias

from fnsearch.combinators import ABSENT
from fnsearch.engine.records import Moves

#: For each ply, the moves that lately caused a cut-off there, the latest first.
Killers: TypeAlias = tuple[Moves, ...]

KILLERS_KEPT = 4


def killers_at(killers: Killers, ply: int) -> Moves:
    """The moves that refuted this ply's other boards, and may well refute the next."""
    return killers[ply] if ply < len(killers) else ()


def with_killer(killers: Killers, ply: int, move: Any) -> Killers:
    """`killers` with `move` at the front of its ply.

    >>> with_killer(with_killer((), 1, "a"), 1, "b")
    ((), ('b', 'a'))
    """
    recent = killers_at(killers, ply)
    if move is ABSENT or recent[:1] == (move,):
        return killers
    padding = ((),) * (ply - len(killers))
    latest = to_front(move, recent) if move in recent else (move, *recent)[:KILLERS_KEPT]
    return (*killers[:ply], *padding, latest, *killers[ply + 1 :])


def to_front(move: Any, moves: Moves) -> Moves:
    """`moves` with `move` first, if it is among them."""
    if move not in moves:
        return moves
    place = moves.index(move)
    return (moves[place], *moves[:place], *moves[place + 1 :])


def favourites_first(moves: Moves, favourites: Moves) -> Moves:
    """`moves`, led by those of `favourites` that are legal.

    >>> favourites_first((0, 1, 2, 3), (2, 9, 1))
    (2, 1, 0, 3)
    """
    if not favourites or len(moves) == 1:
        return moves
    return to_front(favourites[0], favourites_first(moves, favourites[1:]))
