"""A user's own rules, with no hints: the same cheap rules, written once for each library.

easyAI gets all that its docs advise for speed: a table, `unmake_move`, and `ttentry`. Its
`is_over` lists no moves.
"""

from dataclasses import replace
from functools import cache
from statistics import geometric_mean

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from fnsearch import Game, choose_space, negamax, search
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


def by_rules(start, moves, play, is_over, winner, depth):
    """Any game whose board ends with the turn. easyAI keeps the boards on a stack."""

    class Mutable(Easy):
        def __init__(self):
            self.board, self.history = start, []

        def possible_moves(self):
            return moves(self.board)

        def make_move(self, move):
            self.history.append(self.board)
            self.board = play(self.board, move)

        def unmake_move(self, move):
            self.board = self.history.pop()

        def is_over(self):
            return is_over(self.board)

        def scoring(self):
            return 100 * winner(self.board) * self.board[-1]

        def ttentry(self):
            return self.board

    def legal(board):
        return () if is_over(board) else moves(board)

    game = Game(moves=legal, play=play, turn=lambda board: board[-1], winner=winner, start=start)
    return game, Mutable, depth


def connect_four(width, height):
    """A board is the mover's discs and the other's, as bits with a spare row, and the turn."""
    stride = height + 1
    tops = [(column, 1 << column * stride + height - 1) for column in range(width)]
    full = sum((2**height - 1) << column * stride for column in range(width))

    def has_four(held):
        for step in (1, height, stride, stride + 1):
            pairs = held & held >> step
            if pairs & pairs >> 2 * step:
                return True
        return False

    def moves(board):
        taken = board[0] | board[1]
        return [column for column, top in tops if not taken & top]

    def play(board, column):
        mine, theirs, turn = board
        taken = mine | theirs
        return theirs, mine | (taken + (1 << column * stride)) & ~taken, -turn

    def is_over(board):
        return board[0] | board[1] == full or has_four(board[1])

    def winner(board):
        return -board[2] if has_four(board[1]) else 0

    return by_rules((0, 0, 1), moves, play, is_over, winner, width * height)


def last_move_wins(start, moves, play, has_a_move, depth):
    game, mutable, _ = by_rules(
        start, moves, play, lambda board: not has_a_move(board), lambda board: -board[-1], depth
    )
    return replace(game, moves=moves), mutable, depth


def domineering(width, height):
    """One side lays dominoes upright and the other flat. A board is the cells taken, as bits."""
    dominoes = {
        1: [(1 << width | 1) << cell for cell in range(width * (height - 1))],
        -1: [3 << cell for cell in range(width * height) if cell % width < width - 1],
    }

    def has_a_move(board):
        for domino in dominoes[board[1]]:  # noqa: SIM110
            if not board[0] & domino:
                return True
        return False

    return last_move_wins(
        (0, 1),
        lambda board: [domino for domino in dominoes[board[1]] if not board[0] & domino],
        lambda board, domino: (board[0] | domino, -board[1]),
        has_a_move,
        width * height // 2,
    )


def isolation(width, height):
    """Two knights start in opposite corners, and may not land where either has been."""
    cells = [divmod(cell, width) for cell in range(width * height)]
    jumps = [
        [to for to, (r, c) in enumerate(cells) if abs((r - row) * (c - column)) == 2]
        for row, column in cells
    ]
    reach, last = [sum(1 << to for to in each) for each in jumps], len(cells) - 1
    return last_move_wins(
        (1 | 1 << last, 0, last, 1),
        lambda board: [to for to in jumps[board[1]] if not board[0] >> to & 1],
        lambda board, to: (board[0] | 1 << to, board[2], to, -board[3]),
        lambda board: reach[board[1]] & ~board[0],
        len(cells),
    )


GAMES = {
    "3×4, three in a row": in_a_row(3, 4, 3),
    "5×3, three in a row": in_a_row(5, 3, 3),
    "4×3, four in a row": in_a_row(4, 3, 4),
    "Chomp, five rows of six": chomp(6, 6, 6, 6, 6),
    "Nim 3, 5, 6, 7": nim(3, 5, 6, 7),
}
LARGER = {
    "4×4, four in a row": in_a_row(4, 4, 4),
    "Connect Four, 5 wide and 4 high": connect_four(5, 4),
    "Chomp, seven rows of eight": chomp(*[8] * 7),
}
OTHER_KINDS = {
    "Domineering 5×5": domineering(5, 5),
    "Isolation 6×5": isolation(6, 5),
    "Nim 5, 7, 9, 11": nim(5, 7, 9, 11),
}


def one_game(name, game, mutable, depth, rounds=7, **options):
    ours, theirs, our_move, their_move = race(
        lambda: choose_space(game.start, game=game),
        lambda: Negamax(depth, tt=TranspositionTable(), **options)(mutable()),
        rounds=rounds,
    )
    found = search(game.start, game=game, give_up_after=None)
    after_theirs = game.play(game.start, their_move)
    assert our_move == found.move
    assert sign(found.score) == -sign(negamax(after_theirs, game=game, give_up_after=None))
    return against(name, "easyAI", ours, theirs, f"{found.nodes:,} nodes")


def own_rules():
    for title, options in (("quickest win", {}), ("any win, by win_score", {"win_score": 100})):
        ratios = [one_game(name, *rivals, **options) for name, rivals in GAMES.items()]
        print(f"easyAI seeking the {title}: geometric mean {geometric_mean(ratios):.2f}×")


def larger_games():
    for games in (LARGER, OTHER_KINDS):
        ratios = [one_game(name, *rivals, rounds=3) for name, rivals in games.items()]
        print(f"geometric mean {geometric_mean(ratios):.2f}×")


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
