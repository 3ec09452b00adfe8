"""`solve` against the plain, mutable scripts that a student would write for the same rules."""

from collections import deque

from docs.examples.pig import pig
from fnsearch import Game, solve
from tests.benchmarks.harness import against, alone, race, timed
from tests.example_games import sticks


def chase(size):
    """Two pieces on a ring, with a counter that goes round too. Landing on the other wins."""

    def play(board, step):
        mine, theirs, counter, turn = board
        return theirs, (mine + step) % size, (counter + step) % 2, -turn

    return Game(
        moves=lambda board: () if board[0] == board[1] else (1, -1, 2, 5),
        play=play,
        turn=lambda board: board[3],
        winner=lambda board: -board[3],
        start=(0, size // 2, 0, 1),
    )


def plain_retrograde(game):
    parents, left, queue, verdicts = {game.start: []}, {}, deque(), {}
    todo = [game.start]
    for board in todo:
        moves = game.moves(board)
        left[board] = len(moves)
        if not moves:
            verdicts[board] = game.winner(board), 0
            queue.append(board)
        for move in moves:
            child = game.play(board, move)
            if child not in parents:
                parents[child] = []
                todo.append(child)
            parents[child].append(board)
    while queue:
        board = queue.popleft()
        winner, plies = verdicts[board]
        for parent in parents[board]:
            left[parent] -= 1
            if parent not in verdicts and (game.turn(parent) == winner or not left[parent]):
                verdicts[parent] = winner, plies + 1
                queue.append(parent)
    return todo, verdicts


def plain_iteration(game):
    """Value iteration over the whole graph, in floats, on a table of moves that is built once."""
    table, todo = {}, [game.start]
    for board in todo:
        if board not in table:
            after = [game.play(board, move) for move in game.moves(board)]
            odds = [float(p) for _, p in game.chance(board)] if after else []
            table[board] = after, odds, max if game.turn(board) == 1 else min
            todo += after
    values = {board: 0.0 if after else game.points(board) for board, (after, *_) in table.items()}
    inner, change = [(board, *row) for board, row in table.items() if row[0]], 1
    while change > 1e-10:
        change = 0
        for board, after, odds, pick in inner:
            worth = [values[child] for child in after]
            new = sum([p * x for p, x in zip(odds, worth, strict=True)]) if odds else pick(worth)
            change, values[board] = max(change, abs(new - values[board])), new
    return values[game.start]


def solve_chase(size):
    solve(chase(size).start, game=chase(size))


def solving():
    for size in (142, 448):
        game = chase(size)
        ours, theirs, solution, (boards, verdicts) = race(
            lambda game=game: solve(game.start, game=game),
            lambda game=game: plain_retrograde(game),
            rounds=3,
        )
        for board in boards[::97]:
            winner, plies = verdicts.get(board, (0, 0))
            assert solution.score(board) * max(plies, 1) == 1000 * winner * game.turn(board)
        memory = f"{alone(solve_chase, size)[1]:.0f} MB"
        against(f"solve, {len(solution):,} boards", "a mutable solver", ours, theirs, memory)
    for plies in (2500, 25_000):
        seconds, _ = timed(lambda plies=plies: solve((plies, 1), game=sticks(0, most=1)))
        print(f"solve, one line of {plies:,} plies: {seconds / plies * 1e6:.0f} µs a ply")
    game = pig(20)
    ours, theirs, solution, value = race(
        lambda: solve(game.start, game=game), lambda: plain_iteration(game), rounds=3
    )
    assert abs(solution.score(game.start) - value) < 1e-8
    against("Pig to 20", "whole-graph value iteration", ours, theirs)
