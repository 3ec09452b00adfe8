"""Running a search against the clock, on workers, and with something to watch meanwhile."""

import pickle
import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import active_children, get_context
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from fnsearch.api import choose_space
from fnsearch.engine.deepening import deepest_finished
from fnsearch.engine.planning import FRESH, Engine, engine_for
from fnsearch.engine.records import Carry
from fnsearch.engine.recursion import UNLIMITED, Budget
from fnsearch.engine.root import best_move, move_scores
from fnsearch.errors import GaveUpError, RepetitionError
from fnsearch.fp.combinators import zipmap
from fnsearch.fp.parallel import Mapper
from fnsearch.fp.stack import within_the_stack
from fnsearch.rules.game import Game
from fnsearch.rules.limits import DEEPEST
from fnsearch.rules.referee import mappable, refereed, unfinished
from fnsearch.rules.scores import Score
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


def until(deadline: float) -> Budget:
    """The engine asks its budget at every node, so this stops a search even in mid-depth."""
    return Budget(lambda nodes: monotonic() < deadline, "")


def exactly(
    question: Callable[[Engine, Carry], T], game: Game[Any, Any], board: Any, seconds: float
) -> T | None:
    """An exact answer, if a quarter of the time is enough: it knows more of the built-in games."""
    engine = engine_for(game, board, None, until(monotonic() + seconds / 4))
    with suppress(GaveUpError, RepetitionError):
        return within_the_stack(lambda: question(engine, FRESH))
    return None


def move_in_time(game: Game[Any, Any], board: Any, seconds: float, depth: int | None) -> Any:
    """The move from the deepest of `deepen`'s depths that finishes in time. Depth 1 always does."""
    ready, clock = unfinished(game, board), until(monotonic() + seconds)
    exact = None if depth else exactly(best_move, game, ready, seconds)
    return (exact or deepest_finished(game, ready, depth or DEEPEST, UNLIMITED, clock)).move


def scores_in_time(
    game: Game[Any, Any], board: Any, seconds: float, depth: int | None
) -> tuple[int | None, Mapping[Any, Score]]:
    """Likewise, the depth reached (None if exact), and every move's score."""
    moves, clock = mappable(refereed(game).moves(board), board), until(monotonic() + seconds)

    def scored(engine: Engine, carry: Carry) -> tuple[Mapping[Any, Score], bool]:
        scores, spent = within_the_stack(lambda: move_scores(engine, moves, carry))
        return zipmap(moves, scores), spent.guessed

    if exact := None if depth else exactly(scored, game, board, seconds):
        return None, exact[0]
    reached, (scores, guessed) = 1, scored(engine_for(game, board, 1, UNLIMITED), FRESH)
    with suppress(GaveUpError):
        while guessed and reached < (depth or DEEPEST):
            scores, guessed = scored(engine_for(game, board, reached + 1, clock), FRESH)
            reached += 1
    return reached if guessed else None, scores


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
        if effort.seconds is not None:
            return move_in_time(game, board, effort.seconds, effort.depth)
        return choose_space(board, game=game, max_depth=effort.depth)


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
