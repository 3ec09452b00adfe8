"""The code beside the picture is a shortened `alpha_beta`. Run it, to see that it is no other."""

import re
from math import inf

import pytest
from hypothesis import given

from fnsearch import reduce, reduced
from fnsearch.explaining.page import own_file
from fnsearch.laws import random_games
from fnsearch.trees import Branch, Chance, Leaf, alpha_beta, game_tree, map_children


def listed_fold(name):
    rows = own_file("listing.js").partition(f"const {name} = [")[2].partition("\n];")[0]

    def average(node, *colour):
        return sum(p * names["fold"](node.child(roll), *colour, -inf, inf) for roll, p in node.odds)

    names = {"reduce": reduce, "reduced": reduced, "average": average, "inf": inf, "MAX": 1}
    names |= {kind.__name__: kind for kind in (Leaf, Branch, Chance)}
    exec("\n".join(re.findall(r'^  \["(.*?)",', rows, re.MULTILINE)), names)
    return names["fold"]


def watched(tree, built):
    built.append(tree.board)
    return map_children(lambda child: watched(child, built), tree)


@pytest.mark.parametrize("name", ["NEGAMAX", "TEXTBOOK"])
@given(random_games() | random_games(chance=True))
def test_the_listing_scores_and_prunes_as_alpha_beta_does(name, game):
    tree, by_listing, by_library = game_tree(0, game=game), [], []
    colour = (1,) if name == "NEGAMAX" else ()
    value = listed_fold(name)(watched(tree, by_listing), *colour, -inf, inf)
    assert tree.turn * value == alpha_beta(watched(tree, by_library)).score
    assert by_listing == by_library
