import pytest

from tests.recorded import ROOT
from tests.workshop.answers import ours

WRONG = (ROOT / "docs" / "examples" / "will_not_block.py").read_text(encoding="utf-8")
CURED = WRONG.replace('if " " not in board:', 'if " " not in board and not has_won(board, other):')
CALL = "negamax(list('X   O    '), 'X')"
CS50 = f"""{WRONG}
def minimax(rows):
    cells = [cell or " " for row in rows for cell in row]
    space = negamax(cells, "X" if cells.count(" ") % 2 else "O")[1]
    return None if space is None else divmod(space, 3)
"""
CAUSE = "\nCause: a finished board is scored wrongly"


@pytest.fixture
def debug(run, tmp_path):
    def debug(source, *options):
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        status, out, error = run("debug", "mine.py", *options)
        return status, out + error

    return debug


@pytest.mark.slow
def test_a_right_search_passes(debug):
    status, told = debug(CURED, "--call", CALL)
    assert (status, "right on all 4,519 boards" in told) == (0, True)


def test_cs50_needs_no_example_and_grade_gives_the_same_cause(debug, run):
    status, told = debug(CS50)
    assert status == 1 and CAUSE in told
    assert CAUSE in run("grade", ".")[1]


@pytest.mark.parametrize(
    ("chapter", "old", "new", "cause"),
    [
        ("the-post", "return -negamax(", "return negamax(", "Cause: "),
        ("the-post", "else max(scores", "else min(scores", "Cause: scores are combined wrongly"),
        ("the-post-finished", "-beta, -to_beat", "-beta, to_beat", "Cause: a move is never tried"),
        ("the-post-finished", "reversed(available", "(available", "Cause: a bound is used as"),
    ],
)
def test_the_workshop_adds_the_cause(chapter, old, new, cause, run, tmp_path):
    assert old in ours(chapter)
    (tmp_path / "mine.py").write_text(ours(chapter).replace(old, new), encoding="utf-8")
    assert cause in run("check", "mine.py")[1]


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("while True:\n    pass", "Out of time"),
        ("move = input()", "nobody here to answer"),
        ("raise OSError('no display')", "no display"),
        ("def broken(:", "SyntaxError"),
    ],
)
def test_a_file_that_cannot_be_loaded_is_bad_input_with_its_line(ending, words, debug):
    status, told = debug(f"{WRONG}{ending}\n", "--call", CALL, "--seconds", "1.5")
    assert (status, words in told, "In mine.py, line 2" in told) == (2, True, True), told


@pytest.mark.parametrize(
    ("source", "call", "words"),
    [
        (WRONG, None, "add --call"),
        (WRONG, "negamax(list('X   O    '))", "cannot be run (TypeError"),
        (WRONG, "best(list('X   O    '))", "NameError"),
        ("def f(board): return 'middle'", "f('X...O....')", "cannot find a move"),
        ("def f(board):\n    return 1 / 0", "f('X...O....')", "at line 2"),
    ],
)
def test_an_example_that_will_not_do_is_refused(source, call, words, debug):
    status, told = debug(source, *(("--call", call) if call else ()))
    assert (status, words in told) == (2, True), told


def test_a_search_that_loops_or_crashes_is_wrong_at_its_line(debug):
    looping = WRONG.replace(
        "    scores = []", "    while other == 'X':\n        pass\n    scores = []"
    )
    status, told = debug(looping, "--call", CALL, "--seconds", "1.5")
    assert (status, "Out of time" in told, "It was in negamax(" in told) == (1, True, True)
    status, told = debug(WRONG.replace("return 0, None", "return 0"), "--call", CALL)
    assert (status, "raised TypeError" in told, "at line 20" in told) == (1, True, True), told
