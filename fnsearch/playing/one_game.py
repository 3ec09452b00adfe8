"""A whole game, as a lazy stream."""

from collections.abc import Callable
from typing import Any

from fnsearch.errors import a_function
from fnsearch.fp.seeds import a_seed, random_move
from fnsearch.fp.streams import Stream, unfold
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.forward import Moment, advancing
from fnsearch.rules.game import Game
from fnsearch.rules.referee import Odds, legal_move, prepared, refereed
from fnsearch.rules.typevars import B, M


def play_out(
    board: object,
    first: Callable[[B], M],
    second: Callable[[B], M] | None = None,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    seed: int = 0,
) -> Stream[tuple[M, B]]:
    """Each move of a game, with the board that it leads to. A strategy maps a board to a move.

    `first` moves where `turn` is 1, and `second` where it is -1; alone, `first` plays both
    sides. Any dice are rolled from `seed`.

    >>> from fnsearch import choose_space
    >>> [move for move, board in play_out({"size": 3, "board": [4]}, choose_space)]
    [8, 7, 1, 5, 3, 6, 2, 0]
    """
    start = prepared(game, board)
    rules = refereed(game)
    players = (a_strategy(first), a_strategy(first if second is None else second))

    def pick(before: B, moves: tuple[M, ...], odds: Odds, luck: int) -> tuple[M, int]:
        if odds:
            return random_move(moves, odds, luck)
        player = players[0 if rules.turn(before) == 1 else 1]
        return legal_move(player(before), moves, before), luck

    def step(moment: Moment[int]) -> tuple[tuple[M, B], Moment[int]] | None:
        following = advancing(rules, pick)(moment)
        return following and (following[:2], following)

    return unfold(step, (None, start, a_seed(seed)))


def a_strategy(strategy: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """`strategy`, if it is a function."""
    return a_function("a strategy", strategy, "a board and gives a move")
