"""The public searching functions. Each checks its arguments, and puts a question to the engine."""

from functools import partial
from typing import NamedTuple

from pyrsistent import PMap
from toolz import concat

from fnsearch.engine.deepening import WAYS_OUT, find_answer, iterative_deepening, require_answer
from fnsearch.engine.one_search import Answer, Task
from fnsearch.engine.records import Limits
from fnsearch.engine.results import Assessment, SearchResult
from fnsearch.engine.root import all_best_moves, best_line, best_move, move_scores, root_score
from fnsearch.errors import Remedy, require_whole
from fnsearch.fp.combinators import zipmap
from fnsearch.fp.parallel import Mapper, map_jobs
from fnsearch.fp.streams import Stream, map_stream
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.arguments import require_choice, require_hashable, require_two_players
from fnsearch.rules.game import Game
from fnsearch.rules.limits import (
    DEEPEST,
    GIVE_UP_AFTER,
    Stop,
    depth_limit,
    gave_up,
    never,
    node_limit,
    require_stop,
)
from fnsearch.rules.repetition import seen_to_repeat
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import rules_of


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
    return choose_within(checked_limits(max_depth, give_up_after, stop), board, game)


def choose_within(limits: Limits, board: object, game: Game[B, M]) -> M:
    """Do the work of `choose_space`."""
    rules = rules_of(game)
    start = require_choice(rules, board)
    if limits.anytime and len(moves := rules.moves(start)) == 1:
        return moves[0]  # somebody is waiting, and there is nothing to think about
    return find_answer(Task(best_move, rules, start), limits).value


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
    start, limits = require_choice(rules, board), checked_limits(max_depth, give_up_after, stop)
    if limits.anytime and len(moves := rules.moves(start)) == 1:
        return moves
    return find_answer(Task(all_best_moves, rules, start), limits).value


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
    start, limits = rules.prepare(board), checked_limits(max_depth, give_up_after, stop)
    (score,) = find_answer(Task(root_score, rules, start), limits).scores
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
    limits = checked_limits(max_depth, give_up_after, require_stop(stop, mapper))
    return assess_within(limits, board, game, mapper)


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
    rules = require_two_players(rules_of(game), "search")
    task = Task(best_line, rules, require_choice(rules, board))
    limits = checked_limits(max_depth, give_up_after, stop)
    if max_nodes is None:
        return as_search_result(find_answer(task, limits))
    wanted, allowed = require_whole("max_nodes", max_nodes, 1), limits.max_nodes
    deepest = limits.max_depth or DEEPEST
    found = find_answer(task, Limits(deepest, min(wanted, allowed), limits.stop, anytime=True))
    has_given_up = stop is None and allowed < wanted and found.state.nodes >= allowed
    if has_given_up and not (found.proved or found.depth == limits.max_depth):
        raise gave_up(allowed, Remedy.GIVE_UP_AFTER)
    return as_search_result(found)


def deepen(
    board: object, *, game: Game[B, M] = DEFAULT_GAME, max_depth: int | None = None
) -> Stream[SearchResult[M]]:
    """The lazy stream of `search` at depth 1, 2, 3..., ending when proved or at `max_depth`.

    >>> [(result.depth, result.move) for result in deepen({"size": 3, "board": [0, 1, 4, 8]})]
    [(1, 7), (2, 7), (3, 6)]
    """
    rules = require_two_players(rules_of(game), "deepen")
    task = Task(best_line, rules, require_choice(rules, board))
    outcomes = iterative_deepening(task, Limits(depth_limit(max_depth) or DEEPEST))
    return map_stream(lambda outcome: as_search_result(require_answer(outcome)), outcomes)


def checked_limits(max_depth: object, give_up_after: object, stop: Stop | None) -> Limits:
    """Turn a caller's arguments into Limits, or raise BadInputError."""
    asked = require_stop(stop)
    anytime = asked is not None
    return Limits(depth_limit(max_depth), node_limit(give_up_after), asked or never, anytime)


def as_search_result(found: Answer[tuple[M, ...]]) -> SearchResult[M]:
    """Turn the engine's best line into the record that callers get."""
    line, (score,) = found.value, found.scores
    return SearchResult(line[0], score, line, found.proved, found.depth, found.state.nodes)


def assess_within(
    limits: Limits, board: object, game: Game[B, M], mapper: Mapper = map
) -> Assessment[M]:
    """Do the work of `assess`: as one job, or for a `mapper`, as a job for each move."""
    rules = rules_of(game)
    start = rules.prepare(board)
    moves = require_hashable(rules.moves(start), start)
    # Where dice are in a cycle, scores are rounded, and only one job can say which of them tie.
    may_round = mapper is not map and not limits.max_depth and rules.odds and rules.players == 2
    is_one_job = mapper is map or (may_round and callable(mapper) and seen_to_repeat(rules, start))
    job = partial(score_moves, game, start, limits)
    apart = () if is_one_job else map_jobs(mapper, job, tuple((move,) for move in moves))
    ran_apart = bool(apart) and not any(each.is_rounded for each in apart)
    jobs = apart if ran_apart else (job(moves),)
    nodes = sum(each.nodes for each in jobs)
    if ran_apart and nodes > limits.max_nodes:
        raise gave_up(limits.max_nodes, *WAYS_OUT)
    scores = zipmap(moves, concat(each.scores for each in jobs))
    return Assessment(scores, all(each.proved for each in jobs), jobs[0].depth, nodes, game, start)


class MoveScores(NamedTuple):
    """What one job found about some moves. It is small, since a worker has to send it back."""

    scores: tuple[Score, ...]
    proved: bool
    depth: int | None
    nodes: int
    is_rounded: bool


def score_moves(game: Game[B, M], board: B, limits: Limits, moves: tuple[M, ...]) -> MoveScores:
    """Score some of a board's moves. It takes the Game, since Rules cannot be sent to a worker."""
    found = find_answer(Task(partial(move_scores, moves), rules_of(game), board), limits)
    is_rounded = found.solved is not None and not found.solved.exact
    return MoveScores(found.scores, found.proved, found.depth, found.state.nodes, is_rounded)
