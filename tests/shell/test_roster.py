"""Any assignment: who is graded, on which file, and that no mark is lost."""

import csv
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.recorded import ROOT
from tests.shell.processes import POSIX, eventually, is_running

STEPS = '''
def step_double(work):
    """Doubles"""
    assert work.double(2) == 4

def step_half(work):
    """Halves"""
    assert work.half(2) == 1
'''
RIGHT = "def double(n): return 2 * n\ndef half(n): return n / 2\n"
GRADE = ("grade", "class", "--assignment", "steps.py", "-o", "marks.csv")


def table(name="marks.csv"):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def hand_in(files):
    Path("steps.py").write_text(STEPS)
    for name, text in files.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text)


@pytest.fixture
def results(run):
    def results(files, *options):
        hand_in(files)
        assert run(*GRADE, "--workers", "2", *options)[0] == 0
        return {student: row["result"] for student, row in table().items()}

    return results


def test_every_step_is_run_even_after_one_that_never_ends(results):
    files = {
        "ann/work.py": RIGHT,
        "ann/tests.py": "raise SystemExit",
        "bob.py": RIGHT.replace("return 2 * n", "\n    while True: pass"),
        "cy.py": RIGHT.replace("return 2 * n", "__import__('os').abort()"),
        "di.py": "def double(:",
    }
    assert results(files, "--seconds", "1") == {
        "ann": "pass",
        **dict.fromkeys(("bob", "cy", "di"), "Doubles"),
    }
    rows = table()
    assert [row["passed"] + row["steps"] for row in rows.values()] == ["22", "12", "12", "02"]
    assert {row["beatable"] + row["positions"] for row in rows.values()} == {""}
    assert (rows["ann"]["file"], "line 2" in rows["bob"]["message"]) == ("ann/work.py", True)


@pytest.mark.parametrize("export", ["export", "export/again"])
def test_an_export_folder_holds_the_class(export, results):
    files = {f"{export}/ann/a.py": RIGHT, f"{export}/bob/b.zip": "", f"{export}/cy/notes.txt": ""}
    assert results(files) == {"ann": "pass", "bob": "not run", "cy": "not run"}


def test_a_class_of_one_is_one_student(results):
    assert results({"ann/src/work.py": RIGHT, "ann/docs/notes.txt": ""}) == {"ann": "pass"}


def test_two_files_that_could_be_the_answer_are_both_named(results):
    files = {"ann/starter/a.py": RIGHT + "#", "ann/work/a.py": RIGHT, "bob/a.py": RIGHT}
    assert results(files | {"bob/copy/a.py": RIGHT}) == {"ann": "not run", "bob": "pass"}
    assert all(f"ann/{each}/a.py" in table()["ann"]["message"] for each in ("starter", "work"))


def test_flat_names_run_no_runner_and_lose_nobody(results):
    runner = f"open({str(Path('ran').absolute())!r}, 'w')"
    files = {
        "a_1_11_work.py": RIGHT,
        "a_1_12_runner.py": runner,
        "b_2_13_report.pdf": "",
        "c_LATE_3_14_runner-1.py": runner,
        "d.docx": "",
        "README.md": "",
    }
    assert results(files) == {
        "a_1_11_work": "pass",
        **dict.fromkeys(("b_2_13_report", "c_LATE_3_14_runner-1", "d"), "not run"),
    }
    assert not Path("ran").exists()


def fnsearch(*arguments):
    command = [sys.executable, "-m", "fnsearch", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@POSIX
def test_a_closed_pipe_loses_no_marks(run):
    hand_in({"ann.py": RIGHT, "bob.py": ""})
    with fnsearch(*GRADE) as grader:
        grader.stdout.close()
    assert list(table()) == ["ann", "bob"]


def starts_children():
    pids = str(Path("pids").absolute())
    return (
        "import os, subprocess, time\n"
        "sleeper = subprocess.Popen(['sleep', '600']).pid\n"
        "fork = os.fork() or time.sleep(600)\n"
        f"open({pids!r}, 'w').write(f'{{sleeper}} {{fork}}')\n"
    )


def have_ended():
    return not any(map(is_running, Path("pids").read_text().split()))


@POSIX
def test_a_students_children_end_with_them(results):
    assert results({"ann.py": starts_children() + RIGHT}) == {"ann": "pass"}
    eventually(have_ended)


@POSIX
@pytest.mark.parametrize(
    ("name", "earlier"), [("SIGINT", ""), ("SIGINT", "last week's"), ("SIGKILL", "")]
)
def test_the_finished_rows_outlive_an_interruption_and_so_do_earlier_marks(name, earlier, run):
    hand_in({"ann.py": RIGHT, "bob.py": starts_children() + "while True: pass", "cy.py": RIGHT})
    kept = Path("marks-unfinished-1.csv" if earlier else "marks.csv")
    if earlier:
        Path("marks.csv").write_text(earlier)
    with fnsearch(*GRADE) as grader:
        eventually(lambda: kept.exists() and Path("pids").exists() and Path("pids").read_text())
        grader.send_signal(getattr(signal, name))
        _, error = grader.communicate(timeout=30)
    assert {student: row["result"] for student, row in table(kept).items()} == {"ann": "pass"}
    assert name == "SIGKILL" or f"1 of 3 students are in '{kept}'" in error
    assert not earlier or Path("marks.csv").read_text() == earlier
    eventually(have_ended)


FOUR = """
def has_won(grid, side):
    return any(
        all(0 <= r + n * down < 6 and c + n * across < 7 and grid[r + n * down][c + n * across] == side
            for n in range(4))
        for r in range(6) for c in range(7) if grid[r][c] == side
        for down, across in ((0, 1), (1, 0), (1, 1), (-1, 1))
    )

def search(grid, side, depth, estimate, alpha, beta):
    if has_won(grid, -side):
        return -10_000, None
    columns = [c for c in range(7) if not grid[0][c]]
    if not columns or depth == 0:
        return side * estimate(grid) * bool(columns), None
    best = -99_999, None
    for column in columns:
        row = max(r for r in range(6) if not grid[r][column])
        grid[row][column] = side
        score = -search(grid, -side, depth - 1, estimate, -beta, -max(alpha, best[0]))[0]
        grid[row][column] = 0
        if score > best[0]:
            best = score, column
        if score >= beta: break
    return best

def best_move(grid, depth, estimate):
    return search(grid, -1 if sum(map(sum, grid)) else 1, depth, estimate, -99_999, 99_999)[1]
"""  # noqa: E501


@pytest.mark.slow
def test_the_connect_four_example(run):
    changes = {
        "right": ("", ""),
        "unpruned": ("if score >= beta: break", ""),
        "one_sided": ("side * estimate", "estimate"),
        "shallow": ("else 1, depth,", "else 1, min(depth, 2),"),
    }
    hand_in({f"{name}.py": FOUR.replace(*change) for name, change in changes.items()})
    steps = str(ROOT / "docs" / "examples" / "connect_four_assignment.py")
    run("grade", "class", "--assignment", steps, "-o", "marks.csv", "--workers", "2")
    rows = table()
    assert {name: row["result"].split()[0] for name, row in rows.items()} == {
        "right": "pass",
        "unpruned": "Alpha-beta",
        "one_sided": "One",
        "shallow": "Three",
    }
    assert "right at depth 2" in rows["shallow"]["message"]


def test_a_students_own_modules_come_before_the_teachers(results):
    Path("helper.py").write_text(RIGHT)
    work = "from helper import *\ndouble = double\nhalf = half"
    hand_in(
        {
            "ann/work.py": work + "\nASSIGNMENT = 'steps.py'",
            "ann/helper.py": RIGHT.replace("2 *", ""),
        }
    )
    Path("steps.py").write_text("import helper\n" + STEPS)
    assert fnsearch(*GRADE).communicate()[0].startswith("ann    1/2  Doubles")


def test_an_export_hides_no_answer_invents_nobody_and_keeps_imports_working(results):
    moodle = "Di Lee_7_assignsubmission_"
    files = {
        "ann_1_11_work.py": "import two\n" + RIGHT,
        "ann_1_12_two-1.py": "",
        "hw_3_001_bob.py": RIGHT,
        "hw_3_002_cy.py": RIGHT,
        f"{moodle}file_/work.py": RIGHT,
        f"{moodle}onlinetext_/text.html": "",
        "ed_4_14_work.xlsx": "",
        "copy.py": STEPS,
    }
    assert results(files) == {
        **dict.fromkeys((f"{moodle}file_", "ann_1_11_work", "hw_3_001_bob", "hw_3_002_cy"), "pass"),
        "ed_4_14_work": "not run",
    }


def test_a_file_is_picked_by_what_the_steps_ask_of_it(results, run):
    assert results({"ann/a.py": "step_double = assert_ = 1", "ann/b.py": RIGHT}) == {"ann": "pass"}
    assert run("check", "class/ann", "--assignment", "steps.py")[0] == 0


def test_a_slip_in_a_step_is_pointed_out(run):
    hand_in({"ann.py": RIGHT, "bob.py": RIGHT})
    Path("steps.py").write_text(STEPS.replace("work.half(2)", "work.half(2).size"))
    assert "check the assignment" in run(*GRADE)[2]


@pytest.mark.parametrize(
    "prefixes",
    [
        ("anon_aB3dE_345_", "anon_aB3dE_346_", "anon_aB3dE_text.html", "anon_Zz9Qk_347_"),
        (
            "LATE_anon_aB3dE_345_",
            "LATE_anon_aB3dE_346_",
            "LATE_anon_aB3dE_link.html",
            "anon_12345_7_",
        ),
        ("leeann_LATE_12_345_", "leeann_LATE_12_346_", "leeann_LATE_12_text.html", "_13_347_"),
        (
            *[f"Ann_12_assignsubmission_{x}" for x in ("file/", "file/", "onlinetext/a.html")],
            "Bo_1_assignsubmission_file/",
        ),
        (
            *[f"Ann_12_assignsubmission_{x}" for x in ("file_", "file_", "onlinetext_a.html")],
            "Bo_1_assignsubmission_file_",
        ),
    ],
)
def test_each_student_of_an_export_has_one_row(prefixes, results):
    work, helper, text, other = prefixes
    files = {
        f"{work}work.py": "import helper\n" + RIGHT,
        f"{helper}helper.py": "def half(n): return 0",
        text: "",
        f"{other}work.py": RIGHT,
    }
    assert list(results(files).values()) == ["pass", "pass"]


def test_a_student_may_be_called_env_but_an_environment_is_nobody(results):
    files = {"env/work.py": RIGHT, "tools/pyvenv.cfg": "", "ann/a.py": RIGHT}
    environment = {"ann/env/pyvenv.cfg": "", "ann/env/bin/b.py": RIGHT + "#"}
    assert results(files | environment) == {"ann": "pass", "env": "pass"}


def test_the_file_that_imports_the_other_is_run(results):
    double, half = RIGHT.splitlines(keepends=True)
    files = {
        "ann/agent.py": "from shared import *\n" + half,
        "ann/shared.py": double + "def half(n): raise NotImplementedError",
        "bob/agent.py": "import shared\n" + RIGHT,
        "bob/shared.py": "double = half = None\nhalf = None",
        "cy/work.py": RIGHT,
        "cy/trial.py": "import work\nhalf = work.half(2)",
    }
    assert set(results(files).values()) == {"pass"}
    assert [row["file"] for row in table().values()] == [
        "ann/agent.py",
        "bob/agent.py",
        "cy/work.py",
    ]


ADAPTER = """
from fnsearch.laws import check_pruning
def step_prunes(work):
    check_pruning(lambda tree, value: work.double(tree.size, valeu))
"""


def test_an_error_in_the_teachers_adapter_has_its_line(results, run):
    hand_in({"ann.py": RIGHT})
    Path("steps.py").write_text(ADAPTER)
    assert "steps.py, line 4" in run(*GRADE)[1]
    Path("marks.csv").unlink()
    Path("steps.py").write_text(ADAPTER.replace(".size", ""))
    status, _, error = run(*GRADE)
    assert (status, Path("marks.csv").exists()) == (2, False)
    assert "is broken" in error and "'valeu'" in error and "steps.py, line 4" in error


@POSIX
def test_a_full_scratch_disk_marks_nobody_down(run):
    hand_in({"ann.py": RIGHT})
    command = f"ulimit -f 1; exec {sys.executable} -B -m fnsearch {' '.join(GRADE)}"
    done = subprocess.run(["sh", "-c", command], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, "TMPDIR" in done.stderr) == (2, "", True)


def test_rows_that_cannot_be_written_are_printed(run, monkeypatch):
    hand_in({"ann.py": RIGHT, "bob.py": RIGHT})
    monkeypatch.setattr(Path, "write_text", Mock(side_effect=OSError(28, "No space left")))
    status, out, error = run(*GRADE)
    assert (status, "2 of 2 students passed" in out, "are in" in error) == (2, True, False)
    assert sorted(each.name for each in Path().iterdir()) == ["class", "steps.py"]


def test_a_check_called_with_the_wrong_arguments_is_the_assignments_fault(run, refusal):
    hand_in({"ann.py": RIGHT})
    Path("steps.py").write_text(ADAPTER.replace("valeu))", "value), cut_on_eqaul=True)"))
    assert "steps.py, line 4" in refusal(*GRADE)
