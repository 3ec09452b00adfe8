import csv
import json
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from fnsearch.shell.players import find_strategy
from fnsearch.shell.reading import find_game
from fnsearch.solving import solver
from tests.recorded import ROOT

MU_TORERE = ("--game", f"{ROOT}/docs/examples/mu_torere.py:MU_TORERE")
THREE = ("--game", f"{ROOT}/docs/examples/three.py:THREE")
RULES = """
from fnsearch import Game
NAMES = ("=1+1", "@x", 'a,"b"', "日本語")
TEXT = Game(moves=lambda b: NAMES * (b == "-"), play=lambda b, m: m, turn=lambda b: 1,
            points=lambda b: -2, start="-")
WAIT = Game(moves=lambda b: ("win", "wait") * (b != "win"), play=lambda b, m: m, turn=lambda b: 1,
            points=lambda b: 3, start="wait")
"""


def test_the_counts_as_json(run):
    found = json.loads(run("solve", *MU_TORERE, "--json")[1])
    assert (found["boards"], found["won"] + found["lost"], found["drawn"]) == (1180, 336, 844)
    assert (found["score"], found["longest_win"], found["exact"]) == (0, 5, True)


def test_in_the_table_text_stays_text(run):
    Path("rules.py").write_text(RULES, encoding="utf-8")
    assert run("solve", "--game", "rules.py:TEXT", "-o", "all.csv")[0] == 0
    with open("all.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["board"] for row in rows] == ["'-", "'=1+1", "'@x", 'a,"b"', "日本語"]
    assert {float(row["score"]) for row in rows} == {-2}


def test_a_game_without_a_start_asks_for_the_board(refusal):
    Path("rules.py").write_text(RULES.replace(', start="wait"', ""), encoding="utf-8")
    assert "as the BOARD argument" in refusal("solve", "--game", "rules.py:WAIT")


def test_too_many_boards_are_refused_with_the_option(refusal):
    assert "--give-up-after" in refusal("solve", *MU_TORERE, "--give-up-after", "100")


def test_play_does_not_circle_round_a_win(run):
    Path("rules.py").write_text(RULES, encoding="utf-8")
    assert "final score is 3" in run("play", "--game", "rules.py:WAIT", "--human", "neither")[1]


@pytest.mark.parametrize("others", [0, 2000])
def test_exact_in_a_match_does_not_circle_either(run, others):
    """With so many ways to lose, no random game comes on the circle."""
    rules = RULES.replace(
        '("win", "wait") * (b != "win")', f'(*range({others}), "win", "wait") * (b == "wait")'
    )
    rules = rules.replace("lambda b: 3", 'lambda b: 3 * (b == "win")')
    Path("rules.py").write_text(rules, encoding="utf-8")
    game = find_game("rules.py:WAIT")
    assert find_strategy("exact", game, "wait", 0)("wait") == "win"


@pytest.mark.skipif(
    sys.platform == "win32" or os.geteuid() != 0, reason="only root can give away a file"
)
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_file_keeps_its_owner_and_group(run, monkeypatch, may_give_away):
    Path("rules.py").write_text(RULES, encoding="utf-8")
    table = Path("all.csv")
    table.touch()
    os.chown(table, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", Mock(side_effect=PermissionError))
    assert run("solve", "--game", "rules.py:TEXT", "-o", "all.csv")[0] == 0
    assert (table.stat().st_uid, table.stat().st_gid) == (1234, 5678)
    assert "score" in table.read_text(encoding="utf-8")


def test_a_match_solves_a_game_that_repeats_only_once(run, monkeypatch):
    walk = Mock(wraps=solver.breadth_first)
    monkeypatch.setattr(solver, "breadth_first", walk)
    assert (
        " 0 losses"
        in run("match", "exact", "random", *MU_TORERE, "--games", "4", "--opening-plies", "0")[1]
    )
    assert walk.call_count == 1


def test_three_players(run, refusal):
    told = run("play", *THREE, "--human", "second", stdin=b"1\n")[1]
    assert "Player 1 plays 0" in told
    assert "Player 1 scores 0, Player 2 scores 3, Player 3 scores 6" in told
    assert "no fourth player" in refusal("play", *THREE, "--human", "fourth")
    assert "paranoid" in refusal("compare", *THREE)
