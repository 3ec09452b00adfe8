"""A user's program, for mypy to read: boards and moves keep their types all the way through."""

from dataclasses import replace
from functools import partial
from typing import assert_type

from toolz import pipe

from fnsearch import (
    Game,
    SearchResult,
    View,
    assess,
    choose_space,
    play_match,
    search,
    solve,
    squash,
)
from fnsearch.games import NIM
from fnsearch.trees import (
    Branch,
    FoldResult,
    alpha_beta,
    game_tree,
    map_scores,
    max_n,
    minimax,
    ordered,
    right_to_left,
    to_depth,
)

Board = tuple[int, int]


def moves(board: Board) -> tuple[str, ...]:
    return ("|", "||")[: board[0]]


def play(board: Board, move: str) -> Board:
    return board[0] - len(move), -board[1]


def turn(board: Board) -> int:
    return board[1]


def estimate(board: Board) -> float:
    return squash(board[0] * board[1])


STICKS = Game(moves=moves, play=play, turn=turn, winner=turn, estimate=estimate, start=(7, 1))

assert_type(choose_space(STICKS.start, game=STICKS), str)
assert_type(search(NIM.start, game=NIM), SearchResult[tuple[int, int]])
assert_type(choose_space({"size": 3, "board": [4]}), int)

VIEW: View[Board, str] = View(players=("Ann", "Bo"), move=lambda board, move: f"take {len(move)}")
assert_type(list(assess(STICKS.start, game=replace(STICKS, view=VIEW)).scores), list[str])
assert_type(list(solve(STICKS.start, game=STICKS)), list[Board])
on_a_budget = partial(search, game=STICKS, max_nodes=50)
assert_type(play_match(on_a_budget, on_a_budget, game=STICKS).interval, tuple[float, float])

tree = game_tree(STICKS.start, game=STICKS)
short = to_depth(2)(tree)
assert_type(short.board, Board)
staged = map_scores(abs)(ordered(lambda node, move: len(move))(right_to_left(short)))
if isinstance(staged, Branch):
    assert_type(staged.moves, tuple[str, ...])
assert_type(alpha_beta(staged).move, str | None)
assert_type(minimax(short).move, str | None)
assert_type(max_n(short).move, str | None)

with_no_brackets: FoldResult = alpha_beta(short)
piped: FoldResult[str] = pipe(tree, to_depth(2), alpha_beta)
