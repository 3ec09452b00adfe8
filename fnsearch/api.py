"""The door to the engine: defaults, and checks on what comes in."""

from functools import partial
from typing import Any

from pyrsistent import PMap

from fnsearch.engine.deepening import deepening, deepest_finished
from fnsearch.engine.planning import FRESH, Engine, engine_for
from fnsearch.engine.recursion import UNLIMITED, Budget
from fnsearch.engine.root import SearchResult, best_move, move_scores, root_score, search_result
from fnsearch.errors import FnsearchError, GaveUpError, whole_number
from fnsearch.fp.combinators import zipmap
from fnsearch.fp.parallel import Mapper, mapped
from fnsearch.fp.stack import within_the_stack
from fnsearch.fp.streams import Stream
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.game import Game
from fnsearch.rules.limits import DEEPEST, GIVE_UP_AFTER, depth_limit
from fnsearch.rules.referee import mappable, prepared, refereed, unfinished
from fnsearch.rules.scores import Score, outside
from fnsearch.rules.typevars import B, M
from fnsearch.text import counted


def choose_space(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
) -> M:
    """The best move. Of equally good ones, the last in the order of the game's `moves`.

    >>> choose_space({"size": 3, "board": [4]})
    8
    """
    engine = _engine(game, unfinished(game, board), max_depth, give_up_after)
    move: M = within_the_stack(lambda: best_move(engine, FRESH)).move
    return move


def negamax(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
) -> Score:
    """The board's score for the player to move: a win `d` plies off is `Fraction(1000, d)`.

    >>> negamax({"size": 3, "board": [4, 1]})
    Fraction(200, 1)
    """
    engine = _engine(game, prepared(game, board), max_depth, give_up_after)
    score, _ = within_the_stack(lambda: root_score(engine, FRESH))
    return outside(score, engine.plan.rules.has_winner)


def score_spaces(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    mapper: Mapper = map,
) -> PMap[M, Score]:
    """The exact score of every move. Any `mapper` but `map` is given a job for each move.

    >>> score_spaces({"size": 3, "board": [4]})[1]
    Fraction(-500, 3)
    """
    ready = prepared(game, board)
    moves = mappable(refereed(game).moves(ready), ready)
    batches = (moves,) if mapper is map else tuple((move,) for move in moves)
    job = partial(_score_batch, game, ready, depth_limit(max_depth), give_up_after)
    budget = node_budget(give_up_after)
    results = mapped(mapper, job, batches)
    if not budget.allows(sum(nodes for _, nodes in results)):
        raise GaveUpError(budget.refusal)
    return zipmap(moves, (score for scores, _ in results for score in scores))


def search(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    give_up_after: int | None = GIVE_UP_AFTER,
    max_nodes: int | None = None,
) -> SearchResult[M]:
    """The best move with its score and line. With `max_nodes`, from the deepest depth that fits.

    >>> result = search({"size": 3, "board": [0, 3, 1, 4]})
    >>> result.move, result.score, result.line, result.proved
    (2, Fraction(1000, 1), (2,), True)
    """
    ready = unfinished(game, board)
    if max_nodes is None:
        engine = _engine(game, ready, max_depth, give_up_after)
        return within_the_stack(lambda: search_result(engine, FRESH))
    most, hard = whole_number("max_nodes", max_nodes, 1), node_budget(give_up_after)

    def affordable(nodes: int) -> bool:
        if nodes <= most and not hard.allows(nodes):
            raise FnsearchError(hard.refusal)  # unlike running out of max_nodes, an error
        return nodes <= most

    limit = depth_limit(max_depth) or DEEPEST
    return deepest_finished(game, ready, limit, hard, hard._replace(allows=affordable))


def deepen(
    board: object, *, game: Game[B, M] = DEFAULT_GAME, max_depth: int | None = None
) -> Stream[SearchResult[M]]:
    """The lazy stream of `search` at depth 1, 2, 3..., ending when proved or at `max_depth`.

    >>> [(result.depth, result.move) for result in deepen({"size": 3, "board": [0, 1, 4, 8]})]
    [(1, 7), (2, 7), (3, 6)]
    """
    ready = unfinished(game, board)
    return deepening(game, ready, depth_limit(max_depth) or DEEPEST)


def node_budget(give_up_after: object) -> Budget:
    """`give_up_after`, checked, as a budget."""
    if give_up_after is None:
        return UNLIMITED
    most = whole_number("give_up_after", give_up_after, 1)
    return Budget(
        most.__ge__,
        f"gave up after {counted(most, 'node')}: look less far with max_depth, or with "
        "search(max_nodes=...); sample with monte_carlo; or raise give_up_after (None lifts it)",
    )


def _engine(game: Game[Any, Any], board: Any, max_depth: object, give_up_after: object) -> Engine:
    return engine_for(game, board, depth_limit(max_depth), node_budget(give_up_after))


def _score_batch(
    game: Game[Any, Any],
    board: Any,
    max_depth: int | None,
    give_up_after: int | None,
    moves: tuple[Any, ...],
) -> tuple[tuple[Score, ...], int]:
    """One job: the scores of some moves, and the nodes that they took."""
    engine = _engine(game, board, max_depth, give_up_after)
    scores, carry = within_the_stack(lambda: move_scores(engine, moves, FRESH))
    return scores, carry.nodes
