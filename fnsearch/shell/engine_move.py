"""From a command's options to a search, with progress on show."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fnsearch import Game, Solution, choose_space, monte_carlo
from fnsearch.clock import after
from fnsearch.fp.parallel import Mapper
from fnsearch.rules.typevars import B, M, T
from fnsearch.shell.processes import with_stack
from fnsearch.shell.progress import watching


class Thinking(NamedTuple):
    """How hard to think. With nothing set, the search is exact."""

    depth: int | None = None
    seconds: float | None = None
    simulations: int | None = None
    seed: int = 0
    trees: int = 1
    mapper: Mapper = map
    solution: Solution[Any, Any] | None = None


def searched(
    ask: Callable[..., T], game: Game[B, M], board: B, depth: int | None, seconds: float | None
) -> T:
    """The answer of a searching function. Against the clock, no count of nodes ends it."""
    timed = {"stop": after(seconds), "give_up_after": None} if seconds else {}
    with watching(game, slow="" if seconds else "--seconds S") as watched:
        return with_stack(partial(ask, game=watched, max_depth=depth, **timed), board)


def engine_move(game: Game[B, M], board: B, thinking: Thinking) -> M:
    """The move that so much thinking finds."""
    depth, seconds, simulations, seed, trees, mapper, solution = thinking
    if solution:
        solved: M = solution.move(board)
        return solved
    if simulations is None:
        chosen: M = searched(choose_space, game, board, depth, seconds)
        return chosen
    with watching(game, counting="simulations") as watched:
        shown = watched._watcher.searching
        return monte_carlo(
            board,
            game=game,
            simulations=simulations,
            seed=seed,
            trees=trees,
            mapper=mapper,
            stop=(lambda so_far: not shown(so_far)) if mapper is map else None,
        ).move
