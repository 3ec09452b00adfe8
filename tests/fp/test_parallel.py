import os
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest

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
from tests.recorded import ROOT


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


def test_a_dask_cluster_changes_no_result_and_its_deaths_are_errors():
    distributed = pytest.importorskip("distributed")
    local = {"processes": True, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs={"allowed_failures": 0}, **local
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        mapper = client.get_executor().map
        assert everything(mapper) == everything(map)
        with pytest.raises(FnsearchError, match="a worker died"):
            score_spaces({"heaps": [1]}, game=replace(games.NIM, winner=die), mapper=mapper)


def spawning(code):
    """Run `code` where workers do not fork, as on macOS and Windows."""
    program = f"import multiprocessing\nmultiprocessing.set_start_method('spawn')\n{code}"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)


def test_the_courses_example_runs_where_workers_do_not_fork():
    ran = spawning("import runpy; runpy.run_path('docs/examples/workers.py', run_name='__main__')")
    assert (ran.stdout, ran.stderr) == ("True\n", "")


def test_rules_that_a_worker_cannot_import_get_that_as_the_cause():
    ran = spawning("""
import concurrent.futures, dataclasses, fnsearch.games
def winner(board): return 0
game = dataclasses.replace(fnsearch.games.NIM, winner=winner)
fnsearch.score_spaces(game.start, game=game, mapper=concurrent.futures.ProcessPoolExecutor(1).map)
""")
    assert "could not import the rules" in ran.stderr.splitlines()[-1]


@pytest.mark.parametrize("f", [score_spaces, monte_carlo])
def test_lambdas_are_refused_before_a_process_pool_can_deadlock_on_them(f):
    with process_pool() as pool, pytest.raises(FnsearchError, match="top level of a module"):
        pool.submit = lambda *job: pytest.fail("the pool was given a job that will not pickle")
        f((9, 1), game=sticks(9), mapper=pool.map)


def test_any_other_mapper_that_cannot_pickle_lambdas_gets_the_same_remedy():
    with pytest.raises(FnsearchError, match="top level of a module"):
        score_spaces((9, 1), game=sticks(9), mapper=lambda job, items: pickle.dumps(job))


def test_threads_take_lambdas():
    with ThreadPoolExecutor(2) as pool:
        scores = score_spaces((9, 1), game=sticks(9), mapper=pool.map)
    assert scores == score_spaces((9, 1), game=sticks(9))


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
