"""Iterative deepening, as a lazy stream of answers: each is better than the one before."""

from collections.abc import Callable
from math import inf
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from fnsearch.engine.records import FRESH, Carry, Meter
from fnsearch.errors import FnsearchError
from fnsearch.fp.streams import Stream, unfold
from fnsearch.rules.scores import Score

T = TypeVar("T")

FEWEST_FOR_EXACT = 200  # nodes in one attempt


class Answer(NamedTuple, Generic[T]):
    """A search that finished."""

    value: T
    scores: tuple[Score, ...]  # as callers see them
    proved: bool
    depth: int | None
    carry: Carry


class Unfinished(NamedTuple):
    """A search that was broken off: by its meter, or by an error if it cannot go on."""

    carry: Carry
    error: FnsearchError | None


#: `attempt(max_depth, meter, carry)`
Attempt: TypeAlias = Callable[[int | None, Meter, Carry], Answer[T] | Unfinished]


class Progress(NamedTuple):
    """Where deepening has got to."""

    depth: int  # the next to try
    nodes: int
    last_cost: int
    exact: Carry | None  # what the exact attempts have learned, if they are still to be made


def deepening(
    attempt: Attempt[T], max_depth: int, meter: Meter, try_exact: bool
) -> Stream[Answer[T] | Unfinished]:
    """The answer at depth 1, 2, 3..., until one is proved or is broken off. Depth 1 never is.

    Each depth starts with an empty table. That makes it the very search that `max_depth` would
    run, right down to its line. With `try_exact`, an exact search goes before each depth: it
    resumes with its own table, and gets as many nodes as the last depth took.
    """

    def run(depth: int | None, most: float, memory: Carry, nodes: int) -> Answer[T] | Unfinished:
        table, killers, _nodes, _guessed = memory
        carry = table, killers, nodes + 1, False
        if depth == 1:
            return attempt(1, Meter(inf, lambda so_far: meter.stop(so_far) and False), carry)
        if nodes >= most or meter.stop(nodes):
            return Unfinished((table, killers, nodes, False), None)
        return attempt(depth, Meter(most, meter.stop), carry)

    def deeper(state: Progress | None) -> tuple[Answer[T] | Unfinished, Progress | None] | None:
        if state is None or state.depth > max_depth:
            return None
        depth, nodes, last_cost, exact = state
        allowed = nodes + max(last_cost, FEWEST_FOR_EXACT)
        tried = exact and run(None, min(allowed, meter.most), exact, nodes)
        if isinstance(tried, Answer):
            return tried, None
        spent = nodes_in(tried.carry) if tried else nodes
        paused = tried.carry if tried and not tried.error else None
        stopped = paused is not None and spent < allowed
        found = run(depth, spent if stopped else meter.most, FRESH, spent)
        if isinstance(found, Unfinished) and found.error and paused:
            last_try = run(None, meter.most, paused, nodes_in(found.carry))  # it can go no deeper
            return last_try if isinstance(last_try, Answer) else found, None
        if isinstance(found, Unfinished) or found.proved or stopped:
            return found, None
        total = nodes_in(found.carry)
        return found, Progress(depth + 1, total, total - spent, paused)

    first: Progress | None = Progress(1, 0, 0, FRESH if try_exact else None)
    return unfold(deeper, first)


def nodes_in(carry: Carry) -> int:
    """The nodes visited so far."""
    _table, _killers, nodes, _guessed = carry
    return nodes
