"""Positions whose right answers were recorded elsewhere. See data/README.md."""

import gzip
import json
import os
from fractions import Fraction
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
#: Set in CI: every test, on every case.
THOROUGH = bool(os.environ.get("FNSEARCH_THOROUGH"))
PONS_FILES = {
    "end-easy": "Test_L3_R1",
    "middle-easy": "Test_L2_R1",
    "begin-easy": "Test_L1_R1",
    "middle-medium": "Test_L2_R2",
}


def positions(name):
    """(board, choice, scores) for each line of a file."""
    with gzip.open(DATA / f"{name}.jsonl.gz", "rt") as lines:
        return [
            (
                {"size": row["size"], "board": row["board"]},
                row["choice"],
                {int(space): Fraction(score) for space, score in row["scores"].items()},
            )
            for row in map(json.loads, lines)
        ]


def some_of(cases):
    """Every ninth of many slow cases; or in a thorough run, all of them."""
    return cases if THOROUGH else cases[4::9]


def from_pons(score, played):
    """Pons scores a win by the discs that the winner has left; we count plies."""
    if score > 0:
        return Fraction(1000, 2 * (22 - score - played // 2) - 1)
    return Fraction(-1000, 2 * (22 + score - (played + 1) // 2)) if score else 0


def pons(name):
    """(board, score) for each position of a set, or nothing if the sets are not at hand."""
    folder = os.environ.get("FNSEARCH_PONS")
    if not folder:
        return []
    rows = map(str.split, (Path(folder) / PONS_FILES[name]).read_text().splitlines())
    return [
        (
            {"width": 7, "height": 6, "board": [int(column) - 1 for column in columns]},
            from_pons(int(score), len(columns)),
        )
        for columns, score in rows
    ]
