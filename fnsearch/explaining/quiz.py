"""A sheet of trees to prune by hand, and then the answers."""

from typing import Any

from pyrsistent import pmap
from toolz import get_in, partition, take, unique

from fnsearch.errors import BadInputError, require_whole
from fnsearch.explaining.explanation import Explanation, explain
from fnsearch.explaining.markup import Element, Raw, document
from fnsearch.explaining.page import own_file
from fnsearch.fp.combinators import reduce
from fnsearch.fp.seeds import random_below, require_seed
from fnsearch.fp.streams import unfold
from fnsearch.games import TREE
from fnsearch.text import counted

MOST_QUESTIONS = 200
MOST_LEAVES = 64  # more would be too small to read on one sheet
LARGEST_LEAF = 20
TASK = (
    "Search each tree by alpha-beta, from left to right (or if it lies on its side, from top to "
    "bottom), cutting off as soon as α ≥ β. MAX moves first. Write in each node's value, cross out "
    "the leaves never read, and mark MAX's move."
)


def questions(count: int, seed: int, depth: int, width: int) -> tuple[Any, ...]:
    """Different trees, each with something to prune."""
    wanted = require_whole("the count", count, 1, MOST_QUESTIONS)
    levels, moves = require_whole("the depth", depth, 2, 6), require_whole("the width", width, 2)
    if moves**levels > MOST_LEAVES:
        raise BadInputError(
            f"a tree {levels} deep and {moves} wide has over {MOST_LEAVES} leaves, "
            "which will not fit on a sheet: lower the depth or the width"
        )
    numbers = unfold(lambda state: random_below(LARGEST_LEAF, state), require_seed(seed))
    leaves = (number + 1 for number in numbers)
    trees = reduce(lambda below, size: partition(size, below), leaves, (moves,) * levels)
    return tuple(take(wanted, (tree for tree in unique(trees) if explain(tree, game=TREE).pruned)))


def quiz(count: int, seed: int, depth: int, width: int) -> str:
    """The sheet's HTML. The answers start on a page of their own."""
    solved = tuple(
        (tree, explain(tree, game=TREE)) for tree in questions(count, seed, depth, width)
    )
    asked = (
        section(n, told.to_svg(blank=True, boards=False), "")
        for n, (_, told) in enumerate(solved, 1)
    )
    answered = (
        section(n, told.to_svg(boards=False), answer(tree, told))
        for n, (tree, told) in enumerate(solved, 1)
    )
    return document(
        "Alpha-beta quiz",
        own_file("quiz.css"),
        ("h1", pmap(), "Alpha-beta quiz"),
        ("p", pmap(), TASK),
        *asked,
        ("h1", pmap({"class": "answers"}), "Answers"),
        ("p", pmap(), f"Seed {seed}, depth {depth}, width {width}."),
        *answered,
    )


def section(number: int, svg: str, words: str) -> Element:
    """One question, or one answer."""
    return ("section", pmap(), ("h2", pmap(), f"Tree {number}"), ("p", pmap(), words), Raw(svg))


def answer(tree: Any, told: Explanation[int]) -> str:
    """The answer in words."""
    skipped = tuple(str(get_in(path, tree)) for path in told.pruned_leaves)
    return (
        f"The value is {told.value}, and move {told.move} is MAX's choice. "
        f"{counted(len(skipped), 'leaf is', 'leaves are')} pruned: {', '.join(skipped)}."
    )
