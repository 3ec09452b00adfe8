"""Iterative deepening, as a lazy stream: one ply deeper each time that it is read further."""

from typing import Any

from fnsearch.engine.planning import FRESH, engine_for
from fnsearch.engine.recursion import UNLIMITED, Budget
from fnsearch.engine.root import SearchResult, search_result
from fnsearch.errors import GaveUpError
from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.fp.stack import within_the_stack
from fnsearch.fp.streams import Stream, unfold
from fnsearch.rules.game import Game

Result = SearchResult[Any]


def at_depth(game: Game[Any, Any], board: Any, depth: int, budget: Budget, spent: int) -> Result:
    """The result at one depth, when `spent` nodes have gone on the depths before it.

    Each depth starts with an empty table. That makes it the very search that `max_depth` would
    run, right down to `line` and `proved`, which depend on what the search happens to visit.
    """
    engine = engine_for(game, board, depth, budget)
    return within_the_stack(lambda: search_result(engine, FRESH._replace(nodes=spent + 1)))


def deepening(game: Game[Any, Any], board: Any, max_depth: int) -> Stream[Result]:
    """The result at depth 1, 2, 3..., until one is proved. `nodes` is a running total."""

    def deeper(seed: tuple[int, int, bool]) -> tuple[Result, tuple[int, int, bool]] | None:
        depth, spent, proved = seed
        if proved or depth > max_depth:
            return None
        result = at_depth(game, board, depth, UNLIMITED, spent)
        return result, (depth + 1, result.nodes, result.proved)

    return unfold(deeper, (1, 0, False))


def deepest_finished(
    game: Game[Any, Any], board: Any, max_depth: int, first: Budget, rest: Budget
) -> Result:
    """The last result of `deepening` that fits. Depth 1 has a budget of its own, and must fit."""

    def deeper(last: Result, depth: int) -> Result | Reduced[Result]:
        try:
            return reduced(last) if last.proved else at_depth(game, board, depth, rest, last.nodes)
        except GaveUpError:
            return reduced(last)

    return reduce(deeper, at_depth(game, board, 1, first, 0), range(2, max_depth + 1))
