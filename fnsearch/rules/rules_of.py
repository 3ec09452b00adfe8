"""From a `Game`, as it was written, to its `Rules`, as they are used.

Each public function takes this step once. Nothing after it knows what a variant is.
"""

from functools import partial
from typing import Any

from fnsearch.rules.game import Game, a_game
from fnsearch.rules.referee import Rules, refereed
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import RULES, current, notation_of, origin_of, unsigned, view_of


def rules_of(game: Game[B, M]) -> Rules[B, M]:
    """The game's rules, checked as they run, with all that still holds of a built-in game."""
    rules = trusted(current(a_game(game)))._replace(notation=notation_of(game), view=view_of(game))
    return rules._replace(speed_up=partial(sped_up, game, rules))


def trusted(game: Game[B, M]) -> Rules[B, M]:
    """The rules, refereed; but of our own, those that run at every node go unchecked."""
    rules = refereed(game)
    if not origin_of(game, "key", *RULES) and not origin_of(game, "prepare", *RULES):
        return rules
    return rules._replace(
        moves=unsigned(game.moves),
        play=game.play,
        turn=game.turn,
        key=unsigned(game.key) if origin_of(game, "key") else rules.key,
        is_key_closed=origin_of(game, "key") is not None,
        order=unsigned(game.order) if origin_of(game, "order") else rules.order,
    )


def sped_up(
    game: Game[B, M], rules: Rules[B, M], board: B, exact: bool
) -> tuple[Rules[Any, M], Any]:
    """The rules and the board in the fastest form that gives the same answers."""
    origin = origin_of(game, "key", *RULES)
    if origin is None:
        return rules, board
    if not exact and not origin_of(game, "key", "estimate"):
        return rules._replace(key=None), board  # a new estimate may tell mirror images apart
    shortlist, bounds, compact = origin.speed_ups
    is_our_order = origin_of(game, "order") is not None
    informed = rules._replace(bounds=bounds, shortlist=shortlist if is_our_order else None)
    quick, start = compact(informed, board) if compact and is_our_order else (informed, board)
    # What those can prove lies past any depth limit.
    return (quick if exact else quick._replace(bounds=None, shortlist=None)), start
