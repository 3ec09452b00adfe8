"""Playouts: playing a game forward, with a *policy* to choose each move.

Real games, Monte Carlo's random games and a match's openings differ only in their policy.
"""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import Any, TypeAlias, TypeVar

from toolz import drop, iterate, take

from fnsearch.fp.seeds import random_move, seed_for
from fnsearch.rules.checked_rules import Rules
from fnsearch.rules.scores import Odds, Score

# Unlike those in `typevars`, these have no defaults, since S has to come after them.
B = TypeVar("B")
M = TypeVar("M")
S = TypeVar("S")  # whatever a policy hands on to the next, such as a seed

#: `policy(board, moves, odds, state)`: a move, and the next state. There are odds where dice move.
Policy: TypeAlias = Callable[[B, tuple[M, ...], Odds[M], S], tuple[M, S]]
#: The last move, the board that it led to, and the policy's state.
Moment: TypeAlias = tuple[Any, B, S]

LONGEST_GAME = 300  # moves, in a sample of a game's boards
TRIES_TO_GO_ON = 12
LONGEST_PLAYOUT = 1000  # moves; some games never end


def move_maker(
    rules: Rules[B, M], policy: Policy[B, M, S]
) -> Callable[[Moment[B, S]], Moment[B, S] | None]:
    """Return the function that plays one move by `policy`, or gives None if the game is over."""

    def advance(moment: Moment[B, S]) -> Moment[B, S] | None:
        _, board, state = moment
        moves = rules.moves(board)
        if not moves:
            return None
        move, next_state = policy(board, moves, rules.rolls(board, moves), state)
        return move, rules.play(board, move), next_state

    return advance


def play_forward(
    rules: Rules[B, M], policy: Policy[B, M, S], board: B, state: S
) -> Iterator[Moment[B, S]]:
    """Play from `board` for as long as the game goes on, yielding each move and its result."""
    return takewhile(bool, drop(1, iterate(move_maker(rules, policy), (None, board, state))))


def random_policy(board: object, moves: tuple[M, ...], odds: Odds[M], seed: int) -> tuple[M, int]:
    """Choose a legal move at random, or a roll by its odds."""
    return random_move(moves, odds, seed)


def random_game(rules: Rules[B, M], board: B, number: int, most: int) -> tuple[B, ...]:
    """Play the seeded random game with this `number`, up to `most` moves. Return its boards."""
    moments = take(most, play_forward(rules, random_policy, board, seed_for(0, number)))
    return (board, *(after for _, after, _ in moments))


def playout(rules: Rules[B, M], board: B, seed: int) -> tuple[Score, int]:
    """Play at random. Return the first player's result, or the estimate if the game drags on."""
    _, end, seed_left = tuple(
        take(LONGEST_PLAYOUT, play_forward(rules, random_policy, board, seed))
    )[-1]
    return rules.estimate(end) if rules.moves(end) else rules.result(end), seed_left


def long_game(rules: Rules[B, M], start: B, number: int) -> tuple[B, ...]:
    """Play a seeded random game that puts off its end, so as to reach a real endgame."""

    def avoid_the_end(board: B, moves: tuple[M, ...], odds: Odds[M], seed: int) -> tuple[M, int]:
        draws = iterate(lambda last: random_move(moves, odds, last[1]), (None, seed))
        tries = tuple(islice(draws, 1, TRIES_TO_GO_ON + 1))
        going_on = (
            (move, next_seed) for move, next_seed in tries if rules.moves(rules.play(board, move))
        )
        return next(going_on, tries[-1])

    moments = take(LONGEST_GAME, play_forward(rules, avoid_the_end, start, seed_for(0, number)))
    return (start, *(board for _, board, _ in moments))
