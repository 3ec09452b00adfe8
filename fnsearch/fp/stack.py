"""Living with Python's call stack. Nothing here is about games."""

import sys
from collections.abc import Callable
from traceback import walk_stack, walk_tb
from types import FunctionType
from typing import Any, TypeVar

from fnsearch.errors import GaveUpError, Remedy

T = TypeVar("T")


def call(work: Callable[[], Any]) -> Any:
    """`work()`."""
    return work()


# CPython keeps frames in 16 kB chunks, and frees a chunk as soon as it is empty. A search that
# hovers at a chunk's edge pays two system calls a node, which can double its time. One outsize
# frame makes CPython take a chunk twice its size, and the search runs in the spare half.
call_with_room = FunctionType(call.__code__.replace(co_stacksize=2**15), call.__globals__)


def within_the_stack(work: Callable[[], T], shorten: Remedy = Remedy.MAX_DEPTH) -> T:
    """`work()`, with a clear error if it is the search, and not the rules, that fills the stack."""
    try:
        result: T = call_with_room(work)
    except RecursionError as error:
        limit = sys.getrecursionlimit()
        room = limit - sum(1 for _ in walk_stack(None))
        owners = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
        if sum(owner.startswith("fnsearch.") for owner in owners) < room / 2:
            raise
        raise GaveUpError(
            f"the search is endless, or too deep for Python's recursion limit of {limit:,}",
            Remedy.RECURSION_LIMIT,
            shorten,
        ) from None
    return result
