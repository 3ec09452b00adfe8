"""From a command's options to a search."""

from math import inf
from typing import Any, NamedTuple, TypeVar

from fnsearch.clock import after
from fnsearch.engine.deepening import Answer
from fnsearch.engine.door import Limits
from fnsearch.engine.root import Question, best_move
from fnsearch.fp.parallel import Mapper
from fnsearch.rules.arguments import unfinished
from fnsearch.rules.game import Game
from fnsearch.rules.limits import GIVE_UP_AFTER
from fnsearch.sampling.forest import monte_carlo
from fnsearch.shell.processes import with_stack
from fnsearch.shell.progress import searching
from fnsearch.solving.any_game import answer
from fnsearch.solving.solution import Solution

T = TypeVar("T")


class Effort(NamedTuple):
    """How hard to think. With nothing set, the search is exact."""

    depth: int | None = None
    seconds: float | None = None
    simulations: int | None = None
    seed: int = 0
    trees: int = 1
    mapper: Mapper = map
    solution: Solution[Any, Any] | None = None


def searched(
    question: Question[T],
    game: Game[Any, Any],
    board: Any,
    depth: int | None,
    seconds: float | None,
) -> Answer[T]:
    """The engine's answer. Against the clock, no count of nodes ends the search."""
    with searching(slow="" if seconds else "--seconds S") as watch:
        limits = (
            Limits(depth, inf, stop=after(seconds)) if seconds else Limits(depth, GIVE_UP_AFTER)
        )
        return with_stack(answer, question, game, board, limits._replace(watch=watch))


def think(game: Game[Any, Any], board: Any, effort: Effort) -> Any:
    """The engine's move."""
    depth, seconds, simulations, seed, trees, mapper, solution = effort
    if solution:
        return solution.move(board)
    if simulations is None:
        return searched(best_move, game, unfinished(game, board), depth, seconds).value
    with searching(counting="simulations") as watch:
        stop = watch if mapper is map else None  # it never says yes
        return monte_carlo(
            board,
            game=game,
            simulations=simulations,
            seed=seed,
            trees=trees,
            mapper=mapper,
            stop=stop,
        ).move
