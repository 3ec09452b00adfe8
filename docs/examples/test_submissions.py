"""Grades every .py file in the folder `submissions`. Each defines `best_move(grid)`."""

import runpy
from pathlib import Path

import pytest

from fnsearch.laws import check_search

SPACES = {(i, j): 3 * i + j for i in range(3) for j in range(3)}
SUBMISSIONS = sorted(Path("submissions").glob("*.py"))


def adapted(best_move):
    """From a 3×3 list of lists in and an (i, j) pair out, to a board map in and a space out."""

    def choose(board):
        markers = {space: "XO"[ply % 2] for ply, space in enumerate(board["board"])}
        move = best_move([[markers.get(SPACES[i, j]) for j in range(3)] for i in range(3)])
        if isinstance(move, tuple | list) and tuple(move) in SPACES:
            return SPACES[tuple(move)]
        return None if move is None else f"{move!r}, which is not an (i, j) on the grid"

    return choose


def test_there_are_submissions():
    assert SUBMISSIONS, "no .py files in the folder `submissions`"


@pytest.mark.parametrize("path", SUBMISSIONS, ids=lambda path: path.stem)
def test_submission(path):
    names = runpy.run_path(str(path))
    assert "best_move" in names, f"{path} does not define best_move"
    check_search(adapted(names["best_move"]))
