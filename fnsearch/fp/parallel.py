"""Handing jobs to a `mapper`: any function like `map`, as Clojure swaps `map` for `pmap`."""

import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any, TypeAlias, TypeVar

from fnsearch.errors import BadInputError, FnsearchError
from fnsearch.text import quoted

T = TypeVar("T")
R = TypeVar("R")

Mapper: TypeAlias = Callable[..., Iterable[object]]

PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)


def map_jobs(mapper: Mapper, job: Callable[[T], R], items: tuple[T, ...]) -> tuple[R, ...]:
    """Run `job` on every item by way of `mapper`. Return all the results in order, or raise.

    The items are a tuple because Dask's `map` refuses generators.
    """
    if mapper is map:  # which would take a StopIteration from the rules for the end
        return tuple([job(item) for item in items])
    if not callable(mapper):
        raise BadInputError(
            f"mapper is {quoted(mapper)}: give a function like map, or a pool's map"
        )
    # A process pool that is given jobs which will not pickle can deadlock as it shuts down
    # (CPython's gh-125451), so it never gets them. Threads and Dask can run such jobs.
    if is_a_process_pool(mapper) and (reason := why_unpicklable((job, items))):
        raise cannot_send(reason)
    try:
        results: tuple[Any, ...] = tuple(mapper(partial(run_job, job), items))
    except PICKLING_ERRORS as error:
        if str(error) != why_unpicklable((job, items)):
            raise
        raise cannot_send(str(error)) from error
    except Exception as death:
        # Dask's error for this is not a BrokenExecutor, and Dask is not ours to import.
        if isinstance(death, BrokenExecutor) or type(death).__name__ == "KilledWorker":
            raise FnsearchError(
                f"a worker died ({type(death).__name__}): {why_worker_died(job)}"
            ) from death
        raise
    if len(results) != len(items):
        raise BadInputError(
            f"the mapper gave {len(results):,} results for {len(items):,} jobs: "
            "give one that returns every result, in order, as map does"
        )
    return results


def run_job(job: Callable[[T], R], item: T) -> R:
    """Call `job`. Its StopIteration becomes a RuntimeError, which no mapper takes for the end."""
    try:
        return job(item)
    except StopIteration as error:
        raise RuntimeError("the rules or a strategy raised StopIteration") from error


def is_a_process_pool(mapper: Mapper) -> bool:
    """Whether `mapper` is a ProcessPoolExecutor's method. A browser cannot import that class."""
    return type(getattr(mapper, "__self__", None)).__module__ == "concurrent.futures.process"


def cannot_send(reason: str) -> BadInputError:
    """The error for a job that will not pickle."""
    return BadInputError(
        f"the job cannot be sent to another process ({reason}): define the game's functions "
        "with def at the top level of a module, not as lambdas or inside other functions"
    )


def why_worker_died(job: object) -> str:
    """Give the likely cause of a worker's death, and the remedy."""
    guard = 'start the pool under `if __name__ == "__main__":`'
    if not why_unpicklable(job) and b"__main__" in pickle.dumps(job):
        return (
            "most likely it could not import the rules, which are defined in __main__. Move them "
            f"to a module of their own, and {guard}"
        )
    return (
        f"a worker may import your script and your rules afresh, so {guard}; use fewer workers if "
        "memory ran out; or use mapper=map to see what goes wrong"
    )


def why_unpicklable(value: object) -> str | None:
    """Return pickle's complaint about `value`, or None if it can be pickled."""
    try:
        return None if pickle.dumps(value) else ""
    except PICKLING_ERRORS as error:
        return str(error)
