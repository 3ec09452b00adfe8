"""Putting to use what a built-in game knows about searching it quickly."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fnsearch.rules.game import Game
from fnsearch.rules.referee import Rules, refereed
from fnsearch.rules.variants import RULES, current, keeps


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
    rules, hints = trusted(quick), quick._hints
    if hints is None or not exact:
        return Fastest(rules, start)
    return Fastest(rules, start, hints.bounds, hints.shortlist if keeps(quick, "order") else None)


def trusted(game: Game[Any, Any]) -> Rules:
    """The rules, refereed; but of our own, those that run at every node go unchecked."""
    rules = refereed(game)
    if not keeps(game, *RULES, "key"):
        return rules
    own: Any = game
    order = own.order if keeps(game, "order") else rules.order
    return rules._replace(moves=own.moves, play=own.play, turn=own.turn, key=own.key, order=order)
