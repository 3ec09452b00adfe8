"""Two estimates for draughts, each in a game of its own. They are chapter 11's."""

from dataclasses import replace

from toolz import pipe

from docs.examples.draughts import DRAUGHTS, is_capture
from fnsearch import squash
from fnsearch.trees import Branch, alpha_beta, as_leaf, game_tree, map_children, map_scores


def worth(piece, row):
    return {"b": 20 + row, "B": 30, "w": -27 + row, "W": -30, ".": 0}[piece]


def counted(board):
    return squash(sum(worth(piece, n // 4) for n, piece in enumerate(board.squares)) / 20)


COUNTING = replace(DRAUGHTS, estimate=counted)


def captures_only(tree):
    if isinstance(tree, Branch) and is_capture(tree.moves[0]):
        return map_children(captures_only, tree)
    return as_leaf(tree)


def once_quiet(board):
    below_a_win = map_scores(lambda score: max(-0.99, min(score, 0.99)))
    found = pipe(game_tree(board, game=COUNTING), captures_only, below_a_win, alpha_beta)
    return board.turn * found.score  # a fold's score is for the player to move


CAREFUL = replace(DRAUGHTS, estimate=once_quiet)
