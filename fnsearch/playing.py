"""A whole game, as a lazy stream."""

from collections.abc import Callable
from typing import Any

from fnsearch.api import DEFAULT_GAME
from fnsearch.errors import BadInputError
from fnsearch.game import Game
from fnsearch.randomness import a_seed, random_move
from fnsearch.referee import legal_move, odds_of, prepared, refereed
from fnsearch.streams import Stream, unfold
from fnsearch.text import quoted
from fnsearch.typevars import B, M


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

    def advance(state: tuple[B, int]) -> tuple[tuple[M, B], tuple[B, int]] | None:
        before, luck = state
        moves = rules.moves(before)
        if not moves:
            return None
        odds = odds_of(rules, before, moves)
        player = players[0 if rules.turn(before) == 1 else 1]
        move, luck_left = random_move(moves, odds, luck) if odds else (player(before), luck)
        made = legal_move(move, moves, before)
        after = rules.play(before, made)
        return (made, after), (after, luck_left)

    return unfold(advance, (start, a_seed(seed)))


def a_strategy(strategy: object) -> Callable[[Any], Any]:
    """`strategy`, if it is a function."""
    if callable(strategy):
        return strategy
    raise BadInputError(f"a strategy is {quoted(strategy)}: give a function from a board to a move")
