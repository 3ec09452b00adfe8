"""Running a search against the clock, on workers, and with something to watch meanwhile."""

import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context
from typing import Any, NamedTuple, TypeVar

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from fnsearch.clock import after
from fnsearch.engine.deepening import Answer
from fnsearch.engine.door import Limits, answer
from fnsearch.engine.root import Question, best_move
from fnsearch.fp.parallel import Mapper
from fnsearch.rules.game import Game
from fnsearch.rules.limits import GIVE_UP_AFTER
from fnsearch.rules.referee import unfinished
from fnsearch.sampling.forest import monte_carlo
from fnsearch.shell.reading import find_game, find_strategy

T = TypeVar("T")


class Effort(NamedTuple):
    """How hard to think. With nothing set, the search is exact."""

    depth: int | None = None
    seconds: float | None = None
    simulations: int | None = None
    seed: int = 0
    trees: int = 1
    mapper: Mapper = map


def searched(
    question: Question[T],
    game: Game[Any, Any],
    board: Any,
    depth: int | None,
    seconds: float | None,
) -> Answer[T]:
    """The engine's answer. Against the clock, no count of nodes ends the search."""
    if seconds is None:
        return answer(question, game, board, Limits(depth, GIVE_UP_AFTER))
    return answer(question, game, board, Limits(depth, stop=after(seconds)))


def think(game: Game[Any, Any], board: Any, effort: Effort) -> Any:
    """The engine's move."""
    with spinner():
        if effort.simulations is not None:
            return monte_carlo(
                board,
                game=game,
                simulations=effort.simulations,
                seed=effort.seed,
                trees=effort.trees,
                mapper=effort.mapper,
            ).move
        ready = unfinished(game, board)
        return searched(best_move, game, ready, effort.depth, effort.seconds).value


def progress(*columns: Any) -> Progress:
    """A display on standard error that clears itself, and is silent unless that is a terminal."""
    console = Console(stderr=True)
    return Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.file.isatty(),
    )


@contextmanager
def spinner() -> Iterator[None]:
    with progress(SpinnerColumn(), TextColumn("searching")) as display:
        display.add_task("", total=None)
        yield


@contextmanager
def workers(count: int, game_name: str, *strategies: str) -> Iterator[Mapper]:
    """`map`, or one on a pool whose processes have each loaded the user's files."""
    if count == 1:
        yield map
        return
    pool = ProcessPoolExecutor(count, get_context("spawn"), start_worker, (game_name, strategies))

    # The pool's own `map` cancels jobs on an error. Cancelling, like a job that will not pickle,
    # races with stopping the workers, and the pool's threads then print tracebacks.
    def mapper(job: Callable[[Any], T], items: tuple[Any, ...]) -> Iterator[T]:
        pickle.dumps(job)
        return (future.result() for future in [pool.submit(job, item) for item in items])

    with pool:
        try:
            yield mapper
        except BaseException:
            for child in active_children():  # or leaving would wait for every job
                child.terminate()
            raise


def start_worker(game_name: str, strategies: tuple[str, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    game = find_game(game_name)
    for name in strategies:
        find_strategy(name, game, seed=0)
