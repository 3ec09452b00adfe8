from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import pytest

from fnsearch import FnsearchError, negamax, score_spaces, search
from fnsearch.games import SOLO_TREE, TREE, node


def nested(depth, width=1):
    return 1 if depth == 0 else [nested(depth - 1, width)] * width


def test_the_move_the_score_and_the_line_belong_together():
    result = search([[-7, -2], [-3, -4], [-9, 0]], game=TREE)
    assert (result.move, result.score, result.line) == (1, -4, (1, 1))


def test_one_subtree_is_not_cached_for_both_players():
    assert negamax([[1, 2], [[1, 2]]], game=TREE) == 2


def test_the_articles_two_games():
    assert search(TREE.start, game=TREE).line == (0, 0, 1)
    assert negamax(TREE.start, game=TREE) == 7
    assert search(SOLO_TREE.start, game=SOLO_TREE).line == (0, 0)
    assert negamax(SOLO_TREE.start, game=SOLO_TREE, max_depth=1) == 10


def test_inner_values_are_the_estimate():
    tree = node(None, node(5, 1), [2])
    assert score_spaces(tree, game=TREE, max_depth=1) == {0: 5, 1: 0}
    assert score_spaces(tree, game=TREE) == {0: 1, 1: 2}


def test_a_prepared_board_keeps_its_turn():
    assert negamax(TREE.play(TREE.prepare([[3, 5]]), 0), game=TREE) == -3


def test_points_keep_their_value_and_type():
    leaves = [1, 1.0, Fraction(1), Decimal(1), 0.0, 10**400]
    tree = [[leaf] for leaf in leaves]
    scores = score_spaces(tree, game=TREE)
    assert [repr(scores[move]) for move in range(len(leaves))] == list(map(repr, leaves))
    assert search(tree, game=TREE).move == 5


def test_the_deepest_tree_can_be_prepared_and_150_levels_searched():
    assert TREE.moves(TREE.prepare(nested(200))) == (0,)
    assert negamax(nested(150), game=TREE) == 1


def looped(width):
    tree = []
    tree.extend([tree] * width)
    return tree


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        ([], "the tree is empty"),
        ([1, [2, []]], r"at path \(1, 1\) is empty"),
        ([1, nan], "is nan: give a finite number"),
        ([inf], "is inf"),
        ([True], "is True"),
        ("12", "is '12'"),
        (looped(1), "contains itself"),
        (looped(9), "contains itself"),
        (nested(201), "200 nested levels"),
        (nested(60, width=9), "2,000,000 nodes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_trees(tree, words):
    with pytest.raises(FnsearchError, match=words):
        negamax(tree, game=TREE)


@pytest.mark.parametrize("value", [nan, "1", None])
def test_a_leaf_node_needs_a_number(value):
    with pytest.raises(FnsearchError, match="finite number"):
        node(value)
