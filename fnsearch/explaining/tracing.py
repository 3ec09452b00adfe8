"""A fold that keeps what it saw. It visits just the nodes that `trees.alpha_beta` does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple, TypeAlias

from pyrsistent import PVector, pvector

from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.rules.limits import Footprint, is_due, repetition
from fnsearch.rules.odds import Odds
from fnsearch.rules.scores import Score, add_share, unsigned_zero
from fnsearch.trees.checks import Visit, sound
from fnsearch.trees.nodes import Branch, Chance, Leaf, Tree

Moves: TypeAlias = tuple[Any, ...]


class Trace(NamedTuple):
    """What happened at one node. Its numbers are for the first player, as in a textbook."""

    path: Moves
    board: Any
    turn: int
    role: str  # "MAX", "MIN", "DICE", "leaf" or, where a line was cut short, "guess"
    alpha: Score
    beta: Score
    value: Score
    guessed: bool  # whether an estimate was read, here or below
    children: tuple[Trace, ...] = ()
    skipped: Moves = ()  # the moves after those children, which were never tried
    cut: bool = False  # whether the fold left by `reduced`, even with no moves left to skip
    complete: bool = True  # whether nothing at all was skipped, here or below
    odds: Odds = ()


class Seen(NamedTuple):
    """The accumulator: the value so far, the traces behind it, and the count of nodes."""

    value: Score
    children: PVector[Trace]
    nodes: int


def traced(
    tree: Tree[Any, Any], cuts: Callable[[Score, Score], bool] | None, visit: Visit
) -> Trace:
    """The trace of a search. `cuts(score, beta)` says whether MAX can stop; None never prunes."""

    def fold(
        node: Tree[Any, Any], path: Moves, alpha: Score, beta: Score, nodes: int
    ) -> tuple[Trace, int]:
        entered = Trace(path, node.board, node.turn, role_of(node), alpha, beta, 0, False)
        if isinstance(node, Leaf):
            return entered._replace(value=unsigned_zero(node.score), guessed=node.estimated), nodes

        def below(seen: Seen, move: Any, low: Score, high: Score) -> tuple[Trace, int]:
            child, visited = visit(node, move, seen.nodes)
            return fold(child, (*path, move), low, high, visited)

        def add(seen: Seen, chance: tuple[Any, Score]) -> Seen:
            roll, probability = chance
            child, visited = below(seen, roll, -inf, inf)
            total = add_share(seen.value, probability, child.value)
            return Seen(total, seen.children.append(child), visited)

        def is_cut_off(value: Score) -> bool:
            higher, lower = (value, beta) if node.turn == 1 else (alpha, value)
            return cuts is not None and cuts(higher, lower)

        def consider(seen: Seen, move: Any) -> Seen | Reduced[Seen]:
            maximising, held = node.turn == 1, seen.value
            window = (max(alpha, held), beta) if maximising else (alpha, min(beta, held))
            child, visited = below(seen, move, *(window if cuts else (alpha, beta)))
            value = max(held, child.value) if maximising else min(held, child.value)
            so_far = Seen(value, seen.children.append(child), visited)
            return reduced(so_far) if is_cut_off(value) else so_far

        if isinstance(node, Chance):
            mean = reduce(add, Seen(0, pvector(), nodes), node.odds)
            return closed(entered._replace(odds=node.odds), mean), mean.nodes
        best = reduce(consider, Seen(-node.turn * inf, pvector(), nodes), node.moves)
        untried = tuple(node.moves[len(best.children) :])
        ended = entered._replace(skipped=untried, cut=is_cut_off(best.value))
        return closed(ended, best), best.nodes

    trace, _ = fold(sound(tree), (), -inf, inf, 1)
    return trace


def role_of(node: Tree[Any, Any]) -> str:
    """What a textbook would call the node."""
    if isinstance(node, Leaf):
        return "guess" if node.estimated else "leaf"
    return "DICE" if isinstance(node, Chance) else "MAX" if node.turn == 1 else "MIN"


def closed(trace: Trace, seen: Seen) -> Trace:
    """`trace`, with all that its fold saw."""
    children = tuple(seen.children)
    return trace._replace(
        value=seen.value,
        children=children,
        guessed=any(child.guessed for child in children),
        complete=not trace.skipped and all(child.complete for child in children),
    )


def refusing_repeats(tree: Tree[Any, Any], max_depth: int | None) -> Tree[Any, Any]:
    """The stage that raises an error, rather than follow a line round in a circle."""

    def stage(node: Tree[Any, Any], line: tuple[Footprint, ...]) -> Tree[Any, Any]:
        if is_due(len(line) - 1) and (circle := repetition(line, max_depth)):
            raise circle
        if isinstance(node, Leaf):
            return node
        ply = line[-1].ply + isinstance(node, Branch)

        def child(move: Any) -> Tree[Any, Any]:
            built = node.child(move)
            return stage(built, (*line, Footprint(move, built.board, ply)))

        return replace(node, child=child)

    return stage(tree, (Footprint(None, tree.board, 0),))


def everything(trace: Trace) -> tuple[Trace, ...]:
    """`trace` and all below it, in the order that the search entered them."""
    return (trace, *[each for child in trace.children for each in everything(child)])


def best_child(trace: Trace) -> Trace | None:
    """The first child to reach the node's value. Later ones may only seem to, by a bound."""
    reaching = (child for child in trace.children if child.value == trace.value)
    return None if trace.odds else next(reaching, None)
