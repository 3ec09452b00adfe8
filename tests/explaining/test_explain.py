from fractions import Fraction
from math import inf
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fnsearch import FnsearchError, explain, negamax
from fnsearch.explaining import explanation
from fnsearch.games import TIC_TAC_TOE, TREE
from fnsearch.laws import boards, random_games, trees
from tests import oracle
from tests.example_games import COIN, NAMES, ring, sticks

TIES = [[3, 5], [3, 1], [2, 9]]


@given(trees(st.integers(-3, 3)), st.booleans())
def test_it_reads_and_prunes_what_the_textbook_does(tree, cut_on_equal):
    told = explain(tree, game=TREE, cut_on_equal=cut_on_equal)
    assert (told.score, told.leaves, told.pruned) == oracle.textbook(tree, cut_on_equal)


def test_cutting_on_equality_saves_a_leaf():
    assert len(explain(TIES, game=TREE).leaves) == 4
    assert len(explain(TIES, game=TREE, cut_on_equal=False).leaves) == 5


def test_windows_and_values_are_for_the_first_player():
    steps = {step.path: (step.window, step.value) for step in explain(TIES, game=TREE).steps}
    assert list(steps) == [(), (0,), (0, 0), (0, 1), (1,), (1, 0), (2,), (2, 0)]
    assert (steps[0, 1], steps[(2,)]) == (((-inf, 3), 5), ((3, inf), 2))
    told = explain({"size": 3, "board": [8, 7, 4]})
    assert (told.score, told.steps[0].value) == (-250, Fraction(250))


@given(random_games() | random_games(chance=True), st.none() | st.integers(1, 4))
def test_any_game_gets_its_true_score_and_a_well_formed_picture(game, depth):
    told = explain(0, game=game, max_depth=depth)
    assert told.score == negamax(0, game=game, max_depth=depth)
    assert len(str(told).splitlines()) == len(told.steps) + len(told.pruned)
    assert ElementTree.fromstring(told.to_svg()).tag.endswith("svg")


@given(boards(start={"size": 3, "board": [4, 0, 8, 2, 1]}))
def test_jupyter_shows_the_picture_even_of_a_finished_game(board):
    told = explain(board)
    assert told._repr_svg_() == told.to_svg()
    assert told.to_html().startswith("<!DOCTYPE html>")


def test_the_dice_are_told_as_an_average():
    told = explain(COIN.start, game=COIN)
    assert "1: DICE [α=1 β=∞] = 2" in str(told)
    assert "(p=1/2)" in told.to_svg()


def test_the_users_text_stays_text():
    told = explain("", game=NAMES)
    words = "".join(ElementTree.fromstring(told.to_svg().encode()).itertext())
    for text in (words, str(told)):
        assert "</script><b>x</b>" in text
        assert r"\x1b[2J\x00\r" in text
        assert "日本語 שלום" in text
    assert told.to_html().count("</script>") == 2


def test_a_search_too_large_to_draw_is_refused(monkeypatch):
    wide = explain({"size": 3, "board": [4]})
    with pytest.raises(FnsearchError, match=r"picture holds 1,000: .*max_depth"):
        wide.to_svg()
    assert wide._repr_svg_() is None
    assert wide.to_html()
    monkeypatch.setattr(explanation, "MOST_ON_A_PAGE", 2000)
    with pytest.raises(FnsearchError, match=r"page holds 2,000: .*max_depth"):
        wide.to_html()


@pytest.mark.parametrize("draw", ["to_svg", "to_html"])
def test_a_search_too_deep_to_draw_is_refused(draw):
    line = sticks(100, most=1)
    assert getattr(explain((100, 1), game=line), draw)()
    with pytest.raises(FnsearchError, match="101 moves deep"):
        getattr(explain((101, 1), game=line), draw)()


def test_a_repeating_game_needs_a_depth():
    with pytest.raises(FnsearchError, match="max_depth"):
        explain((0, 1), game=ring(3))
    assert "≈ 0" in str(explain((0, 1), game=ring(3), max_depth=2))


def test_a_hopeless_search_is_refused_before_it_is_all_traced(monkeypatch):
    board, told = {"size": 3, "board": [4]}, []
    size = len(explain(board).steps)
    monkeypatch.setattr(explanation, "LARGE", 100)
    monkeypatch.setattr(explanation, "MOST_STEPS", size)
    assert len(explain(board).steps) == size
    monkeypatch.setattr(explanation, "MOST_STEPS", size - 1)
    with pytest.raises(FnsearchError, match=f"after {size - 1:,} nodes: .*max_depth"):
        explanation.explain_until(told.append, board, TIC_TAC_TOE, None, True, True, False)
    assert max(told) == 99
