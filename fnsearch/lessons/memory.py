"""Alpha-beta with a transposition table, which is handed from call to call.

It is `lessons.alpha_beta`, but each function takes a `table` and returns a new one beside its
answer. Pruning may find only a bound on a score, so the table holds two: a lower and an upper.
"""

from __future__ import annotations

from math import inf

from pyrsistent import PMap, pmap

from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.games.board_maps import Board
from fnsearch.games.tic_tac_toe import (
    available_spaces,
    cells,
    current_marker,
    game_over,
    place_marker,
    prepare,
)
from fnsearch.lessons.negamax import Scores, best_space, final_score
from fnsearch.rules.scores import Score

__all__ = ("choose_space", "negamax", "score_spaces")

#: For each position, the least and the most that its score can be. It is good for one root only.
Table = PMap[str, tuple[Score, Score]]
EMPTY: Table = pmap()


def choose_space(board: object) -> int:
    """The best space for the player to move.

    >>> choose_space({"size": 3, "board": [4, 2, 7]})
    1
    """
    ready = prepare(board)
    if game_over(ready):
        raise BadInputError("the game is over, so there is no space to choose: take a move back")
    space, _table = negamax(ready, 0, 1, current_marker(ready))
    return int(space)


def negamax(
    board: Board,
    depth: int,
    colour: int,
    marker: str,
    alpha: Score = -inf,
    beta: Score = inf,
    table: Table = EMPTY,
) -> tuple[Score, Table]:
    """The board's score for the player to move, or at depth 0 its best space; and the new table."""
    if game_over(board):
        return colour * final_score(board, depth, marker), table
    position = cells(board)  # where the markers are, whatever the order of the moves
    lower, upper = table.get(position, (-inf, inf))
    if depth > 0 and (lower >= beta or lower == upper):
        return lower, table
    if depth > 0 and upper <= alpha:
        return upper, table
    scores, learned = score_spaces(board, depth, colour, marker, alpha, beta, table)
    score = max(scores.values())
    bounds = score if score > alpha else lower, score if score < beta else upper
    return best_space(scores) if depth == 0 else score, learned.set(position, bounds)


def score_spaces(
    board: Board,
    depth: int,
    colour: int,
    marker: str,
    alpha: Score = -inf,
    beta: Score = inf,
    table: Table = EMPTY,
) -> tuple[Scores, Table]:
    """The score of each space, until one reaches `beta`; and the table after searching them."""

    def add_score(
        so_far: tuple[Scores, Table], space: int
    ) -> tuple[Scores, Table] | Reduced[tuple[Scores, Table]]:
        scores, known = so_far
        child = place_marker(board, space)
        to_beat = max((alpha, *scores.values()))
        reply, learned = negamax(child, depth + 1, -colour, marker, -beta, -to_beat, known)
        scored = scores.set(space, -reply), learned
        return reduced(scored) if -reply >= beta else scored

    no_scores: Scores = pmap()
    return reduce(add_score, (no_scores, table), reversed(available_spaces(board)))
