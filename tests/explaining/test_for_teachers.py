"""Exam trees, the ways to search them, and the quiz."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fnsearch import FnsearchError, choose_space, explain, negamax, score_spaces, solve
from fnsearch.explaining.quiz import questions, quiz
from fnsearch.games import TREE
from fnsearch.laws import check_game, trees
from fnsearch.laws.pruning_laws import leaf_paths
from fnsearch.lessons.minimax import minimax
from tests import oracle

QUARTERS = [Fraction(1, 4), Fraction(3, 4)]
EXAM = {"min": [{"name": "B", "max": [3, 5]}, {"chance": [2, 8], "odds": QUARTERS}]}


def words(svg):
    return [text.strip() for text in ElementTree.fromstring(svg).itertext() if text.strip()]


def test_min_at_the_root_with_names_and_dice():
    told = explain(EXAM, game=TREE)
    assert (told.value, told.score, told.move) == (5, -5, 0)
    assert score_spaces(EXAM, game=TREE) == {0: -5, 1: Fraction(-13, 2)}
    assert solve(EXAM, game=TREE).score(EXAM) == -5
    assert check_game(TREE, EXAM).exhaustive
    assert "0: B MAX" in str(told)
    assert {"B", "1 (p=3/4)", "= 13/2", "dice: average"} <= set(words(told.to_svg()))


@pytest.mark.parametrize(
    ("tree", "value"),
    [
        ({"max": [[1, 2]]}, 1),
        ({"min": [[1, 2]]}, 2),
        ({"max": [{"max": [[1, 2], 0]}]}, 1),
        ([{"chance": [[1, 2], [3, 4]]}], 2),
        ({"min": [{"chance": [{"chance": [[1, 2], [3, 4]]}]}]}, 3),
        ({"chance": [[1, 2], {"value": 4, "name": "A"}]}, 3),
    ],
)
def test_lists_go_on_alternating_and_skip_the_dice(tree, value):
    assert explain(tree, game=TREE).value == value


def test_a_tree_may_still_have_a_winner_unless_it_has_dice():
    won = replace(TREE, points=None, winner=TREE.points, estimate=None)
    assert negamax([[1, 0], [1, 1]], game=won) == 500
    assert check_game(won, [[1, 0], [1, -1]]).exhaustive
    with pytest.raises(FnsearchError, match="wins cannot be averaged"):
        negamax([{"chance": [1, 0]}], game=won)


@pytest.mark.parametrize(
    ("tree", "complaint"),
    [
        ([{"max": [1], "min": [2]}], r"path \(0,\) has max and min: give exactly one"),
        ({"name": "A", "MIN": [1]}, "no role among.*MIN"),
        ({"chance": [1, 2], "odds": [1]}, "2 children.*one for each"),
        ({"chance": [1, 2], "odds": [0.5, 0.6]}, "sum to 1"),
        ({"max": [1], "odds": [1]}, "the key 'odds'"),
        ({"max": 1}, "a list of children"),
        ({"value": [1]}, "give a number"),
        ({"max": []}, "empty"),
    ],
)
def test_bad_maps(tree, complaint):
    with pytest.raises(FnsearchError, match=complaint):
        explain(tree, game=TREE)


def test_the_lesson_does_not_misread_a_map():
    with pytest.raises(FnsearchError):
        minimax(EXAM, True)


def mirror(tree):
    return tuple(map(mirror, tree[::-1])) if isinstance(tree, tuple) else tree


@given(trees(st.integers(-3, 3)), st.booleans())
def test_every_leaf_is_read_or_pruned(tree, backward):
    told = explain(tree, game=TREE, right_to_left=backward)
    assert list(told.pruned_leaves) == [
        path for path in leaf_paths(tree) if path not in told.leaves
    ]
    assert len(told.leaves) == len(oracle.textbook(mirror(tree) if backward else tree)[1])
    assert not backward or told.move == choose_space(tree, game=TREE)
    whole = explain(tree, game=TREE, prune=False)
    assert (whole.leaves, whole.pruned, whole.value) == (leaf_paths(tree), (), told.value)
    assert told.to_svg(blank=True) == whole.to_svg(blank=True)


def test_the_pruned_leaves_are_lazy():
    told = explain({"size": 4, "board": []}, max_depth=6)
    assert [len(path) for path in islice(told.pruned_leaves, 3)] == [6, 6, 6]


def test_a_blank_picture_gives_nothing_away():
    told = explain([[3, 12], [2, 40]], game=TREE)
    assert not any(set(text) & set("αβ=≤?") for text in words(told.to_svg(blank=True)))
    assert "dasharray" not in told.to_svg(blank=True)
    assert "40" in words(told.to_svg(blank=True))


@pytest.mark.parametrize(("depth", "width"), [(2, 2), (3, 3), (6, 2)])
def test_a_quiz_has_different_trees_with_something_to_prune(depth, width):
    asked = questions(12, 5, depth, width)
    assert len(set(asked)) == 12
    assert asked == questions(12, 5, depth, width) != questions(12, 6, depth, width)
    assert all(len(leaf_paths(tree)) == width**depth and oracle.textbook(tree)[2] for tree in asked)


def test_the_answers_follow_the_questions():
    asked, answered = quiz(2, 0, 2, 3).split(">Answers<")
    assert (asked.count("<svg"), answered.count("<svg")) == (2, 2)
    assert all(
        f"The value is {oracle.textbook(tree)[0]}," in answered for tree in questions(2, 0, 2, 3)
    )


def test_a_wide_cut_off_is_one_stub():
    told = explain([[0] * 75] * 75, game=TREE)
    assert len(told.pruned) == 74 * 74
    assert told.to_svg().count(">74 moves pruned<") == 74


def test_a_quiz_too_tall_for_a_sheet_is_refused():
    with pytest.raises(FnsearchError, match="over 64 leaves"):
        quiz(4, 0, 4, 3)
