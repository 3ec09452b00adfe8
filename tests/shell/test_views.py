import json
from pathlib import Path

import pytest

from tests.recorded import ROOT

DRAUGHTS = ("--game", f"{ROOT / 'docs' / 'examples' / 'draughts.py'}:DRAUGHTS")
RULES = """
from fnsearch import Game, View
GAME = Game(
    moves=lambda board: () if board else (0, 1, 2), play=lambda board, move: move + 10,
    turn=lambda board: 1, winner=lambda board: 1 if board == 10 else -1, start=0,
    view=View(%s),
)
"""


def playing(run, view, typed):
    file = Path(f"rules{len(view)}.py")  # a process loads each file once
    file.write_text(RULES % view)
    return run("play", "--game", f"{file}:GAME", stdin=typed)


def test_a_game_of_your_own_is_played_in_its_words(run):
    told = run("play", *DRAUGHTS, "--depth", "2", stdin=b"11-14\nhint\n11-15\n")[1]
    for words in ("You are Black.", "Black to move (9-13, 9-14,", "Hint: 12-16.", "Black: 11-15."):
        assert words in told
    assert "'11-14' is not a legal" in told and "White: 24-" in told and "(11, 15)" not in told
    assert run("choose", *DRAUGHTS, "--depth", "1")[1] == "(12, 16)\n"


@pytest.mark.parametrize(
    ("game", "typed", "told"),
    [
        ("nim", "Take 2  from heap 1", "Player 1: take 2 from heap 1."),
        ("nim", "1 2", "Player 1: take 2 from heap 1."),
        ("kalah", "sow pit 2", "South: sow pit 2, and go again."),
        ("kalah", "2", "South: sow pit 2, and go again."),
        ("reversi", "F5", "X: f5, flipping 1."),
        ("othello", "37", "X: f5, flipping 1."),
        ("tree", "right", "Player 1: go right, to 10."),
    ],
)
def test_a_move_is_typed_in_words_or_as_it_always_was(game, typed, told, run):
    assert told in run("play", "--game", game, "--depth", "1", stdin=typed.encode())[1]


def test_words_come_before_values_and_twins_are_asked_about(run):
    assert "Player 1 wins" in playing(run, "move=lambda board, n: str(n + 1)", b"1\n")[1]
    told = playing(run, "move=lambda board, n: 'go' if n else 'stay'", b"go\n2\n")[1]
    assert "That could be 1 or 2" in told and "Player 2 wins" in told


def test_words_that_are_numbers_are_never_read_as_values(run):
    told = playing(run, "move=lambda board, n: f'({n + 1}, 7)'", b"0\n1 7\n")[1]
    assert "'0' is not a legal" in told and "Player 1: (1, 7)." in told


def test_the_board_has_what_to_type_and_the_end_has_the_whole_score(run):
    assert " d3 " in run("play", "--game", "reversi")[1].partition("to move")[0]
    told = run("play", "{:first [1 5] :second [3 2]}", "--game", "kalah", stdin=b"0\n")[1]
    assert (
        told.index("[5]") < told.rindex("[5]") < told.rindex("[6]") < told.index("South wins by 1")
    )


def test_a_views_text_stays_text(run):
    text = repr("[red]\x1b[2J")
    view = f"players=({text}, 'b'), move=lambda *_: {text}, grid=lambda _: [[{text}]], scale={text}"
    told = playing(run, view, b"0\n")[1]
    assert "\x1b" not in told and told.count("[red]\\x1b[2J") > 6


def test_a_view_that_raises_is_one_line_with_its_field_and_place(run):
    status, _, error = playing(run, "grid=lambda board: 1 / 0", b"")
    assert (status, error.count("\n")) == (2, 1)
    assert "`view.grid` raised ZeroDivisionError" in error and "line 6" in error


def test_scores_come_with_the_moves_words_and_the_scale(run):
    told = run("score", "--game", "kalah", "--depth", "1")[1]
    assert "(sow pit 2, and go again)" in told and "a lead in seeds" in told and "North" in told


def test_budgets_as_strategies(run, refusal):
    match = ("match", "nodes:50", "seconds:0.001", "--game", "kalah", "--games", "2", "--json")
    found = json.loads(run(*match, "--workers", "2")[1])
    assert found["effort"][0]["nodes"] <= 50 and found["effort"][1]["depth"] >= 1
    assert 0 <= found["interval"][0] < found["interval"][1] <= 1
    assert "O wins" in run("play", "X../OO./XX.", "--human", "neither", "--against", "nodes:9")[1]
    for bad in ("nodes:0", "nodes:x", "nodes:", "seconds:0", "seconds:-1", "seconds:x"):
        assert bad.partition(":")[0] in refusal("match", bad, "random")
