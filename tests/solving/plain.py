"""Slow, plain solvers, and graphs to try them on. They share nothing with the package."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from fnsearch import Game


def reachable(game, start):
    boards = [start]
    for board in boards:
        boards += [b for b in {game.play(board, m) for m in game.moves(board)} if b not in boards]
    return boards


def is_dice(game, board):
    return bool(game.moves(board) and game.chance and game.chance(board))


def chain_values(game, boards, policy):
    """What each board is worth when every choice is fixed, in fractions. Endless play is 0."""

    def steps(board):
        if is_dice(game, board):
            return [(game.play(board, roll), Fraction(p)) for roll, p in game.chance(board)]
        return [(game.play(board, policy[board]), 1)] if game.moves(board) else []

    ending = {board for board in boards if not game.moves(board)}
    for _ in boards:
        ending |= {board for board in boards if any(to in ending for to, _ in steps(board))}
    rows = []
    for n, board in enumerate(boards):
        row = [Fraction(n == column) for column in range(len(boards))]
        for to, p in steps(board) if board in ending else ():
            row[boards.index(to)] -= p
        rows.append([*row, 0 if game.moves(board) else Fraction(game.points(board))])
    for n in range(len(rows)):
        pivot = [x / rows[n][n] for x in rows[n]]
        rows = [
            [x - row[n] * y for x, y in zip(row, pivot, strict=True)] if row[n] else row
            for row in rows
        ]
        rows[n] = pivot
    return {board: row[-1] for board, row in zip(boards, rows, strict=True)}


def policies(game, boards, turn):
    """Every way for a player to choose. In these games, nobody needs a memory to do their best."""
    own = [b for b in boards if game.moves(b) and not is_dice(game, b) and game.turn(b) == turn]
    return [dict(zip(own, moves, strict=True)) for moves in product(*map(game.moves, own))]


def guaranteed(game, boards, policy, turn):
    """The least that `policy` collects for its player from each board, whatever the other does."""
    outcomes = [chain_values(game, boards, policy | each) for each in policies(game, boards, -turn)]
    return {board: min(turn * values[board] for values in outcomes) for board in boards}


def by_brute_force(game, boards):
    """The first player's value of each board."""
    floors = [guaranteed(game, boards, each, 1) for each in policies(game, boards, 1)]
    return {board: max(floor[board] for floor in floors) for board in boards}


def game_of(nodes, players=2):
    """Each node is its points, or (turn, exits, weights); weights are for dice."""

    def inner(board):
        return isinstance(nodes[board], list)

    def chance(board):
        weights = nodes[board][2] if inner(board) else ()
        return [(roll, Fraction(weight, sum(weights))) for roll, weight in enumerate(weights)]

    return Game(
        moves=lambda board: range(len(nodes[board][1])) if inner(board) else (),
        play=lambda board, move: nodes[board][1][move],
        turn=lambda board: nodes[board][0] if inner(board) else 1,
        points=lambda board: nodes[board],
        chance=chance,
        players=players,
        start=0,
    )


@st.composite
def graphs(draw, dice=True, players=2):
    """For two players, any board may lead to any other. For more, only to a later one."""
    inner, ends = draw(st.integers(1, 6)), draw(st.integers(1, 3))
    turns = st.sampled_from((1, -1) if players == 2 else range(players))
    points = st.integers(-3, 3) if players == 2 else st.tuples(*[st.integers(0, 2)] * players)

    def node(n):
        leads = st.integers(0 if players == 2 else n + 1, inner + ends - 1)
        exits = draw(st.lists(leads, min_size=2, max_size=2 if players == 2 else 3))
        rolling = dice and draw(st.booleans())
        return [draw(turns), exits, [draw(st.integers(1, 4)) for _ in exits if rolling]]

    return game_of([*map(node, range(inner)), *(draw(points) for _ in range(ends))], players)


def max_n(game, board, depth=None, last=True):
    """Everyone's points."""
    moves = list(game.moves(board))
    if not moves:
        return game.points(board)
    if depth == 0:
        return (0,) * game.players
    if is_dice(game, board):
        shares = [
            [p * x for x in max_n(game, game.play(board, m), depth, last)]
            for m, p in game.chance(board)
        ]
        return tuple(map(sum, zip(*shares, strict=True)))
    results = [max_n(game, game.play(board, move), depth and depth - 1, last) for move in moves]
    return max(results[::-1] if last else results, key=lambda points: points[game.turn(board)])
