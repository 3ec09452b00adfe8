from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given

from fnsearch.games import TIC_TAC_TOE, TREE
from fnsearch.laws import boards
from fnsearch.shell.reading import find_board

SAME_BOARD = [
    "{:size 3 :board [0 4]}",
    "{ :size 3, :board [0, 4] }",
    '{:board (0 4) :size 3 :uuid "a1"}  ; a comment',
    '{:size 3 ; [9] "\n :board [0 4] :note "a \\" ]" :over? false :next nil :mode :easy}',
    '{"size": 3, "board": [0, 4]}',
    '{"size":3,"over":false,"board":[0,4]}',
    '{"size" : 3, "over" : false, "board" : [0, 4]}',
    "{'size': 3, 'board': [0, 4]}",
    "{“size”: 3, “board”: [0, 4]}",
    "{:size\u00a03\u00a0:board\u00a0[0\u00a04]}",
    "X../.O./...",
    "X . .\n. O .\n. . .",
    "x__\n_o_\n___",
    "x - -\n- o -\n- - -",
]


@pytest.mark.parametrize("text", SAME_BOARD)
def test_a_board_reads_the_same_however_it_is_typed_or_saved(text, run):
    expected = TIC_TAC_TOE.prepare({"size": 3, "board": [0, 4]})
    assert find_board(TIC_TAC_TOE, text) == expected
    for start, end in (("", "\n"), ("\ufeff", "\r\n"), ("", "\r")):
        saved = (start + f"\n{text}\n\n".replace("\n", end)).encode()
        Path("board.txt").write_bytes(saved)
        assert find_board(TIC_TAC_TOE, "board.txt") == expected
        assert run("choose", "-", stdin=saved) == (0, "8\n", "")


@given(boards() | boards(start={"size": 4, "board": []}) | boards(start={"size": 1, "board": []}))
def test_what_show_prints_reads_back(board):
    text = TIC_TAC_TOE.show(board)
    assert TIC_TAC_TOE.show(find_board(TIC_TAC_TOE, text)) == text


def test_a_grid_may_start_with_a_dash(run):
    assert run("choose", "---/-X-/---") == (0, "8\n", "")


def test_trees_keep_their_kinds_of_number():
    assert find_board(TREE, "[[-3, 1/2] (2.5 1e2)]") == TREE.prepare(
        [[-3, Fraction(1, 2)], [2.5, 1e2]]
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{:size 3 :board [4 4]}", "twice"),
        ("{:size 3 :board [9]}", "space 9 is off"),
        ("{:size 3 :board [-1]}", "space -1 is off"),
        ("{:size 3 :board [4.5]}", "4.5 is not a space"),
        ("{:size 3 :board [true]}", "True is not a space"),
        ('{:size 3 :board ["4"]}', "'4' is not a space"),
        ("{:size 4 :board [010]}", "leading zero"),
        ("{:size 3 :board [4-1]}", "'4-1' is not a number"),
        ("{:size 3 :board #{0 4}}", "no order"),
        ("{'size': 3, 'board': {0, 4, 5}}", "no order"),
        ("{'size': 3, 'board': {0, 4}}", "give a list"),
        ("{:size 3 :board [0 3 1 4 2 5]}", "after the game was won"),
        ("{:size 0 :board []}", "size is 0"),
        ("{:size 3}", "no 'board'"),
        ("{:size 3 :board}", "'board' has no value"),
        ('{:size 3 "size" 4 :board []}', "'size' is given twice"),
        ("{:size 3 :board []} 4", "text after"),
        ("{:size 3 :board [4]", "never closed"),
        ("{:size 3 :board [4}", "brackets match"),
        ('{"size: 3}', "never closed"),
        ("XX./.../...", "2 X and 0 O"),
        ("XXX/OOO/...", "after the game was won"),
        ("XO/.../...", "give a square"),
        ('{:size 3 :board ["X" "" "" "" "O" "" "" "" ""]}', "not the markers"),
        ("{:size 3 :board [X nil nil nil O nil nil nil nil]}", "not the markers"),
        ("[" * 10_000 + "]" * 10_000, "nested over 200"),
        ("[" + "1 " * 600_000 + "]", "over 1,000,000 characters"),
        ("9" * 5000, "not a number"),
        (" ", "empty"),
        ("missing.edn", "cannot read 'missing.edn'"),
        ("\x1bc", r"'\x1bc' is not a board"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_board_gets_one_line_that_names_the_cause(text, words, refusal):
    assert words in refusal("choose", text)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_is_not_utf8(encoding, refusal):
    Path("board.txt").write_text("{“size”: 3, “board”: []}", encoding=encoding)
    assert "not UTF-8" in refusal("choose", "board.txt")
