"""Handing jobs to a `mapper`: any function like `map`, as Clojure swaps `map` for `pmap`."""

import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeAlias, TypeVar

from fnsearch.errors import BadInputError, FnsearchError
from fnsearch.text import quoted

T = TypeVar("T")
R = TypeVar("R")

Mapper: TypeAlias = Callable[..., Iterable[object]]

PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)


def mapped(mapper: Mapper, job: Callable[[T], R], items: tuple[T, ...]) -> tuple[R, ...]:
    """`job` of every item, in order, or an error: never part of the answer.

    The items are a tuple because Dask's `map` refuses generators.
    """
    if mapper is map:  # which would take a StopIteration from the rules for the end
        return tuple([job(item) for item in items])
    if not callable(mapper):
        raise BadInputError(
            f"mapper is {quoted(mapper)}: give a function like map, or a pool's map"
        )
    try:
        results: tuple[Any, ...] = tuple(mapper(job, items))
    except BrokenExecutor as death:
        raise FnsearchError(
            f"a worker died ({type(death).__name__}): start a new pool, with fewer workers if "
            "memory ran out, or use mapper=map to see what goes wrong"
        ) from death
    except PICKLING_ERRORS as error:
        if str(error) != why_unpicklable((job, items)):
            raise
        raise BadInputError(
            f"the job cannot be sent to another process ({error}): define the game's functions "
            "with def at the top level of a module, not as lambdas or inside other functions"
        ) from error
    if len(results) != len(items):
        raise BadInputError(
            f"the mapper gave {len(results):,} results for {len(items):,} jobs: "
            "give one that returns every result, in order, as map does"
        )
    return results


def why_unpicklable(value: object) -> str | None:
    """What pickle says against `value`, which tells its errors from those of the rules."""
    try:
        return None if pickle.dumps(value) else ""
    except PICKLING_ERRORS as error:
        return str(error)
