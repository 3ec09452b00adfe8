"""Playing at random to the end of a game."""

from typing import Any

from fnsearch.combinators import Reduced, reduce, reduced
from fnsearch.randomness import random_move
from fnsearch.referee import Rules, odds_of
from fnsearch.scores import Score

LONGEST_PLAYOUT = 1000  # moves; some games never end


def wander(rules: Rules, board: Any, most_moves: int, seed: int) -> tuple[Any, int]:
    """The board after that many random moves, or at the end of the game; and the next seed."""

    def step(state: tuple[Any, int], _: int) -> tuple[Any, int] | Reduced[tuple[Any, int]]:
        before, luck = state
        moves = rules.moves(before)
        if not moves:
            return reduced(state)
        move, luck_left = random_move(moves, odds_of(rules, before, moves), luck)
        return rules.play(before, move), luck_left

    return reduce(step, (board, seed), range(most_moves))


def playout(rules: Rules, board: Any, seed: int) -> tuple[Score, int]:
    """How a random game ends for the first player, or if it runs too long, its estimate."""
    end, seed_left = wander(rules, board, LONGEST_PLAYOUT, seed)
    return rules.estimate(end) if rules.moves(end) else rules.result(end), seed_left
