"""The searching functions: their defaults, and the checks on what comes in."""

from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, Generic

from pyrsistent import PMap

from fnsearch.engine.deepening import Answer, nodes_in
from fnsearch.engine.door import WAYS_OUT, Limits, answers, finished
from fnsearch.engine.root import all_best_moves, best_line, best_move, move_scores, root_score
from fnsearch.errors import whole_number
from fnsearch.fp.combinators import zipmap
from fnsearch.fp.parallel import Mapper, mapped
from fnsearch.fp.streams import Stream, mapped_stream
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.arguments import for_two, mappable, prepared, unfinished
from fnsearch.rules.game import Game
from fnsearch.rules.limits import GIVE_UP_AFTER, Stop, a_stop, depth_limit, gave_up, node_limit
from fnsearch.rules.referee import refereed
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.solving.any_game import answer, attempt


@dataclass(frozen=True)
class SearchResult(Generic[M]):
    """What `search` found."""

    move: M
    score: Score
    #: A best line, starting with `move`, to the end, the depth limit, a roll or a repeat.
    line: tuple[M, ...]
    #: Whether `score` is known to be what an exact search would give.
    proved: bool
    #: The depth limit that this is the answer for; None for an exact search.
    depth: int | None
    nodes: int


def choose_space(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    stop: Stop | None = None,
) -> M:
    """The best move. Of equally good ones, the last in the order of the game's `moves`.

    >>> choose_space({"size": 3, "board": [4]})
    8
    """
    ready, limits = unfinished(game, board), _limits(max_depth, give_up_after, stop)
    move: M = answer(best_move, game, ready, limits).value
    return move


def best_moves(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    stop: Stop | None = None,
) -> tuple[M, ...]:
    """All the equally best moves, in the order of the game's `moves`.

    >>> best_moves({"size": 3, "board": [4]})
    (0, 2, 6, 8)
    """
    ready, limits = unfinished(game, board), _limits(max_depth, give_up_after, stop)
    return answer(all_best_moves, game, ready, limits).value


def negamax(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    stop: Stop | None = None,
) -> Score:
    """The board's score for the player to move: a win `d` plies off is `Fraction(1000, d)`.

    >>> negamax({"size": 3, "board": [4, 1]})
    Fraction(200, 1)
    """
    ready, limits = prepared(game, board), _limits(max_depth, give_up_after, stop)
    (score,) = answer(root_score, game, ready, limits).scores
    return score


def score_spaces(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    mapper: Mapper = map,
    stop: Stop | None = None,
) -> PMap[M, Score]:
    """The exact score of every move. Any `mapper` but `map` is given a job for each move.

    >>> score_spaces({"size": 3, "board": [4]})[1]
    Fraction(-500, 3)
    """
    ready = prepared(game, board)
    moves = mappable(refereed(game).moves(ready), ready)
    batches = (moves,) if mapper is map else tuple((move,) for move in moves)
    limits = _limits(max_depth, give_up_after, a_stop(stop, mapper))
    results = mapped(mapper, partial(_score_batch, game, ready, limits), batches)
    if mapper is not map and sum(nodes for _, nodes in results) > limits.give_up_after:
        raise gave_up(limits.give_up_after, *WAYS_OUT)
    return zipmap(moves, (score for scores, _ in results for score in scores))


def search(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    max_nodes: int | None = None,
    stop: Stop | None = None,
) -> SearchResult[M]:
    """The best move with its score and line. With `max_nodes`, from the deepest depth that fits.

    >>> result = search({"size": 3, "board": [0, 3, 1, 4]})
    >>> result.move, result.score, result.line, result.proved
    (2, Fraction(1000, 1), (2,), True)
    """
    ready = unfinished(for_two(game, "search"), board)
    limits = _limits(max_depth, give_up_after, stop)
    most = inf if max_nodes is None else whole_number("max_nodes", max_nodes, 1)
    return _result(answer(best_line, game, ready, limits._replace(max_nodes=most)))


def deepen(
    board: object, *, game: Game[B, M] = DEFAULT_GAME, max_depth: int | None = None
) -> Stream[SearchResult[M]]:
    """The lazy stream of `search` at depth 1, 2, 3..., ending when proved or at `max_depth`.

    >>> [(result.depth, result.move) for result in deepen({"size": 3, "board": [0, 1, 4, 8]})]
    [(1, 7), (2, 7), (3, 6)]
    """
    ready = unfinished(for_two(game, "deepen"), board)
    outcomes = answers(partial(attempt, best_line, game, ready), Limits(depth_limit(max_depth)))
    return mapped_stream(lambda outcome: _result(finished(outcome)), outcomes)


def _limits(max_depth: object, give_up_after: object, stop: Stop | None) -> Limits:
    return Limits(depth_limit(max_depth), node_limit(give_up_after), stop=a_stop(stop))


def _result(found: Answer[tuple[M, ...]]) -> SearchResult[M]:
    line, (score,), proved, depth, carry = found
    return SearchResult(line[0], score, line, proved, depth, nodes_in(carry))


def _score_batch(
    game: Game[Any, Any], board: Any, limits: Limits, moves: tuple[Any, ...]
) -> tuple[tuple[Score, ...], int]:
    """One job: the scores of some moves, and the nodes that they took."""
    found = answer(partial(move_scores, moves), game, board, limits)
    return found.scores, nodes_in(found.carry)
