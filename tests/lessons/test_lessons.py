from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fnsearch
from fnsearch.games import SOLO_TREE, TREE, node
from fnsearch.games.tic_tac_toe import current_marker, prepare
from fnsearch.laws import boards, trees
from fnsearch.lessons import alpha_beta, memory, minimax, negamax
from tests.recorded import positions, some_of


@pytest.mark.parametrize(("lesson", "fewest_moves"), [(negamax, 3), (alpha_beta, 0)])
def test_the_lessons_make_the_posts_choices(lesson, fewest_moves):
    for board, choice, _ in some_of(positions("post-3x3")):
        if len(board["board"]) >= fewest_moves:
            assert lesson.choose_space(board) == choice, board


def test_the_unpruned_lesson_gives_the_posts_scores():
    for given_board, _, scores in some_of(positions("post-3x3")):
        board = prepare(given_board)
        if len(board["board"]) >= 4:
            assert negamax.score_spaces(board, 0, 1, current_marker(board)) == scores


WINDOWS = st.sets(st.integers(-600, 600) | st.sampled_from([-inf, 0, inf]), min_size=2, max_size=2)


@given(boards(start={"size": 3, "board": [4, 1, 0]}), WINDOWS.map(sorted))
def test_the_pruning_lesson_keeps_the_window_law(board, window):
    alpha, beta = window
    true = negamax.negamax(board, 1, 1, current_marker(board))
    result = alpha_beta.negamax(board, 1, 1, current_marker(board), alpha, beta)
    assert min(true, beta) <= result <= max(true, alpha)


def test_pruning_visits_under_a_tenth_of_the_posts_nodes(monkeypatch):
    nodes, real = [], alpha_beta.game_over
    monkeypatch.setattr(alpha_beta, "game_over", lambda board: nodes.append(board) or real(board))
    assert alpha_beta.choose_space({"size": 3, "board": []}) == 8
    assert 1000 < len(nodes) < 549_946 / 10


@pytest.mark.parametrize("lesson", [negamax, alpha_beta])
def test_a_finished_board_has_no_space_to_choose(lesson):
    with pytest.raises(fnsearch.FnsearchError, match="game is over"):
        lesson.choose_space({"size": 3, "board": [0, 3, 1, 4, 2]})


@given(trees())
def test_the_tree_lesson_agrees_with_the_engine(tree):
    for choice, game in (
        (minimax.minimax(tree, True), TREE),
        (minimax.look_ahead(tree), SOLO_TREE),
    ):
        result = fnsearch.search(tree, game=game)
        move = {"left": 0, "right": 1}.get(choice.move, choice.move)
        assert (move, choice.value) == (result.move, result.score)
    assert minimax.play_game(tree)[-1] == ("end", fnsearch.negamax(tree, game=TREE))


def test_only_children_leaves_and_the_minimising_side():
    assert minimax.minimax(node(1, node(2, 3)), True) == ("left", 3)
    assert minimax.minimax(5, True) == ("end", 5)
    assert minimax.minimax([1, 1, 2], False) == (1, 1)


def test_greed_needs_inner_values():
    with pytest.raises(fnsearch.FnsearchError, match="no value"):
        minimax.greedy([[1], [2]])


def test_the_lesson_with_a_table_makes_the_posts_choices():
    recorded = positions("post-3x3")[::9]
    assert [memory.choose_space(board) for board, _, _ in recorded] == [c for _, c, _ in recorded]
