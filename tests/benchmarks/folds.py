"""What composing costs: a pipeline against a plain alpha-beta."""

from math import inf

from toolz import pipe

from fnsearch.trees import alpha_beta, game_tree, ordered, to_depth
from tests.benchmarks.harness import against, race
from tests.example_games import in_a_row


def plain(game, board, alpha=-inf, beta=inf, ply=0):
    """Recursion, a loop and a break, with the same order and the same weighting of wins."""
    moves = game.moves(board)
    if not moves:
        return game.turn(board) * game.winner(board) * 1000 / ply
    best = -inf
    for move in moves:
        best = max(best, -plain(game, game.play(board, move), -beta, -max(alpha, best), ply + 1))
        if best >= beta:
            break
    return best


def pipeline():
    game = in_a_row(3, 3, 3)
    stages = to_depth(9), ordered(lambda node, move: -move)

    def composed():
        return pipe(game_tree(game.start, game=game), *stages, alpha_beta)

    ours, theirs, result, score = race(composed, lambda: plain(game, game.start), rounds=7)
    assert result.score == score == 0
    against(
        "alpha_beta through two stages", "plain recursion", ours, theirs, f"{result.nodes:,} nodes"
    )
