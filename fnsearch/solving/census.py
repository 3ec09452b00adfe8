"""A solution, board by board and in sum."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fnsearch.rules.referee import refereed
from fnsearch.rules.scores import WIN, Score, outside
from fnsearch.solving.solution import Solution


class Census(NamedTuple):
    """Boards are counted for the player to move. With `points`, "won" is above 0."""

    boards: int
    won: int
    drawn: int
    lost: int
    #: In plies, for either player; None if the game has `points`, or nobody can win.
    longest_win: int | None


def scored_boards(solution: Solution[Any, Any]) -> Iterator[tuple[Any, int, Score]]:
    """Each board, its turn and its score, nearest the start first."""
    rules, boards = refereed(solution._game), solution._atlas.boards
    rows = zip(boards, map(rules.turn, boards), solution._values, strict=True)
    return ((board, turn, outside(turn * value, rules.has_winner)) for board, turn, value in rows)


def census(solution: Solution[Any, Any]) -> Census:
    """How many boards are won, drawn and lost."""
    turns = map(refereed(solution._game).turn, solution._atlas.boards)
    scores = tuple([turn * value for turn, value in zip(turns, solution._values, strict=True)])
    won, lost = sum(score > 0 for score in scores), sum(score < 0 for score in scores)
    distances = (WIN - abs(int(score)) for score in scores if score and solution._game.winner)
    return Census(len(scores), won, len(scores) - won - lost, lost, max(distances, default=None))
