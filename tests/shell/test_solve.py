import csv
import json
from pathlib import Path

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


def test_too_many_boards_are_refused_with_the_option(refusal):
    assert "--give-up-after" in refusal("solve", *MU_TORERE, "--give-up-after", "100")


def test_play_does_not_circle_round_a_win(run):
    Path("rules.py").write_text(RULES, encoding="utf-8")
    assert "final score is 3" in run("play", "--game", "rules.py:WAIT", "--human", "neither")[1]


def test_three_players(run, refusal):
    told = run("play", *THREE, "--human", "second", stdin=b"1\n")[1]
    assert "Player 1 plays 0" in told
    assert "Player 1 scores 0, Player 2 scores 3, Player 3 scores 6" in told
    assert "no fourth player" in refusal("play", *THREE, "--human", "fourth")
    assert "paranoid" in refusal("compare", *THREE)
