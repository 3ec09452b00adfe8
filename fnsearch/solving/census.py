"""A solution, board by board and in sum."""

from collections.abc import Iterator
from typing import NamedTuple

from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import WIN, Score, outside
from fnsearch.rules.typevars import B, M
from fnsearch.solving.solution import Solution


class Census(NamedTuple):
    """Boards are counted for the player to move. With `points`, "won" is above 0."""

    boards: int
    won: int
    drawn: int
    lost: int
    #: In plies, for either player; None if the game has `points`, or nobody can win.
    longest_win: int | None


def scored_boards(solution: Solution[B, M]) -> Iterator[tuple[B, int, Score]]:
    """Each board with its turn and its score, read straight off the table, which is quick."""
    rules, values = (
        rules_of(solution._game),
        map(solution._solved.values.__getitem__, solution._counted),
    )
    return (
        (board, turn := rules.turn(board), outside(turn * value, rules.has_winner))
        for board, value in zip(solution, values, strict=True)
    )


def census(solution: Solution[B, M]) -> Census:
    """How many boards are won, drawn and lost."""
    scores = tuple([score for _, _, score in scored_boards(solution)])
    level = solution._solved.tolerance
    won, lost = sum(score > level for score in scores), sum(score < -level for score in scores)
    inside = solution._solved.values if solution._game.winner else ()
    distances = (WIN - abs(int(value)) for value in inside if value)
    return Census(len(scores), won, len(scores) - won - lost, lost, max(distances, default=None))
