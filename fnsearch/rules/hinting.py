"""Deciding when a built-in game's speed hints still hold, and putting them to use."""

from dataclasses import replace
from typing import Any, NamedTuple

from fnsearch.rules.game import Game, Hints
from fnsearch.rules.referee import Rules, refereed

SCORING_RULES = ("moves", "play", "turn", "winner", "points", "chance", "key")


class Fastest(NamedTuple):
    """A game and a board in the fastest form that gives the same answers."""

    rules: Rules
    board: Any
    hints: Hints


def fastest(game: Game[Any, Any], board: Any, *, estimating: bool) -> Fastest:
    """Use the game's hints, unless a rule that they rest on has been replaced.

    `dataclasses.replace` copies the hints and the key along with everything else, and nobody
    who tries a new estimate on tic-tac-toe expects to have broken its symmetry.
    """
    hints = game._hints
    if hints is None:
        return Fastest(refereed(game), board, Hints(game))
    in_use = (*SCORING_RULES, "estimate") if estimating else SCORING_RULES
    if any(getattr(game, name) is not getattr(hints.proved_for, name) for name in in_use):
        key = None if game.key is hints.proved_for.key else game.key
        return fastest(replace(game, key=key, _hints=None), board, estimating=estimating)
    if hints.compact is not None:
        compact = hints.compact(board)
        return fastest(compact, compact.start, estimating=estimating)
    # These rules are our own, so the ones that run at every node can go unchecked.
    own: Any = game
    unchecked = refereed(game)._replace(moves=own.moves, play=own.play, turn=own.turn, key=own.key)
    return Fastest(unchecked, board, hints)


def compacted(game: Game[Any, Any], board: Any) -> tuple[Game[Any, Any], Any]:
    """The game and the board in the game's faster form, if it has one that still holds."""
    hints = game._hints
    if hints is None or any(
        getattr(game, name) is not getattr(hints.proved_for, name)
        for name in (*SCORING_RULES, "estimate")
    ):
        return replace(game, _hints=None), board
    quick = hints.compact and hints.compact(board)
    return (quick, quick.start) if quick else (game, board)
