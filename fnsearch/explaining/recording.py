"""Recording a search: textbook alpha-beta, with MAX and MIN, as a fold that keeps every node.

It visits just the nodes that `trees.alpha_beta` does.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from math import inf
from typing import Any, NamedTuple, TypeAlias

from pyrsistent import PVector, pvector

from fnsearch.fp.combinators import Reduced, iterate_until, reduce, reduced
from fnsearch.fp.streams import Stream, unfold
from fnsearch.rules.checked_rules import Rules
from fnsearch.rules.repetition import Path, extend_path, find_repetition
from fnsearch.rules.scores import Odds, Score, add_weighted, unsigned_zero
from fnsearch.trees.nodes import Branch, Chance, Leaf, Tree
from fnsearch.trees.validation import Visit, validate_node

Moves: TypeAlias = tuple[Any, ...]

#: The nodes still to look at: the way to build the next, its path, any record of it, and the rest.
Agenda: TypeAlias = "tuple[Callable[[], Tree[Any, Any]], Moves, SearchNode | None, Agenda] | None"


class SearchNode(NamedTuple):
    """What happened at one node. Its numbers are for the first player, as in a textbook."""

    path: Moves
    board: Any
    turn: int
    role: str  # "MAX", "MIN", "DICE", "leaf" or, where a line was cut short, "guess"
    alpha: Score
    beta: Score
    value: Score
    guessed: bool  # whether an estimate was read, here or below
    children: tuple[SearchNode, ...] = ()
    skipped: Moves = ()  # the moves after those children, which were never tried
    cut: bool = False  # whether the fold left by `reduced`, even with no moves left to skip
    complete: bool = True  # whether nothing at all was skipped, here or below
    odds: Odds = ()


class Accumulator(NamedTuple):
    """What a node's fold has so far: its value, its recorded children, and the count of nodes."""

    value: Score
    children: PVector[SearchNode]
    nodes: int


def record_search(
    tree: Tree[Any, Any], cuts: Callable[[Score, Score], bool] | None, visit: Visit
) -> SearchNode:
    """Record a search of `tree`. `cuts(score, beta)` says whether MAX stops; None never prunes."""

    def fold(
        node: Tree[Any, Any], path: Moves, alpha: Score, beta: Score, nodes: int
    ) -> tuple[SearchNode, int]:
        entered = SearchNode(path, node.board, node.turn, role_of(node), alpha, beta, 0, False)
        if isinstance(node, Leaf):
            return entered._replace(value=unsigned_zero(node.score), guessed=node.estimated), nodes

        def below(seen: Accumulator, move: Any, low: Score, high: Score) -> tuple[SearchNode, int]:
            child, visited = visit(node, move, seen.nodes)
            return fold(child, (*path, move), low, high, visited)

        def add(seen: Accumulator, chance: tuple[Any, Score]) -> Accumulator:
            roll, probability = chance
            child, visited = below(seen, roll, -inf, inf)
            total = add_weighted(seen.value, probability, child.value)
            return Accumulator(total, seen.children.append(child), visited)

        def is_cut_off(value: Score) -> bool:
            higher, lower = (value, beta) if node.turn == 1 else (alpha, value)
            return cuts is not None and cuts(higher, lower)

        def consider(seen: Accumulator, move: Any) -> Accumulator | Reduced[Accumulator]:
            maximising, held = node.turn == 1, seen.value
            window = (max(alpha, held), beta) if maximising else (alpha, min(beta, held))
            child, visited = below(seen, move, *(window if cuts else (alpha, beta)))
            value = max(held, child.value) if maximising else min(held, child.value)
            so_far = Accumulator(value, seen.children.append(child), visited)
            return reduced(so_far) if is_cut_off(value) else so_far

        if isinstance(node, Chance):
            mean = reduce(add, Accumulator(0, pvector(), nodes), node.odds)
            return with_children(entered._replace(odds=node.odds), mean), mean.nodes
        best = reduce(consider, Accumulator(-node.turn * inf, pvector(), nodes), node.moves)
        untried = tuple(node.moves[len(best.children) :])
        ended = entered._replace(skipped=untried, cut=is_cut_off(best.value))
        return with_children(ended, best), best.nodes

    record, _ = fold(validate_node(tree), (), -inf, inf, 1)
    return record


def role_of(node: Tree[Any, Any]) -> str:
    """What a textbook would call the node."""
    if isinstance(node, Leaf):
        return "guess" if node.estimated else "leaf"
    return "DICE" if isinstance(node, Chance) else "MAX" if node.turn == 1 else "MIN"


def with_children(record: SearchNode, seen: Accumulator) -> SearchNode:
    """Complete a node's record with all that its fold found."""
    children = tuple(seen.children)
    return record._replace(
        value=seen.value,
        children=children,
        guessed=any(child.guessed for child in children),
        complete=not record.skipped and all(child.complete for child in children),
    )


def refusing_repeats(
    rules: Rules[Any, Any], tree: Tree[Any, Any], max_depth: int | None
) -> Tree[Any, Any]:
    """The stage that raises RepetitionError, rather than follow a line round a cycle."""

    def stage(ply: int, above: Path, node: Tree[Any, Any]) -> Tree[Any, Any]:
        path = extend_path(above, node.board, ply)
        if repetition := find_repetition(rules, path, max_depth):
            raise repetition
        if isinstance(node, Leaf):
            return node
        next_ply = ply + 1 if isinstance(node, Branch) else ply
        return replace(node, child=lambda move: stage(next_ply, path, node.child(move)))

    return stage(0, None, tree)


def preorder(record: SearchNode) -> tuple[SearchNode, ...]:
    """List a node and all below it, in the order that the search entered them."""
    return (record, *[each for child in record.children for each in preorder(child)])


def best_child(record: SearchNode) -> SearchNode | None:
    """Find the first child to reach the node's value. Later ones may only seem to, by a bound."""
    reaching = (child for child in record.children if child.value == record.value)
    return None if record.odds else next(reaching, None)


def pruned_paths(record: SearchNode) -> tuple[Moves, ...]:
    """The paths that were cut off, in the order of the search."""
    below = tuple([path for child in record.children for path in pruned_paths(child)])
    return below + tuple((*record.path, move) for move in record.skipped)


def pruned_leaves(
    grow: Callable[[], Tree[Any, Any]], record: SearchNode, mirrored: bool
) -> Stream[Moves]:
    """Stream the leaves below the pruned paths, from left to right. There may be a great many."""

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

        def push(later: Agenda, child: tuple[Any, SearchNode | None]) -> Agenda:
            move, its_record = child
            return (lambda: node.child(move)), (*path, move), its_record, later

        return reduce(push, rest, searched if backward else searched[::-1])

    first: Agenda = grow, (), record, None
    return unfold(lambda agenda: iterate_until(advance, agenda), first)
