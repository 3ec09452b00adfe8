"""Exact search against OpenSpiel, easyAI and bitbully. Every answer is checked."""

from statistics import geometric_mean, mean

import bitbully
import pyspiel
from easyAI import Negamax, TranspositionTable, TwoPlayerGame
from open_spiel.python.algorithms.minimax import alpha_beta_search

from fnsearch import choose_space, negamax, score_spaces, search
from fnsearch.games import CONNECT_FOUR
from tests.benchmarks.harness import against, race, timed
from tests.example_games import in_a_row
from tests.recorded import from_pons, pons


def sign(score):
    return (score > 0) - (score < 0)


def state_after(game, actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def empty_3x3():
    board, game = {"size": 3, "board": []}, pyspiel.load_game("tic_tac_toe")
    ours, theirs, move, (value, _) = race(
        lambda: choose_space(board), lambda: alpha_beta_search(game), rounds=21
    )
    assert (move, value) == (8, 0)
    against("empty 3×3", "OpenSpiel", ours, theirs, f"{search(board).nodes} nodes")


class Adapter(TwoPlayerGame):
    """The same rule functions for easyAI, with `copy` made cheap: by default it is a deepcopy."""

    def __init__(self, game, board, current_player=1):
        self.game, self.board, self.current_player = game, board, current_player

    def copy(self):
        return Adapter(self.game, self.board, self.current_player)

    def possible_moves(self):
        return list(self.game.moves(self.board))

    def make_move(self, move):
        self.board = self.game.play(self.board, move)

    def is_over(self):
        return not self.game.moves(self.board)

    def scoring(self):
        return 100 * self.game.turn(self.board) * self.game.winner(self.board)

    def ttentry(self):
        return self.board


def one_rule_set(width, height, k):
    game = in_a_row(width, height, k)
    ours, theirs, our_move, their_move = race(
        lambda: choose_space(game.start, game=game),
        lambda: Negamax(width * height, tt=TranspositionTable())(Adapter(game, game.start)),
        rounds=5,
    )
    scores = score_spaces(game.start, game=game)
    assert scores[our_move] == scores[their_move] == max(scores.values())
    nodes = search(game.start, game=game).nodes
    return against(f"{width}×{height} k={k}", "easyAI", ours, theirs, f"{nodes:,} nodes")


def own_rules():
    ratios = [one_rule_set(*shape) for shape in ((3, 4, 3), (5, 3, 3), (4, 3, 4))]
    print(f"own rules, geometric mean: {geometric_mean(ratios):.2f}× easyAI")


def connect_four_set(name, count, peer, solver):
    """`solver(board, score)` sets the peer up, and gives a function that solves and checks."""
    cases = pons(name)[:count]
    if not cases:
        print(f"Connect Four {name}: skipped, since FNSEARCH_PONS is not set")
        return
    ours, theirs = [], []
    for board, score in cases:
        seconds, found = timed(lambda board=board: negamax(board, game=CONNECT_FOUR))
        assert found == score, board
        ours.append(seconds)
        seconds, right = timed(solver(board["board"], score))
        assert right, board
        theirs.append(seconds)
    nodes = mean(search(board, game=CONNECT_FOUR, give_up_after=None).nodes for board, _ in cases)
    work = f"Connect Four {name}, mean of {len(cases):,}"
    against(work, peer, mean(ours), mean(theirs), f"{nodes:,.0f} nodes")


def connect_four():
    game, agent = pyspiel.load_game("connect_four"), bitbully.BitBully(opening_book=None)

    def open_spiel(columns, score):
        state = state_after(game, columns)
        return lambda: alpha_beta_search(game, state)[0] == sign(score)

    def bit_bully(columns, score):
        board = bitbully.Board(columns)
        agent.reset_transposition_table()
        return lambda: from_pons(agent.mtdf(board), len(columns)) == score

    connect_four_set("end-easy", 1000, "OpenSpiel", open_spiel)
    connect_four_set("middle-easy", 1000, "bitbully", bit_bully)
    connect_four_set("begin-easy", 100, "bitbully", bit_bully)
    connect_four_set("middle-medium", 100, "bitbully", bit_bully)


def empty_boards():
    results = {size: search({"size": size, "board": []}) for size in range(4, 9)}
    assert all(result.proved and result.score == 0 for result in results.values())
    print("empty boards, nodes by size:", {size: each.nodes for size, each in results.items()})
