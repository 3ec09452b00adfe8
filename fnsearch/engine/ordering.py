"""Which move to try first. The sooner a good move is tried, the more is pruned."""

from typing import Any, TypeAlias

from fnsearch.engine.records import Moves

#: For each ply, the last two moves that caused a cut-off there, the latest first.
Killers: TypeAlias = tuple[Moves, ...]


def killers_at(killers: Killers, ply: int) -> Moves:
    """The moves that refuted this ply's other boards, and may well refute the next."""
    return killers[ply] if ply < len(killers) else ()


def with_killer(killers: Killers, ply: int, move: Any) -> Killers:
    """`killers` with `move` at the front of its ply.

    >>> with_killer(with_killer((), 1, "a"), 1, "b")
    ((), ('b', 'a'))
    """
    latest = killers_at(killers, ply)[:1]
    if latest == (move,):
        return killers
    padding = ((),) * (ply - len(killers))
    return (*killers[:ply], *padding, (move, *latest), *killers[ply + 1 :])


def to_front(move: Any, moves: Moves) -> Moves:
    """`moves` with `move` first, if it is among them."""
    place = moves.index(move) if move in moves else 0
    return (moves[place], *moves[:place], *moves[place + 1 :]) if place else moves


def favourites_first(moves: Moves, favourites: Moves) -> Moves:
    """`moves`, led by those of `favourites` that are legal.

    >>> favourites_first((0, 1, 2, 3), (2, 9, 1))
    (2, 1, 0, 3)
    """
    if not favourites or len(moves) == 1:
        return moves
    return to_front(favourites[0], favourites_first(moves, favourites[1:]))
