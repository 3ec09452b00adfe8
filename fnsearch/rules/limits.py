"""How far a search may go, and what it says when it has to stop."""

from collections.abc import Callable, Hashable
from math import inf
from types import FunctionType
from typing import Any, NamedTuple, TypeAlias

from fnsearch.errors import BadInputError, GaveUpError, Remedy, RepetitionError, whole_number
from fnsearch.text import counted, quoted

#: Given the nodes, or the simulations, so far: whether to stop.
Stop: TypeAlias = Callable[[int], object]
#: The same question, as the core asks it. A display of progress is one that always says yes.
GoOn: TypeAlias = Callable[[int], bool]

GIVE_UP_AFTER = 2_000_000
DEEPEST = 1000  # a win this far off scores 1, so a win in sight always outranks an estimate
REPEAT_CHECK_EVERY = 32  # moves; a check reads the whole line, so it is not made at every node


def depth_limit(max_depth: object) -> int | None:
    """`max_depth`, checked."""
    return None if max_depth is None else whole_number("max_depth", max_depth, 1, DEEPEST)


def node_limit(give_up_after: object) -> float:
    """`give_up_after`, checked. None is no limit."""
    return inf if give_up_after is None else whole_number("give_up_after", give_up_after, 1)


def a_stop(stop: Stop | None, mapper: object = map) -> Stop | None:
    """`stop`, checked."""
    if stop is not None and mapper is not map:
        raise BadInputError("`stop` counts the work of one process: leave out `mapper`, or `stop`")
    if stop is None:
        return None
    if not callable(stop):
        raise not_a_stop(quoted(stop))

    def checked(so_far: int) -> object:
        if isinstance(answer := stop(so_far), FunctionType):  # as `after` does, if it is not called
            raise not_a_stop("a function that returns a function")
        return answer

    return checked


def not_a_stop(what: str) -> BadInputError:
    """The error for a bad `stop`."""
    return BadInputError(
        f"stop is {what}: give a function of the nodes so far that returns true to stop, "
        "such as fnsearch.clock.after(seconds)"
    )


def gave_up(nodes: float, *remedies: Remedy) -> GaveUpError:
    """The error for a search that has used all its nodes."""
    return GaveUpError(f"gave up after {counted(int(nodes), 'node')}", *remedies)


class Footprint(NamedTuple):
    """One board on the line that a search is following."""

    move: Any  # that led here
    board: Hashable
    ply: int


def is_due(height: int) -> bool:
    """Whether to look for a circle this far down. Very far down, only at powers of two."""
    return height % REPEAT_CHECK_EVERY == 0 and (0 < height < 256 or height.bit_count() == 1)


def repetition(line: tuple[Footprint, ...], max_depth: int | None) -> RepetitionError | None:
    """The error for a line that has gone round in a circle, if it has.

    A depth limit ends every circle but one of rolls alone, since a roll is not a ply.
    """
    places = tuple([(board, max_depth and ply) for _, board, ply in line])
    if len(frozenset(places)) == len(places):
        return None
    again = next(n for n, place in enumerate(places) if place in places[:n])
    moves = tuple(step.move for step in line[1 : again + 1])
    cause = f"the moves {quoted(moves)} repeat the board {quoted(line[again].board)}"
    if max_depth is None:
        return RepetitionError(f"{cause}, so an exact search would never end", Remedy.MAX_DEPTH)
    return RepetitionError(f"{cause} by rolls alone, which no depth limit ends", Remedy.BOUND_ROLLS)
