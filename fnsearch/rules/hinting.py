"""Putting to use what a built-in game knows about searching it quickly."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fnsearch.rules.game import Game
from fnsearch.rules.referee import Rules, refereed
from fnsearch.rules.variants import current, keeps


class Fastest(NamedTuple):
    """A game and a board in the fastest form that gives the same answers. See `Hints`."""

    rules: Rules
    board: Any
    bounds: Callable[[Any], tuple[int, int]] | None = None
    shortlist: Callable[[Any], tuple[Any, ...]] | None = None


def compacted(game: Game[Any, Any], board: Any, *, estimating: bool) -> tuple[Game[Any, Any], Any]:
    """The current game and the board, in the game's faster form if it has one."""
    sound = current(game, estimating=estimating)
    if sound._hints and sound._hints.compact and keeps(sound, "order"):
        quick = sound._hints.compact(board)
        return quick, quick.start
    return sound, board


def fastest(game: Game[Any, Any], board: Any, *, exact: bool) -> Fastest:
    """All that speeds a search up. One that is not `exact` must not see past its limit."""
    quick, start = compacted(game, board, estimating=not exact)
    rules, hints = refereed(quick), quick._hints
    if hints is None:
        return Fastest(rules, start)
    # These rules are our own, so the ones that run at every node can go unchecked.
    own: Any = quick
    own_order = keeps(quick, "order")
    order = own.order if own_order else rules.order
    unchecked = rules._replace(
        moves=own.moves, play=own.play, turn=own.turn, key=own.key, order=order
    )
    if not exact:
        return Fastest(unchecked, start)
    return Fastest(unchecked, start, hints.bounds, hints.shortlist if own_order else None)
