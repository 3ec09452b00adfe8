"""Grades every .py file in the folder `submissions`. Each defines `best_move(grid)`."""

import runpy
from pathlib import Path

import pytest

from fnsearch.laws import check_search


def adapted(best_move):
    """From a 3×3 list of lists in and an (i, j) pair out, to a board map in and a space out."""

    def choose(board):
        markers = {space: "XO"[ply % 2] for ply, space in enumerate(board["board"])}
        grid = [[markers.get(3 * i + j) for j in range(3)] for i in range(3)]
        i, j = move = best_move(grid)
        return 3 * i + j if i in range(3) and j in range(3) else move

    return choose


@pytest.mark.parametrize("path", sorted(Path("submissions").glob("*.py")), ids=lambda p: p.stem)
def test_submission(path):
    check_search(adapted(runpy.run_path(str(path))["best_move"]))
