"""`solve`, and the record that it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic

from pyrsistent import PMap

from fnsearch.errors import BadInputError, GaveUpError, Remedy
from fnsearch.fp.combinators import max_key, zipmap
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.arguments import for_two, mappable, prepared, unfinished
from fnsearch.rules.game import Game
from fnsearch.rules.limits import GIVE_UP_AFTER, node_limit
from fnsearch.rules.referee import Rules, children_of, refereed
from fnsearch.rules.scores import WIN, Score, later, outside
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import current, keeps
from fnsearch.solving.graph import graph_of
from fnsearch.solving.loops import loop_by_loop, without_dice
from fnsearch.solving.retrograde import retrograde
from fnsearch.solving.walking import BATCH, Atlas, walk
from fnsearch.text import counted, quoted

MOST_TO_LOOK_THROUGH = 200_000


@dataclass(frozen=True, eq=False)
class Solution(Generic[B, M]):
    """The score of every board that can be reached. Play that never ends is worth 0."""

    #: False only where dice are part of a loop. Scores are then floats.
    exact: bool

    _game: Game[B, M] = field(repr=False)
    _atlas: Atlas = field(repr=False)
    #: Inside scores, for the first player, by the atlas's numbers.
    _values: tuple[Score, ...] = field(repr=False)
    #: Where to go from each board. With a `winner`, the distances say that already.
    _choices: tuple[int | None, ...] = field(repr=False)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"<Solution of {counted(len(self), 'board')}{'' if self.exact else ', in floats'}>"

    def score(self, board: object) -> Score:
        """The board's score for the player to move, as from `negamax`."""
        ready, rules = self._reachable(board), refereed(self._game)
        return outside(rules.turn(ready) * self._value(ready), rules.has_winner)

    def scores(self, board: object) -> PMap[M, Score]:
        """Every move's score, as from `score_spaces`."""
        ready, rules = self._reachable(board), refereed(self._game)
        moves, turn = mappable(rules.moves(ready), ready), rules.turn(ready)
        values = (turn * self._value(child) for child in children_of(rules, ready))
        plies = 1 if rules.has_winner else 0
        return zipmap(moves, (outside(later(value, plies), rules.has_winner) for value in values))

    def move(self, board: object) -> M:
        """A move that, played every time, collects at least the score against any opponent."""
        ready, rules = self._reachable(unfinished(self._game, board)), refereed(self._game)
        options = tuple(zip(rules.moves(ready), children_of(rules, ready), strict=True))
        if rules.has_winner:
            turn = rules.turn(ready)
            best: tuple[M, B] = max_key(lambda option: turn * self._value(option[1]), *options)
            return best[0]
        number = self._number(ready)
        wanted = None if number is None else self._choices[number]
        right: tuple[M, ...] = tuple(m for m, child in options if self._number(child) == wanted)
        if wanted is not None and right:
            return right[-1]
        return solve(ready, game=replace(self._game, key=None)).move(ready)

    def _number(self, board: Any) -> int | None:
        return self._atlas.number(self._game.key(board) if self._game.key else board)

    def _value(self, board: Any) -> Score:
        """Boards with one key need not have children with one key, so one may be missing."""
        number = self._number(board)
        return solve(board, game=self._game)._values[0] if number is None else self._values[number]

    def _reachable(self, board: object) -> Any:
        ready = prepared(self._game, board)
        if self._number(ready) is not None or hidden_by_a_key(
            self._game, self._atlas.boards[0], ready
        ):
            return ready
        raise BadInputError(
            f"{quoted(ready)} is not in this solution, since it cannot be reached from "
            f"{quoted(self._atlas.boards[0])}: solve it, or a board that leads to it"
        )


def solve(
    board: object, *, game: Game[B, M] = DEFAULT_GAME, give_up_after: int | None = GIVE_UP_AFTER
) -> Solution[B, M]:
    """Score every board that can be reached from `board`, whether or not boards repeat.

    >>> solution = solve({"size": 3, "board": []})
    >>> len(solution), solution.score({"size": 3, "board": [4, 1]})
    (765, Fraction(200, 1))
    """
    return solved_within(
        game, prepared(game, board), node_limit(give_up_after), lambda boards: None
    )


def solved_within(
    game: Game[B, M], board: B, most: float, watch: Callable[[int], object]
) -> Solution[B, M]:
    """`solve`, which tells `watch` of the boards so far, for a display of progress."""
    sound = current(for_two(game, "solve"), estimating=False)
    atlas = atlas_of(refereed(sound), board, lambda found, opened: watch(found) or found > most)
    if len(atlas.boards) > most:
        raise GaveUpError(
            f"gave up after {counted(int(most), 'board')}",
            Remedy.GIVE_UP_AFTER,
            Remedy.LATER_BOARD,
            Remedy.KEY,
            Remedy.SEARCH_INSTEAD,
        )
    return solution_of(sound, atlas)


def atlas_of(
    rules: Rules, board: Any, enough: Callable[[int, int], object], batch: int = BATCH
) -> Atlas:
    """The boards that can be reached, one for each key."""
    return walk(board, partial(children_of, rules), rules.key, enough, batch)


def solution_of(game: Game[B, M], atlas: Atlas) -> Solution[B, M]:
    """The solution of a complete atlas."""
    graph = graph_of(refereed(game), atlas)
    if game.winner is not None:
        winners, plies = retrograde(graph)
        values = tuple([winner * (WIN - ply) for winner, ply in zip(winners, plies, strict=True)])
        return Solution(True, game, atlas, values, ())
    if not any(graph.odds):
        return Solution(True, game, atlas, *without_dice(graph))
    try:
        points, choices, exact = loop_by_loop(graph)
        return Solution(
            exact, game, atlas, tuple(points if exact else map(float, points)), tuple(choices)
        )
    except OverflowError:
        raise BadInputError(
            "the points are too large for floats, which dice in a loop need: scale them down"
        ) from None


def hidden_by_a_key(game: Game[Any, Any], start: Any, board: Any) -> bool:
    """Whether `board` may be reachable, though only through boards that a key stood in for."""
    if game.key is None or keeps(game, "key"):  # our own keys hide nothing
        return False
    keyless = refereed(game)._replace(key=None)
    atlas = atlas_of(keyless, start, lambda found, opened: found > MOST_TO_LOOK_THROUGH)
    return not atlas.complete or atlas.number(board) is not None
