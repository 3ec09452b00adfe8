"""Nothing hangs with nothing to go on, no traceback gets out, and every remedy works."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from fnsearch import api
from fnsearch.shell.commands import cli
from tests.shell.processes import POSIX, eventually, is_running

RULES = """
import os, sys
from dataclasses import replace
from fnsearch import Game
import beside
def moves(board): return (1,) if board[0] else ()
def play(board, taken): return board[0] - taken, -board[1]
def turn(board): return board[1]
def winner(board): return -board[1]
def ask(board): raise EOFError
def leave(board): sys.exit()
def again(board): return sum(again(board) for _ in "x")
def wait(board):
    open(f"{os.getpid()}.pid", "w").close()
    while True: pass
LINE = Game(moves=moves, play=play, turn=turn, winner=winner, start=(3000, 1))
SHORT = replace(LINE, start=(2, 1))
ASKS, LEAVES, LOOPS, WAITS = (replace(SHORT, winner=f) for f in (ask, leave, again, wait))
BESIDE, ARITY = replace(SHORT, winner=beside.winner), replace(SHORT, play=turn)
"""


@pytest.fixture(autouse=True)
def rules(run, monkeypatch):
    Path("rules.py").write_text(RULES)
    Path("beside.py").write_text("\ndef winner(board): return 1 // 0")
    monkeypatch.delitem(sys.modules, "beside", raising=False)


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("BESIDE", "beside.py', line 2 raised ZeroDivisionError"),
        ("ASKS", "line 10 raised EOFError"),
        ("LEAVES", "line 11 raised SystemExit"),
        ("LOOPS", "line 12 raised RecursionError"),
        ("ARITY", "line 8, cannot be called"),
    ],
)
def test_a_fault_in_a_rules_file_is_one_line_with_its_place(name, words, workers, refusal):
    assert words in refusal("score", "--game", f"rules.py:{name}", "--workers", workers)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_the_shell_makes_room_for_a_deep_game(workers, run):
    limit = sys.getrecursionlimit()
    assert "loses in 3000 plies" in run("score", "--game", "rules.py:LINE", "--workers", workers)[1]
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize("command", [("choose",), ("score",), ("explain", "-o", "a.svg")])
def test_a_remedy_is_an_option_of_that_command(command, refusal, monkeypatch):
    monkeypatch.setattr(api, "node_limit", lambda most: 100)
    line = refusal(*command, "{:size 3 :board [4]}" if command[1:] else "--game=kalah")
    named = set(re.findall(r"--[a-z-]+", line))
    assert "--depth" in named
    assert named <= {name for each in cli.commands[command[0]].params for name in each.opts}
    assert not re.search("max_depth|give_up_after|monte_carlo", line)


def test_a_match_as_json(run):
    found = json.loads(
        run("match", "exact", "random", "--games", "4", "--max-moves", "2", "--json")[1]
    )
    assert (found["stopped"], found["draws"], found["mean_points"]) == (4, 4, None)
    assert [len(game["moves"]) for game in found["games"]] == [4] * 4


def test_a_mean_of_nothing_is_a_number_in_json(run):
    found = json.loads(run("match", "exact", "exact", "--games", "2", "--json")[1])
    assert found["mean_points"] == 0


def fnsearch(*arguments, **options):
    return subprocess.Popen([sys.executable, "-m", "fnsearch", *arguments], **options)


@POSIX
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(name):
    parent = fnsearch(
        "score", "--game", "rules.py:WAITS", "--workers", "2", stderr=subprocess.DEVNULL
    )
    eventually(lambda: any(Path().glob("*.pid")))
    parent.send_signal(getattr(signal, name))
    assert parent.wait(60) != 0
    eventually(lambda: not any(is_running(file.stem) for file in Path().glob("*.pid")))


def test_redirected_output_is_utf8():
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    out, _ = fnsearch("explain", "--game", "tree", stdout=subprocess.PIPE, env=env).communicate()
    assert "├─ 0: MIN [α=-∞" in out.decode("utf-8")


@POSIX
def test_a_full_disk_is_one_line(refusal):
    with open("/dev/full", "w") as full:
        process = fnsearch("score", stdout=full, stderr=subprocess.PIPE, text=True)
        (line,) = process.communicate()[1].splitlines()
    assert (process.returncode, "No space left" in line) == (2, True)


@POSIX
def test_an_output_file_keeps_its_links_and_its_mode(run):
    private, soft, hard = Path("private.svg"), Path("soft.svg"), Path("hard.svg")
    private.touch(0o600)
    soft.symlink_to(private)
    assert run("explain", "[1 2]", "--game", "tree", "-o", "soft.svg")[0] == 0
    hard.hardlink_to(private)
    assert run("explain", "[1 77]", "--game", "tree", "-o", "hard.svg")[0] == 0
    assert soft.is_symlink()
    assert private.stat().st_mode & 0o777 == 0o600
    assert ">77<" in private.read_text(encoding="utf-8")
