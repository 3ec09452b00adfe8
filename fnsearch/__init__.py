"""Game-tree search with no mutable state.

>>> from fnsearch import choose_space
>>> choose_space({"size": 3, "board": [4]})
8
"""

from fnsearch.api import choose_space, deepen, negamax, score_spaces, search
from fnsearch.combinators import (
    ensure_reduced,
    is_reduced,
    max_key,
    reduce,
    reduced,
    reductions,
    unreduced,
    zipmap,
)
from fnsearch.engine.root import SearchResult
from fnsearch.errors import FnsearchError
from fnsearch.game import Game
from fnsearch.playing import play_out
from fnsearch.randomness import random_below, split_seed
from fnsearch.scores import describe, squash
