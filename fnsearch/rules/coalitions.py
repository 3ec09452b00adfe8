"""A game for three or more, as a game for two."""

from dataclasses import replace
from functools import partial
from typing import Any

from fnsearch.errors import BadInputError, whole_number
from fnsearch.rules.game import Game, a_game
from fnsearch.rules.referee import points_of, seat_of
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import view_of
from fnsearch.rules.view import View


def paranoid(game: Game[B, M], player: int) -> Game[B, M]:
    """The game in which `player` moves as 1 and scores their own points, against all the rest."""
    if a_game(game).players == 2:
        raise BadInputError("the game has two players already: use it as it is")
    seat = whole_number("player", player, 0, game.players - 1)
    return replace(
        game,
        players=2,
        turn=partial(_side, game, seat),
        points=partial(_own, game, "points", seat),
        estimate=game.estimate and partial(_own, game, "estimate", seat),
        view=game.view and _against_the_rest(view_of(game), seat),
    )


def _against_the_rest(view: View[B, M], seat: int) -> View[B, M]:
    return replace(view, players=view.players and (view.players[seat], "Everyone else"))


def _side(game: Game[Any, Any], seat: int, board: Any) -> int:
    return 1 if seat_of(game, board) == seat else -1


def _own(game: Game[Any, Any], rule: str, seat: int, board: Any) -> Score:
    return points_of(game, rule, board)[seat]
