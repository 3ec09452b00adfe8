"""Monte Carlo against OpenSpiel's MCTSBot, the Connect Four estimate, and workers."""

from concurrent.futures import ProcessPoolExecutor
from random import Random
from time import perf_counter

import numpy
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from fnsearch import depth_strategy, monte_carlo, monte_carlo_strategy, play_match, score_spaces
from fnsearch.games import CONNECT_FOUR, REVERSI
from fnsearch.games.tic_tac_toe import RULES
from tests.benchmarks.exact import state_after
from tests.benchmarks.harness import against, race, sign
from tests.recorded import positions

SIMULATIONS = 1000


def mcts_bot(name):
    """As OpenSpiel's own example sets it up: UCT constant 2, one random playout, solving on."""
    game, random = pyspiel.load_game(name), numpy.random.RandomState(0)
    bot = MCTSBot(game, 2, SIMULATIONS, RandomRolloutEvaluator(1, random), random_state=random)
    return lambda board: bot.step(state_after(game, board["board"]))


def blunders():
    sample = Random(0).sample(positions("post-3x3"), 300)
    players = {
        "fnsearch": monte_carlo_strategy(SIMULATIONS),
        "with no hints": monte_carlo_strategy(SIMULATIONS, game=RULES),
        "MCTSBot": mcts_bot("tic_tac_toe"),
    }
    counts = {
        name: sum(sign(scores[play(board)]) != sign(scores[best]) for board, best, scores in sample)
        for name, play in players.items()
    }
    print("moves that change the outcome, of 300 on 3×3:", counts)


def simulations():
    bot, start = mcts_bot("connect_four"), CONNECT_FOUR.start
    ours, theirs, result, _ = race(
        lambda: monte_carlo(start, game=CONNECT_FOUR, simulations=SIMULATIONS),
        lambda: bot(start),
        rounds=11,
    )
    assert sum(result.visits.values()) == SIMULATIONS
    against("1,000 Connect Four simulations", "MCTSBot", ours, theirs)


def matches():
    for name, player in (
        ("1,000 simulations", monte_carlo_strategy(SIMULATIONS, game=CONNECT_FOUR)),
        ("depth 6", depth_strategy(6, game=CONNECT_FOUR)),
    ):
        result = play_match(player, mcts_bot("connect_four"), game=CONNECT_FOUR, games=100)
        print(f"Connect Four, {name} against MCTSBot with 1,000 simulations: {result}")


def workers():
    def grow(mapper):
        start = CONNECT_FOUR.start
        return monte_carlo(start, game=CONNECT_FOUR, simulations=30_000, trees=2, mapper=mapper)

    def score(mapper):
        return score_spaces(REVERSI.start, game=REVERSI, max_depth=9, mapper=mapper)

    with ProcessPoolExecutor(2) as pool:
        for name, work in (("monte_carlo", grow), ("score_spaces", score)):
            two, one, shared, single = race(
                lambda work=work: work(pool.map), lambda work=work: work(map), 3, perf_counter
            )
            assert shared == single
            against(f"{name} on two workers", "one", two, one)
