"""Deciding what still holds of all that a built-in game knows, and putting it to use.

`dataclasses.replace` copies a game's key, order and hints along with everything else, and nobody
who tries a new rule on Nim expects to have broken its symmetry. So they lapse by themselves.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from fnsearch.rules.game import Game
from fnsearch.rules.referee import Rules, refereed

RULES = ("moves", "play", "turn", "winner", "points", "chance")


class Fastest(NamedTuple):
    """A game and a board in the fastest form that gives the same answers. See `Hints`."""

    rules: Rules
    board: Any
    bounds: Callable[[Any], tuple[int, int]] | None = None
    shortlist: Callable[[Any], tuple[Any, ...]] | None = None


def keeps(game: Game[Any, Any], *names: str) -> bool:
    """Whether `game` is built in, or a variant that has not replaced any of these fields."""
    original = game._hints and game._hints.proved_for
    return bool(original) and all(getattr(game, name) is getattr(original, name) for name in names)


def current(game: Game[Any, Any], *, estimating: bool) -> Game[Any, Any]:
    """`game`, without whatever rested on a rule that has since been replaced."""
    rested_on = (*RULES, "estimate") if estimating else RULES
    if game._hints is None or keeps(game, *rested_on, "key"):
        return game
    key = None if keeps(game, "key") else game.key
    order = None if keeps(game, "order") and not keeps(game, *RULES) else game.order
    return replace(game, key=key, order=order, _hints=None)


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
