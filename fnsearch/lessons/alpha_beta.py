"""The design of Dan Pelensky's "Negamax in Clojure", finished: it prunes, by `reduced`.

`marker` is the computer's, all the way down. `colour` is 1 on the computer's turns and -1 on
the opponent's, and `depth` counts the plies from the board that was asked about.
"""

from __future__ import annotations

from fractions import Fraction
from math import inf

from pyrsistent import PMap, pmap

from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import Reduced, max_key, reduce, reduced
from fnsearch.games.board_maps import Board
from fnsearch.games.tic_tac_toe import (
    available_spaces,
    current_marker,
    game_over,
    game_tied,
    place_marker,
    prepare,
    won_by,
)
from fnsearch.rules.scores import Score

__all__ = ("choose_space", "negamax", "score_spaces")

Scores = PMap[int, Score]


def choose_space(board: object) -> int:
    """The best space for the player to move.

    >>> choose_space({"size": 3, "board": [4, 2, 7]})
    1
    """
    ready = prepare(board)
    if game_over(ready):
        raise BadInputError("the game is over, so there is no space to choose: take a move back")
    return int(negamax(ready, 0, 1, current_marker(ready)))


def negamax(
    board: Board, depth: int, colour: int, marker: str, alpha: Score = -inf, beta: Score = inf
) -> Score:
    """The board's score for the player to move; but at depth 0, the space that gets it."""
    if game_over(board):
        return colour * final_score(board, depth, marker)
    scores = score_spaces(board, depth, colour, marker, alpha, beta)
    return best_space(scores) if depth == 0 else max(scores.values())


def score_spaces(
    board: Board, depth: int, colour: int, marker: str, alpha: Score = -inf, beta: Score = inf
) -> Scores:
    """The score of each space, until one reaches `beta`. All but the best may be only bounds."""

    def add_score(scores: Scores, space: int) -> Scores | Reduced[Scores]:
        child = place_marker(board, space)
        to_beat = max((alpha, *scores.values()))
        score = -negamax(child, depth + 1, -colour, marker, -beta, -to_beat)
        scored = scores.set(space, score)
        return reduced(scored) if score >= beta else scored

    # Highest first: a bound that ties with the best is then on a lower space, and loses the tie.
    return reduce(add_score, pmap(), reversed(available_spaces(board)))


def best_space(scores: Scores) -> int:
    """The space with the highest score. Of equals, the highest space."""
    return max_key(scores.get, *sorted(scores))


def final_score(board: Board, depth: int, marker: str) -> Score:
    """How a finished game went for `marker`. The sooner it ended, the more it counts."""
    if game_tied(board):
        return 0
    return Fraction(1000 if won_by(board, marker) else -1000, max(depth, 1))
