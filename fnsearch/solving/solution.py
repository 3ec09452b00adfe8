"""`solve`, and the record that it returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic

from pyrsistent import PMap

from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import zipmap
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.arguments import mappable, unfinished
from fnsearch.rules.game import Game
from fnsearch.rules.limits import GIVE_UP_AFTER, node_limit
from fnsearch.rules.referee import Rules
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import Score, outside
from fnsearch.rules.typevars import B, M
from fnsearch.solving.keys import is_in_doubt
from fnsearch.solving.scores import (
    Scores,
    board_value,
    move_values,
    number_of,
    one_for_each_key,
    safe_move,
    solved_within,
)
from fnsearch.solving.walking import walk
from fnsearch.text import counted, quoted

MOST_TO_LOOK_THROUGH = 200_000


@dataclass(frozen=True, eq=False)
class Solution(Generic[B, M]):
    """The score of every board that can be reached. Play that never ends is worth 0."""

    #: False only where dice are part of a loop. Scores are then floats.
    exact: bool

    _game: Game[B, M] = field(repr=False)  # which can be pickled, as its rules cannot
    _solved: Scores[B] = field(repr=False)
    _counted: Sequence[int] = field(repr=False)  # the number of one board for each key

    def __len__(self) -> int:
        return len(self._counted)

    def __iter__(self) -> Iterator[B]:
        """A board for each key, nearest the start first."""
        return map(self._solved.atlas.boards.__getitem__, self._counted)

    def __contains__(self, board: object) -> bool:
        """Whether `score` has an answer for it."""
        rules = rules_of(self._game)
        try:
            ready = rules.prepare(board)
        except BadInputError:
            return False
        return is_reachable(rules, self._solved, ready)

    def __repr__(self) -> str:
        return f"<Solution of {counted(len(self), 'board')}{'' if self.exact else ', in floats'}>"

    def score(self, board: object) -> Score:
        """The board's score for the player to move, as from `negamax`."""
        rules = rules_of(self._game)
        ready = reachable(rules, self._solved, rules.prepare(board))
        return outside(board_value(rules, self._solved, ready), rules.has_winner)

    def scores(self, board: object) -> PMap[M, Score]:
        """Every move's score, as from `score_spaces`."""
        rules = rules_of(self._game)
        ready = reachable(rules, self._solved, rules.prepare(board))
        moves, values = mappable(rules.moves(ready), ready), move_values(rules, self._solved, ready)
        return zipmap(moves, (outside(value, rules.has_winner) for value in values))

    def move(self, board: object) -> M:
        """A move that, played every time, collects at least the score against any opponent."""
        rules = rules_of(self._game)
        ready = reachable(rules, self._solved, unfinished(rules, board))
        return safe_move(rules, self._solved, ready)


def solve(
    board: object, *, game: Game[B, M] = DEFAULT_GAME, give_up_after: int | None = GIVE_UP_AFTER
) -> Solution[B, M]:
    """Score every board that can be reached from `board`, whether or not boards repeat.

    >>> solution = solve({"size": 3, "board": []})
    >>> len(solution), solution.score({"size": 3, "board": [4, 1]})
    (765, Fraction(200, 1))
    """
    rules, watch = rules_of(game), game._watcher.solving
    solved = solved_within(
        rules,
        rules.prepare(board),
        node_limit(give_up_after),
        lambda progress: watch(progress.found, progress.solved),
    )
    return Solution(solved.exact, game, solved, one_for_each_key(rules, solved))


def is_reachable(rules: Rules[B, M], solved: Scores[B], board: B) -> bool:
    """Whether the game can get to `board` from the atlas's start."""
    if number_of(rules, solved, board) is not None:
        return True
    return solved.is_keyed and hidden_by_a_key(rules, solved.atlas.boards[0], board)


def reachable(rules: Rules[B, M], solved: Scores[B], board: B) -> B:
    """`board`, if it is."""
    if is_reachable(rules, solved, board):
        return board
    raise BadInputError(
        f"{quoted(board)} is not in this solution, since it cannot be reached from "
        f"{quoted(solved.atlas.boards[0])}: solve it, or a board that leads to it"
    )


def hidden_by_a_key(rules: Rules[B, M], start: B, board: B) -> bool:
    """Whether `board` may be reachable, though only through boards that a key stood in for."""
    if not is_in_doubt(rules):
        return False
    atlas = walk(start, rules.children, None, lambda found, opened: found <= MOST_TO_LOOK_THROUGH)
    return not atlas.complete or atlas.number(board) is not None
