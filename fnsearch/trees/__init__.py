"""A game tree is a value: grow it, pass it through stages, and fold it.

Read `nodes`, then `stages`, then `folds`. The idea is John Hughes's, from "Why Functional
Programming Matters".

>>> from toolz import pipe
>>> from fnsearch.games import CONNECT_FOUR
>>> central = ordered(lambda node, move: -abs(move - 3))
>>> pipe(game_tree(CONNECT_FOUR.start, game=CONNECT_FOUR), to_depth(4), central, alpha_beta).move
3
"""

from fnsearch.trees.folds import FoldResult, alpha_beta, max_n, minimax
from fnsearch.trees.nodes import Branch, Chance, Leaf, Tree, game_tree
from fnsearch.trees.stages import (
    as_leaf,
    map_children,
    map_scores,
    ordered,
    right_to_left,
    to_depth,
)

__all__ = (
    "Branch",
    "Chance",
    "FoldResult",
    "Leaf",
    "Tree",
    "alpha_beta",
    "as_leaf",
    "game_tree",
    "map_children",
    "map_scores",
    "max_n",
    "minimax",
    "ordered",
    "right_to_left",
    "to_depth",
)
