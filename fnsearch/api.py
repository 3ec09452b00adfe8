"""The searching functions: their defaults, and the checks on what comes in."""

from functools import partial
from math import inf
from typing import NamedTuple

from pyrsistent import PMap
from toolz import concat

from fnsearch.engine.descent import Budget
from fnsearch.engine.questions import all_best_moves, best_line, best_move, move_scores, root_score
from fnsearch.engine.records import nodes_in
from fnsearch.errors import whole_number
from fnsearch.fp.combinators import zipmap
from fnsearch.fp.parallel import Mapper, mapped
from fnsearch.fp.streams import Stream, mapped_stream
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.arguments import for_two, mappable, unfinished
from fnsearch.rules.game import Game
from fnsearch.rules.limits import (
    DEEPEST,
    GIVE_UP_AFTER,
    Stop,
    a_stop,
    depth_limit,
    gave_up,
    node_limit,
)
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.searching.attempt import Answer, Task
from fnsearch.searching.deepening import deepening
from fnsearch.searching.limits import WAYS_OUT, Limits, answer, finished, forced_moves
from fnsearch.searching.repeating import seen_to_repeat
from fnsearch.searching.results import Assessment, SearchResult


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
    rules = rules_of(game)
    ready, limits = unfinished(rules, board), _limits(game, max_depth, give_up_after, stop)
    if forced := forced_moves(rules, ready, limits):
        return forced[0]
    return answer(Task(best_move, rules, ready), limits).value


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
    rules = rules_of(game)
    ready, limits = unfinished(rules, board), _limits(game, max_depth, give_up_after, stop)
    return (
        forced_moves(rules, ready, limits)
        or answer(Task(all_best_moves, rules, ready), limits).value
    )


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
    rules = rules_of(game)
    ready, limits = rules.prepare(board), _limits(game, max_depth, give_up_after, stop)
    (score,) = answer(Task(root_score, rules, ready), limits).scores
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
    return assess(
        board, game=game, max_depth=max_depth, give_up_after=give_up_after, mapper=mapper, stop=stop
    ).scores


def assess(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    mapper: Mapper = map,
    stop: Stop | None = None,
) -> Assessment[M]:
    """`score_spaces`, with whether the scores are proved, and from what depth and how many nodes.

    >>> found = assess({"size": 3, "board": [4]}, max_depth=2)
    >>> found.scores[1], found.proved, found.depth
    (0, False, 2)
    """
    rules = rules_of(game)
    ready = rules.prepare(board)
    moves = mappable(rules.moves(ready), ready)
    limits = _limits(game, max_depth, give_up_after, a_stop(stop, mapper))
    # Where dice loop, one solution serves for every move, and it alone can say which of them tie.
    may_loop = mapper is not map and not max_depth and rules.odds and seen_to_repeat(rules, ready)
    is_one_job = mapper is map or (may_loop and callable(mapper) and rules.players == 2)
    job = partial(_score_some, game, ready, limits)
    apart = () if is_one_job else mapped(mapper, job, tuple((move,) for move in moves))
    jobs = apart if apart and not any(each.is_rounded for each in apart) else (job(moves),)
    nodes = sum(each.nodes for each in jobs)
    if jobs is apart and nodes > limits.give_up_after:
        raise gave_up(limits.give_up_after, *WAYS_OUT)
    scores = zipmap(moves, concat(each.scores for each in jobs))
    return Assessment(scores, all(each.proved for each in jobs), jobs[0].depth, nodes, game, ready)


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
    rules = for_two(rules_of(game), "search")
    ready, limits = unfinished(rules, board), _limits(game, max_depth, give_up_after, stop)
    most = inf if max_nodes is None else whole_number("max_nodes", max_nodes, 1)
    return _result(answer(Task(best_line, rules, ready), limits._replace(max_nodes=most)))


def deepen(
    board: object, *, game: Game[B, M] = DEFAULT_GAME, max_depth: int | None = None
) -> Stream[SearchResult[M]]:
    """The lazy stream of `search` at depth 1, 2, 3..., ending when proved or at `max_depth`.

    >>> [(result.depth, result.move) for result in deepen({"size": 3, "board": [0, 1, 4, 8]})]
    [(1, 7), (2, 7), (3, 6)]
    """
    rules = for_two(rules_of(game), "deepen")
    task = Task(best_line, rules, unfinished(rules, board))
    outcomes = deepening(task, depth_limit(max_depth) or DEEPEST, Budget())
    return mapped_stream(lambda outcome: _result(finished(outcome)), outcomes)


def _limits(
    game: Game[B, M], max_depth: object, give_up_after: object, stop: Stop | None
) -> Limits:
    watch, asked = game._watcher.searching, a_stop(stop)
    limits = Limits(depth_limit(max_depth), node_limit(give_up_after), go_on=watch)
    if asked is None:
        return limits
    return limits._replace(go_on=lambda nodes: watch(nodes) and not asked(nodes), has_stop=True)


def _result(found: Answer[M, tuple[M, ...]]) -> SearchResult[M]:
    line, (score,) = found.value, found.scores
    return SearchResult(line[0], score, line, found.proved, found.depth, nodes_in(found.carry))


class _Job(NamedTuple):
    """What a worker found about some moves."""

    scores: tuple[Score, ...]
    proved: bool
    depth: int | None
    nodes: int
    is_rounded: bool


def _score_some(game: Game[B, M], board: B, limits: Limits, moves: tuple[M, ...]) -> _Job:
    """One job. It is given the game, since rules cannot be pickled."""
    found = answer(Task(partial(move_scores, moves), rules_of(game), board), limits)
    return _Job(found.scores, found.proved, found.depth, nodes_in(found.carry), found.is_rounded)
