from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toolz import pipe

from fnsearch import FnsearchError
from fnsearch.games import TREE, node
from fnsearch.laws import random_games
from fnsearch.trees import (
    Branch,
    Leaf,
    alpha_beta,
    as_leaf,
    game_tree,
    map_children,
    map_scores,
    minimax,
    ordered,
    right_to_left,
    to_depth,
)
from tests.example_games import COIN, ring

GAMES = random_games() | random_games(chance=True)


def spelled_out(tree):
    if isinstance(tree, Leaf):
        return tree
    moves = tree.moves if isinstance(tree, Branch) else dict(tree.odds)
    return tree.board, tree.turn, [(move, spelled_out(tree.child(move))) for move in moves]


@given(GAMES, st.integers(0, 5), st.integers(0, 5), st.booleans())
def test_two_cuts_are_the_shallower_one(game, a, b, count_rolls):
    def cut(n):
        return to_depth(n, count_rolls=count_rolls)

    tree = game_tree(0, game=game)
    assert spelled_out(pipe(tree, cut(a), cut(b))) == spelled_out(pipe(tree, cut(min(a, b))))


@given(
    GAMES,
    st.integers(1, 12),
    st.functions(like=lambda board, move: 0, returns=st.integers(0, 3), pure=True),
)
def test_order_changes_no_score(game, depth, rank):
    tree = pipe(game_tree(0, game=game), to_depth(depth))
    shuffled = ordered(lambda node, move: rank(node.board, move))(tree)
    assert alpha_beta(shuffled).score == minimax(shuffled).score == minimax(tree).score


@given(GAMES)
def test_reversing_twice_or_ordering_equals_changes_nothing(game):
    tree = game_tree(0, game=game)
    assert spelled_out(pipe(tree, right_to_left, right_to_left)) == spelled_out(tree)
    assert spelled_out(ordered(lambda node, move: 0)(tree)) == spelled_out(tree)


def test_a_pipeline_plays_no_move_and_makes_no_guess_until_it_is_folded():
    calls, circle = [], ring(5)
    game = replace(
        circle,
        play=lambda board, step: calls.append("play") or circle.play(board, step),
        estimate=lambda board: calls.append("estimate") or 0,
    )
    stages = map_scores(abs), to_depth(2), ordered(lambda node, move: move), right_to_left
    tree = pipe(game_tree(game.start, game=game), *stages)
    assert calls == []
    assert minimax(tree).nodes == 7
    assert (calls.count("play"), calls.count("estimate")) == (6, 4)


def test_counting_rolls_can_stop_just_after_the_dice():
    game = replace(COIN, estimate=lambda board: 7 if board[0] == "dice" else max(board[1:]))

    def score(depth, **options):
        return minimax(to_depth(depth, **options)(game_tree(game.start, game=game))).score

    assert (score(1), score(2)) == (7, 2)
    assert [score(depth, count_rolls=True) for depth in (1, 2, 3)] == [7, Fraction(6 + 2, 2), 2]


def test_scores_are_mapped_before_or_after_the_cut():
    tree, double = game_tree(node(None, node(5, 1), 2), game=TREE), map_scores(lambda x: 2 * x)
    assert pipe(tree, double, minimax).score == 4
    assert pipe(tree, double, to_depth(1), minimax) == pipe(tree, to_depth(1), double, minimax)
    assert pipe(tree, double, to_depth(1), minimax).score == 10


@pytest.mark.parametrize(
    "stage",
    [to_depth(0), to_depth(2), ordered(max), right_to_left, map_scores(abs), as_leaf, minimax],
)
def test_a_stage_that_forgot_to_return_is_named_by_the_next(stage):
    with pytest.raises(FnsearchError, match="None is not a tree"):
        pipe(game_tree([1], game=TREE), lambda tree: None, stage)
    with pytest.raises(FnsearchError, match="None is not a tree"):
        pipe(map_children(lambda tree: None, game_tree([1], game=TREE)), to_depth(3), minimax)


@pytest.mark.parametrize(("maker", "bad"), [(to_depth, -1), (ordered, 3), (map_scores, None)])
def test_bad_arguments(maker, bad):
    with pytest.raises(FnsearchError, match=f"is {bad}: give"):
        maker(bad)
