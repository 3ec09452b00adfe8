"""Worker processes, and room on the stack in every process."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing import active_children, get_context, parent_process, resource_tracker
from threading import Thread
from typing import Any, TypeVar

from fnsearch.errors import FnsearchError, GaveUpError, Remedy
from fnsearch.fp.parallel import Mapper
from fnsearch.shell.reading import find_game
from fnsearch.shell.user_files import crash_error, own_strategy

T = TypeVar("T")

# The higher limit waits until the search asks for it. Under it, rules that call themselves
# without end could overflow the C stack, which kills Python 3.11 outright.
ROOMY, ROOMIEST = 5000, 200_000
GLANCE = 0.1  # seconds


@contextmanager
def recursion_limit(frames: int) -> Iterator[None]:
    """Raise Python's recursion limit for a while."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(frames, before))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


def with_stack(work: Callable[..., T], *arguments: object) -> T:
    """Call `work`. If its search overflows the stack, call it again with far more."""
    try:
        with recursion_limit(ROOMY):
            return work(*arguments)
    except GaveUpError as error:
        if Remedy.RECURSION_LIMIT not in error.remedies:
            raise
    with recursion_limit(ROOMIEST):
        return work(*arguments)


@contextmanager
def workers(count: int, game_name: str, *strategies: str) -> Iterator[Mapper]:
    """Yield a mapper: `map` itself, or one on processes that have each loaded the user's files."""
    if count == 1:
        yield map
        return
    pool = ProcessPoolExecutor(count, get_context("spawn"), start_worker, (game_name, strategies))

    # The pool's own `map` cancels jobs on an error. Cancelling, like a job that will not pickle,
    # races with stopping the workers, and the pool's threads then print tracebacks.
    def mapper(job: Callable[[Any], T], items: tuple[Any, ...]) -> Iterator[T]:
        pickle.dumps(job)
        with ctrl_c_held_back():
            futures = [pool.submit(in_worker, job, item) for item in items]
        return (next(results_as_they_come([future])) for future in futures)

    with pool:
        try:
            yield mapper
        except BaseException:
            for child in active_children():  # or leaving would wait for every job
                child.terminate()
            raise


def results_as_they_come(futures: Iterable[Future[T]]) -> Iterator[T]:
    """Yield each future's result as it finishes.

    Every wait is short, since on Windows before Python 3.14, Ctrl-C cannot interrupt one.
    """
    waiting = set(futures)
    while waiting:
        finished, waiting = wait(waiting, GLANCE, FIRST_COMPLETED)
        yield from (future.result() for future in finished)


def start_worker(game_name: str, strategies: tuple[str, ...]) -> None:
    """Load the user's files in a new worker."""
    follow_parent()
    find_game(game_name)
    for name in strategies:
        own_strategy(name)


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """Block Ctrl-C, so that a process started in here does not hear it while it starts."""
    if sys.platform == "win32":  # which has no signal masks
        yield
        return
    resource_tracker.ensure_running()  # or starting it would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_it() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=end_with_it, daemon=True).start()


def in_worker(job: Callable[[Any], T], item: object) -> T:
    """One job. A crash is put into words here, since its traceback cannot travel."""
    try:
        return with_stack(job, item)
    except FnsearchError:
        raise
    except (Exception, SystemExit) as error:
        raise crash_error(error) from None
