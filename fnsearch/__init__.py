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
from fnsearch.explaining.explanation import Explanation, explain
from fnsearch.game import Game
from fnsearch.playing import play_out
from fnsearch.randomness import random_below, split_seed
from fnsearch.sampling.forest import MonteCarloResult, monte_carlo
from fnsearch.sampling.matches import MatchResult, play_match
from fnsearch.sampling.strategies import depth_strategy, monte_carlo_strategy, random_strategy
from fnsearch.scores import describe, squash

__all__ = (
    "Explanation",
    "FnsearchError",
    "Game",
    "MatchResult",
    "MonteCarloResult",
    "SearchResult",
    "choose_space",
    "deepen",
    "depth_strategy",
    "describe",
    "ensure_reduced",
    "explain",
    "is_reduced",
    "max_key",
    "monte_carlo",
    "monte_carlo_strategy",
    "negamax",
    "play_match",
    "play_out",
    "random_below",
    "random_strategy",
    "reduce",
    "reduced",
    "reductions",
    "score_spaces",
    "search",
    "split_seed",
    "squash",
    "unreduced",
    "zipmap",
)
