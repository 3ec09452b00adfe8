"""The plainest searches there are, sharing nothing with the engine, to hold it against."""

from fractions import Fraction
from functools import cache
from math import inf


def value(game, board, depth=None, ply=0):
    """Unpruned expectiminimax, for the first player."""
    moves = tuple(game.moves(board))
    if not moves and game.winner:
        return game.winner(board) * Fraction(1000, max(ply, 1))
    if not moves:
        return game.points(board)
    if ply == depth:
        return game.estimate(board) if game.estimate else 0
    if game.chance and game.chance(board):
        return sum(p * value(game, game.play(board, m), depth, ply) for m, p in game.chance(board))
    values = [value(game, game.play(board, move), depth, ply + 1) for move in moves]
    return max(values) if game.turn(board) == 1 else min(values)


def scores(game, board, depth=None):
    """Each move's score, for the player who makes it, in the game's order."""
    turn = game.turn(board)
    return {m: turn * value(game, game.play(board, m), depth, 1) for m in game.moves(board)}


def with_loops(game, start, plies=60):
    """The mover's score where boards may repeat: minimax, so deep that nothing more can change."""

    @cache
    def at(board, ply):
        if not game.moves(board):
            return value(game, board, None, ply)
        values = [at(game.play(board, m), ply + 1) for m in game.moves(board) if ply < plies]
        return (max if game.turn(board) == 1 else min)(values, default=0)

    return game.turn(start) * at(start, 0)


def last_best(scores):
    return [move for move in scores if scores[move] == max(scores.values())][-1]


def textbook(tree, cut_on_equal=True):
    """Alpha-beta with a loop and a break: the value, and the paths read and pruned."""
    leaves, pruned = [], []

    def search(node, path, alpha, beta):
        if not isinstance(node, list | tuple):
            leaves.append(path)
            return node
        maximising = len(path) % 2 == 0
        best = -inf if maximising else inf
        for move, child in enumerate(node):
            found = search(child, (*path, move), alpha, beta)
            best = max(best, found) if maximising else min(best, found)
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            if alpha > beta or (cut_on_equal and alpha == beta):
                pruned.extend((*path, later) for later in range(move + 1, len(node)))
                break
        return best

    return search(tree, (), -inf, inf), tuple(leaves), tuple(pruned)
