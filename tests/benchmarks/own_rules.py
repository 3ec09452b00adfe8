"""A user's own rules, with no hints: the same cheap rules, written once for each library.

easyAI gets all that its docs advise for speed: a table, `unmake_move`, and `ttentry`. Its
`is_over` lists no moves.
"""

from functools import cache
from statistics import geometric_mean

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from fnsearch import Game, choose_space, negamax, score_spaces, search
from tests.benchmarks.harness import against, race, sign
from tests.example_games import lines_of


class Easy(TwoPlayerGame):
    current_player = 1


def in_a_row(width, height, k):
    """A board is the mover's cells and the other's, as bits, and the turn."""
    masks = [sum(1 << cell for cell in line) for line in lines_of(width, height, k)]
    cells, full = range(width * height), 2 ** (width * height) - 1

    def has_line(held):
        for mask in masks:  # noqa: SIM110 (a loop is quicker than `any`)
            if held & mask == mask:
                return True
        return False

    def moves(board):
        taken = board[0] | board[1]
        return () if has_line(board[1]) else tuple([n for n in cells if not taken >> n & 1])

    class Mutable(Easy):
        mine = theirs = 0

        def possible_moves(self):
            taken = self.mine | self.theirs
            return [n for n in cells if not taken >> n & 1]

        def make_move(self, cell):
            self.mine, self.theirs = self.theirs, self.mine | 1 << cell

        def unmake_move(self, cell):
            self.mine, self.theirs = self.theirs ^ 1 << cell, self.mine

        def is_over(self):
            return self.mine | self.theirs == full or has_line(self.theirs)

        def scoring(self):
            return -100 if has_line(self.theirs) else 0

        def ttentry(self):
            return self.mine, self.theirs

    game = Game(
        moves=moves,
        play=lambda board, cell: (board[1], board[0] | 1 << cell, -board[2]),
        turn=lambda board: board[2],
        winner=lambda board: -board[2] if has_line(board[1]) else 0,
        start=(0, 0, 1),
    )
    return game, Mutable, width * height


def taking(start, moves, play, last_wins):
    """A game of rows that shrink to nothing. A board is the rows, and the turn."""

    class Mutable(Easy):
        def __init__(self):
            self.rows, self.history = start, []

        def possible_moves(self):
            return moves(self.rows)

        def make_move(self, move):
            self.history.append(self.rows)
            self.rows = play(self.rows, move)

        def unmake_move(self, move):
            self.rows = self.history.pop()

        def is_over(self):
            return not any(self.rows)

        def scoring(self):
            return -100 if last_wins else 100

        def ttentry(self):
            return self.rows, self.current_player

    game = Game(
        moves=lambda board: moves(board[0]),
        play=lambda board, move: (play(board[0], move), -board[1]),
        turn=lambda board: board[1],
        winner=lambda board: -board[1] if last_wins else board[1],
        start=(start, 1),
    )
    return game, Mutable, sum(start)


def chomp(*rows):
    def moves(rows):
        return [(row, column) for row, length in enumerate(rows) for column in range(length)]

    def play(rows, bite):
        row, column = bite
        return rows[:row] + tuple([min(length, column) for length in rows[row:]])

    return taking(rows, moves, play, last_wins=False)


def nim(*heaps):
    def moves(heaps):
        return [(heap, n) for heap, size in enumerate(heaps) for n in range(1, size + 1)]

    def play(heaps, move):
        heap, count = move
        return heaps[:heap] + (heaps[heap] - count,) + heaps[heap + 1 :]

    return taking(heaps, moves, play, last_wins=True)


GAMES = {
    "3×4, three in a row": in_a_row(3, 4, 3),
    "5×3, three in a row": in_a_row(5, 3, 3),
    "4×3, four in a row": in_a_row(4, 3, 4),
    "Chomp, five rows of six": chomp(6, 6, 6, 6, 6),
    "Nim 3, 5, 6, 7": nim(3, 5, 6, 7),
}


def one_game(name, game, mutable, depth, **options):
    ours, theirs, our_move, their_move = race(
        lambda: choose_space(game.start, game=game),
        lambda: Negamax(depth, tt=TranspositionTable(), **options)(mutable()),
        rounds=7,
    )
    scores = score_spaces(game.start, game=game)
    assert scores[our_move] == max(scores.values())
    assert sign(scores[their_move]) == sign(scores[our_move])
    return against(name, "easyAI", ours, theirs, f"{search(game.start, game=game).nodes:,} nodes")


def own_rules():
    for title, options in (("quickest win", {}), ("any win, by win_score", {"win_score": 100})):
        ratios = [one_game(name, *rivals, **options) for name, rivals in GAMES.items()]
        print(f"easyAI seeking the {title}: geometric mean {geometric_mean(ratios):.2f}×")


def dots_and_boxes(rows, columns):
    """A board is the edges drawn, as bits; the first player's lead; and the turn."""
    across = (rows + 1) * columns
    edges = range(across + rows * (columns + 1))
    boxes = [
        sum(1 << edge for edge in (top, top + columns, left, left + 1))
        for row in range(rows)
        for column in range(columns)
        for top, left in [(row * columns + column, across + row * (columns + 1) + column)]
    ]
    beside = [[box for box in boxes if box >> edge & 1] for edge in edges]

    def play(board, edge):
        before, lead, turn = board
        drawn = before | 1 << edge
        closed = len([box for box in beside[edge] if drawn & box == box])
        return drawn, lead + turn * closed, turn if closed else -turn

    return Game(
        moves=lambda board: [edge for edge in edges if not board[0] >> edge & 1],
        play=play,
        turn=lambda board: board[2],
        points=lambda board: board[1],
        start=(0, 0, 1),
    )


def by_points():
    game = dots_and_boxes(2, 3)
    moves, play, turn, points = game.moves, game.play, game.turn, game.points

    def cached():
        @cache
        def value(board):
            values = [value(play(board, move)) for move in moves(board)]
            return (max if turn(board) == 1 else min)(values) if values else points(board)

        return value(game.start)

    ours, theirs, score, value = race(
        lambda: negamax(game.start, game=game, give_up_after=None), cached, rounds=3
    )
    assert score == value
    against("Dots and Boxes 2×3", "minimax under functools.cache", ours, theirs)
