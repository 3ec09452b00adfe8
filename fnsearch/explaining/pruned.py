"""What a search left out."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any, TypeAlias

from fnsearch.explaining.tracing import Moves, Trace
from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced
from fnsearch.fp.streams import Stream, unfold
from fnsearch.trees import Branch, Leaf, Tree

#: The nodes still to look at: the way to build the next, its path, any trace, and the rest.
Agenda: TypeAlias = "tuple[Callable[[], Tree[Any, Any]], Moves, Trace | None, Agenda] | None"


def pruned_paths(trace: Trace) -> tuple[Moves, ...]:
    """The paths that were cut off, in the order of the search."""
    below = tuple([path for child in trace.children for path in pruned_paths(child)])
    return below + tuple((*trace.path, move) for move in trace.skipped)


def pruned_leaves(
    grow: Callable[[], Tree[Any, Any]], trace: Trace, mirrored: bool
) -> Stream[Moves]:
    """The leaves below those paths, from left to right. There may be far too many to list."""

    def advance(agenda: Agenda) -> Agenda | Reduced[tuple[Moves, Agenda] | None]:
        if agenda is None:
            return reduced(None)
        build, path, seen, rest = agenda
        if seen and seen.complete:
            return rest
        node = build()
        if isinstance(node, Leaf):
            return reduced((path, rest))
        moves = (
            tuple(node.moves) if isinstance(node, Branch) else tuple(roll for roll, _ in node.odds)
        )
        backward = mirrored and isinstance(node, Branch)
        searched = tuple(
            zip_longest(moves[::-1] if backward else moves, seen.children if seen else ())
        )

        def push(later: Agenda, child: tuple[Any, Trace | None]) -> Agenda:
            move, its_trace = child
            return (lambda: node.child(move)), (*path, move), its_trace, later

        return reduce(push, rest, searched if backward else searched[::-1])

    first: Agenda = grow, (), trace, None
    return unfold(lambda agenda: iterate_until(advance, agenda), first)
