"""Test your own search and your own rules. It is the one part that needs Hypothesis."""

from fnsearch.laws.findings import Report
from fnsearch.laws.game_laws import check_game
from fnsearch.laws.generators import boards, random_games, trees
from fnsearch.laws.pruning_laws import check_pruning
from fnsearch.laws.purity_laws import check_pure
from fnsearch.laws.search_laws import check_search

__all__ = (
    "Report",
    "boards",
    "check_game",
    "check_pruning",
    "check_pure",
    "check_search",
    "random_games",
    "trees",
)
