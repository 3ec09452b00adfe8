import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster

from fnsearch import (
    FnsearchError,
    games,
    monte_carlo,
    monte_carlo_strategy,
    play_match,
    random_strategy,
    score_spaces,
)
from tests.example_games import sticks


def process_pool():
    return ProcessPoolExecutor(2, mp_context=get_context("spawn"))


def everything(mapper):
    four = games.CONNECT_FOUR
    return (
        [
            score_spaces(game.start, game=game, max_depth=3, mapper=mapper)
            for game in (getattr(games, name) for name in games.__all__ if name.isupper())
        ],
        score_spaces({"size": 4, "board": [5]}, mapper=mapper),
        score_spaces({"size": 1, "board": [0]}, mapper=mapper),
        monte_carlo(four.start, game=four, simulations=200, trees=3, seed=7, mapper=mapper),
        play_match(monte_carlo_strategy(9), random_strategy(), games=8, mapper=mapper),
    )


def test_a_process_pool_changes_no_result():
    with process_pool() as pool:
        assert everything(pool.map) == everything(map)


def test_a_dask_cluster_changes_no_result():
    local = {"processes": True, "host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        assert everything(client.get_executor().map) == everything(map)


@pytest.mark.parametrize("f", [score_spaces, monte_carlo])
def test_lambdas_cannot_be_sent_to_a_process(f):
    with process_pool() as pool, pytest.raises(FnsearchError, match="top level of a module"):
        f((9, 1), game=sticks(9), mapper=pool.map)


def test_the_rules_own_error_is_not_taken_for_pickles():
    game = replace(sticks(9), winner=lambda board: board.winner)
    with ThreadPoolExecutor(2) as pool, pytest.raises(AttributeError, match="winner"):
        score_spaces((9, 1), game=game, mapper=pool.map)


def die(board):
    os._exit(1)


def test_a_worker_that_dies_is_an_error():
    with process_pool() as pool, pytest.raises(FnsearchError, match="a worker died"):
        score_spaces(games.NIM.start, game=replace(games.NIM, winner=die), mapper=pool.map)


def test_a_mapper_that_loses_results_is_an_error():
    with pytest.raises(FnsearchError, match="2 results for 3 jobs"):
        score_spaces((9, 1), game=sticks(9), mapper=lambda job, items: map(job, items[1:]))
