"""Searches as learners write them. Each keyword puts in one fault, or one harmless difference."""

from functools import cache
from math import inf

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def grid_of(board):
    played = list(board["board"])
    return tuple((-1) ** played.index(n) if n in played else 0 for n in range(9))


def free(grid):
    return [space for space in range(9) if not grid[space]]


def after(grid, space):
    return (*grid[:space], -1 if sum(grid) else 1, *grid[space + 1 :])


def is_won(grid, lines=LINES):
    return any(grid[a] == grid[b] == grid[c] != 0 for a, b, c in lines)


def minimax(
    *,
    win=lambda left: 1 + left,
    order=list,
    depth=9,
    lines=LINES,
    full_is_a_draw=False,
    always_for_x=False,
    to_beat=None,
    sign=1,
):
    @cache
    def score(grid, left):
        """For the player who has just moved."""
        if full_is_a_draw and not free(grid):
            return 0
        if is_won(grid, lines):
            return win(len(free(grid)))
        if not free(grid) or left == 0:
            return 0
        return -max(score(after(grid, space), left - 1) for space in free(grid))

    def choose(board):
        grid = grid_of(board)
        side = -1 if always_for_x and sum(grid) else sign
        scores = {space: side * score(after(grid, space), depth - 1) for space in order(free(grid))}
        best = max(scores, key=scores.get)
        return best if to_beat is None or scores[best] > to_beat else None

    return choose


def alpha_beta(*, bounds_tie=False, cache_ignores_window=False):
    def choose(board):
        seen = {}

        def score(grid, alpha, beta):
            if is_won(grid) or not free(grid):
                return -is_won(grid)
            if cache_ignores_window and grid in seen:
                return seen[grid]
            for space in free(grid):
                alpha = max(alpha, -score(after(grid, space), -beta, -alpha))
                if alpha >= beta:
                    break
            seen[grid] = alpha
            return alpha

        grid, best, choice = grid_of(board), -inf, None
        for space in free(grid):
            found = -score(after(grid, space), -inf, -best)
            if found > best or (bounds_tie and found == best):
                best, choice = found, space
        return choice

    return choose


def pruner(*, strict=False, shallow=False, drops_the_cut_off=False, prunes=True, early=0):
    def search(tree, value, alpha=-inf, beta=inf, colour=1):
        if isinstance(tree, str):
            return colour * value(tree)
        best = -inf
        for child in tree:
            floor = best if shallow else max(alpha, best)
            score = -search(child, value, -beta, -floor, -colour)
            if prunes and (score > beta if strict else score >= beta - early):
                return best if drops_the_cut_off and best > -inf else score
            best = max(best, score)
        return best

    return search
