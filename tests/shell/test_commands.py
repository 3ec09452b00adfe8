import json
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from fnsearch import choose_space, clock, explain
from fnsearch.games import CONNECT_FOUR, TREE
from fnsearch.shell.reading import BUILT_IN
from tests.recorded import ROOT

EXAMPLES = ROOT / "tests" / "example_games.py"

RULES = """
from fnsearch import Game
def moves(board): return range(1, min(3, board[0]) + 1)
def play(board, taken): return board[0] - taken, -board[1]
def turn(board): return board[1]
def winner(board): return -board[1]
def timid(board): return 1
STICKS = Game(moves=moves, play=play, turn=turn, winner=winner, start=(14, 1))
"""


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_listed_game_takes_its_example_board(name, run):
    board = dict(line.split(maxsplit=1) for line in run("games")[1].splitlines())[name]
    for command in ("choose", "score", "explain"):
        status, out, error = run(command, board, "--game", name, "--depth", "2")
        assert (status, error) == (0, "")
        assert out.strip()


def test_scores_as_json(run):
    found = json.loads(run("score", "{:size 3 :board [4]}", "--json")[1])
    assert (found["choice"], found["depth"]) == (8, None)
    assert found["scores"][1] == {
        "move": 1,
        "score": -500 / 3,
        "exact": "-500/3",
        "words": "loses in 6 plies",
    }


def test_a_guess_is_not_called_a_draw(run):
    assert "draws" not in run("score", "--depth", "2")[1]
    assert "draws" in run("score", "--seconds", "60")[1]
    assert "game is over" in run("score", "XXX/OO./...")[1]


def test_explain_writes_whole_files_and_leaves_nothing_else(run, refusal):
    told = explain(TREE.start, game=TREE, cut_on_equal=False)
    for name, text in (("a.svg", told.to_svg()), ("a.html", told.to_html())):
        assert run("explain", "--game", "tree", "--no-cut-on-equal", "-o", name) == (0, "", "")
        assert Path(name).read_text(encoding="utf-8") == text
    Path("folder.svg").mkdir()
    assert "cannot write" in refusal("explain", "--game", "tree", "-o", "folder.svg")
    assert "cannot write" in refusal("explain", "--game", "tree", "-o", "no/such.svg")
    assert "--depth" in refusal("explain", "{:size 3 :board [4]}", "-o", "a.svg")
    assert Path("a.svg").read_text(encoding="utf-8") == told.to_svg()
    assert sorted(path.name for path in Path().iterdir()) == ["a.html", "a.svg", "folder.svg"]


def test_seconds_is_a_stop_and_gives_the_deepest_depth_that_finished(run, monkeypatch):
    def ticking(*arguments):
        ticks = count()
        monkeypatch.setattr(clock, "monotonic", lambda: next(ticks))
        return run(*arguments, "--game", "connect-four")[1], next(ticks)

    out, ticks = ticking("score", "--seconds", "100", "--json")
    depth = json.loads(out)["depth"]
    assert depth >= 3
    assert ticks == 101
    assert out == ticking("score", "--depth", str(depth), "--json")[0]
    out, _ = ticking("choose", "--seconds", "100")
    monkeypatch.setattr(clock, "monotonic", partial(next, count()))
    assert int(out) == choose_space(CONNECT_FOUR.start, game=CONNECT_FOUR, stop=clock.after(100))


def test_depth_one_finishes_however_short_the_time(run):
    move = choose_space(CONNECT_FOUR.start, game=CONNECT_FOUR, max_depth=1)
    assert run("choose", "--game", "connect-four", "--seconds", "1e-9") == (0, f"{move}\n", "")


def test_a_users_own_rules_and_strategy_work_on_workers_too(run):
    Path("rules.py").write_text(RULES, encoding="utf-8-sig")
    mine = ("--game", "rules.py:STICKS")
    assert run("choose", "[7 1]", *mine) == (0, "3\n", "")
    for command in (
        ("score",),
        ("choose", "--simulations", "50", "--trees", "2", "--seed", "3"),
        ("match", "exact", "rules.py:timid", "--games", "4"),
    ):
        alone = run(*command, *mine)
        assert alone[0] == 0
        assert run(*command, *mine, "--workers", "2") == alone


def test_the_users_text_stays_text(run):
    for command in (("score",), ("explain",), ("play", "--human", "neither")):
        out = run(*command, "--game", f"{EXAMPLES}:NAMES")[1]
        assert "</script><b>x</b>" in out or "[bold]a&b[/bold]" in out
        assert not set(out) & set("\x1b\x00\r")


def test_play_takes_hints_undoes_and_asks_again(run):
    typed = b"undo\nnine\n9\n[\n\xff\nhint\n1\nundo\n4\nquit\n"
    status, out, _ = run("play", stdin=typed)
    assert status == 0
    assert out.count("is not a legal move") == 4
    assert all(words in out for words in ("nothing to undo", "Hint: 8", "X plays 1", "O plays 8"))
    assert "0 1 2\n3 X 5\n6 7 O" in out


def test_play_on_other_games_and_sides(run):
    told = run("play", "--game", "tree", stdin=b"left\n1\n")[1]
    assert "Player 2: go left, to 3" in told
    assert "Player 1 wins by 7" in told
    assert "Player 1 wins" in run("play", "{:heaps [2]}", "--game", "nim", stdin=b"0 2\n")[1]
    assert "X plays 15" in run("play", "--size", "4", "--human", "second")[1]
    dice = ("play", "{:open [1 2 3 4]}", "--game", "shut-the-box", "--human", "neither")
    assert "The dice roll" in run(*dice)[1]
    assert run(*dice) == run(*dice) != run(*dice, "--seed", "1")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("choose", "--game", "chess"), "no game 'chess'"),
        (("choose", "--game", "missing.py:A"), "cannot load"),
        (("choose", "--game", "broken.py:A"), "line 2"),
        (("choose", "--game", "rules.py:A"), "name one of STICKS"),
        (("choose", "7", "--game", "rules.py:STICKS"), "line 3 raised TypeError"),
        (("score", "--game", f"{EXAMPLES}:DIE", "--workers", "2"), "top level of a module"),
        (("explain", "[[3 5] [2 9]]"), "with --game"),
        (("choose", "--depth", "0"), "--depth"),
        (("choose", "--dept", "1"), "--depth"),
        (("choose", "--seconds", "nan"), "--seconds"),
        (("choose", "--simulations", "0"), "--simulations"),
        (("choose", "--simulations", "9", "--depth", "1"), "one kind"),
        (("choose", "--game", "shut-the-box"), "the dice move"),
        (("choose", "XXX/OO./..."), "game is over"),
        (("explain", "-o", "a.png"), ".svg or .html"),
        (("play", "-"), "standard input"),
        (("match", "random", "best"), "no strategy 'best'"),
        (("match", "random", "depth:x"), "whole number"),
        (("ponder",), "No such command"),
    ],
)
def test_bad_input_gets_one_line(arguments, words, refusal):
    Path("rules.py").write_text(RULES)
    Path("broken.py").write_text("\nraise OSError('two\\nlines')")
    assert words in refusal(*arguments)


def test_an_exam_tree_in_every_command(run, refusal):
    exam = ('{:min [{:name "B" :max [3 5]} {:chance [2 8] :odds [1/4 3/4]}]}', "--game", "tree")
    assert run("choose", *exam)[1] == "0\n"
    for command in (("score",), ("explain", "--no-prune"), ("play", "--human", "neither")):
        assert "B MAX" in run(*command, *exam)[1]
    for command in (("solve",), ("compare",), ("match", "exact", "random")):
        assert run(*command, *exam)[0] == 0
    assert run("explain", *exam, "--right-to-left")[1].splitlines()[1].startswith("├─ 1: DICE")
    assert run("explain", *exam, "--blank", "-o", "q.svg")[0] == 0
    assert "α" not in Path("q.svg").read_text(encoding="utf-8")
    assert "-o FILE.svg" in refusal("explain", *exam, "--blank")


def test_quiz(run, refusal):
    assert run("quiz", "--count", "3", "--seed", "7", "--width", "3", "-o", "q.html") == (0, "", "")
    assert Path("q.html").read_text(encoding="utf-8").count("<svg") == 6
    assert "lower the depth" in refusal("quiz", "--depth", "5", "--width", "3", "-o", "q.html")
    assert "the depth is 1" in refusal("quiz", "--depth", "1", "-o", "q.html")
