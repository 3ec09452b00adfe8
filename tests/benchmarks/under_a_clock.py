"""A big game of your own, with an estimate: against a textbook engine, and easyAI."""

from functools import partial
from statistics import geometric_mean, mean, median
from time import process_time

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from fnsearch import Game, choose_space, negamax, search
from tests.benchmarks.big_games import GAMES, openings
from tests.benchmarks.harness import timed
from tests.benchmarks.textbook import textbook

BOARDS, ROUNDS = 6, 5
SECONDS = (0.15, 0.25, 0.4)  # several, or a depth that only just fits would decide the result


def easy_ai(rules, board, depth):
    """easyAI with a table and `unmake_move`, and an `is_over` that reads only one move."""
    moves, play, winner, estimate = (rules[n] for n in ("moves", "play", "winner", "estimate"))

    class Rival(TwoPlayerGame):
        current_player, line, over = 1, [board], False

        def possible_moves(self):
            return list(moves(self.line[-1]))

        def make_move(self, move):
            self.line.append(play(self.line[-1], move))

        def unmake_move(self, move):
            self.line.pop()

        def is_over(self):
            return next(iter(moves(self.line[-1])), None) is None

        def scoring(self):
            here = self.line[-1]
            return here[-1] * (100 * winner(here) if self.is_over() else estimate(here))

        def ttentry(self):
            return self.line[-1]

    return Negamax(depth, tt=TranspositionTable())(Rival())


def within(seconds):
    deadline = process_time() + seconds
    return lambda nodes: process_time() > deadline


def seconds_to_a_depth(rules, board, depth):
    """The textbook's, ours under `stop`, ours by `max_depth` alone, and easyAI's."""
    game = Game(**rules)
    theirs, _ = textbook(rules, board, depth)
    ours = negamax(board, game=game, max_depth=depth)
    assert ours == theirs or (abs(theirs) > 1 and ours * theirs > 1)
    rivals = (
        partial(textbook, rules, board, depth),
        partial(choose_space, board, game=game, max_depth=depth, stop=lambda nodes: False),
        partial(choose_space, board, game=game, max_depth=depth),
        partial(easy_ai, rules, board, depth),
    )
    rounds = [[timed(rival)[0] for rival in rivals] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def plies_ahead(rules, board, seconds):
    score, depth = textbook(rules, board, deadline=process_time() + seconds)
    ours = search(board, game=Game(**rules), stop=within(seconds))
    return 0 if ours.proved or abs(score) > 1 else ours.depth - depth


def under_a_clock():
    row = "{:13} under stop {:.2f}×   max_depth {:.2f}×   easyAI {:.2f}×   plies {:+.2f}"
    rows = []
    for name, (rules, plies, depth) in GAMES.items():
        boards = openings(rules, plies, BOARDS)
        times = [seconds_to_a_depth(rules, board, depth) for board in boards]
        peer, *others = map(sum, zip(*times, strict=True))
        ahead = mean(plies_ahead(rules, board, each) for board in boards for each in SECONDS)
        rows.append((*(peer / each for each in others), ahead))
        print(row.format(name, *rows[-1]))
    *speeds, ahead = zip(*rows, strict=True)
    print(row.format("mean", *map(geometric_mean, speeds), mean(ahead)))
