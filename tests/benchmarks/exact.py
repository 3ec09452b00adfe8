"""Exact search against OpenSpiel and bitbully. Every answer is checked."""

from statistics import mean

import bitbully
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from fnsearch import choose_space, negamax, search
from fnsearch.games import CONNECT_FOUR
from tests.benchmarks.harness import against, race, sign, timed
from tests.recorded import from_pons, pons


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
