"""A StopIteration from the rules is an error, though `map` and `takewhile` take it for the end."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest

import fnsearch
from fnsearch import random_strategy
from tests.solving import plain

NODES = [[1, [1, 2], []], [-1, [2, 3], []], [1, [3, 4], [1, 2]], [-1, [4, 5], []], 1, -1]
GAME = replace(plain.game_of(NODES), key=lambda board: board, estimate=lambda board: 0)


def match(game, **options):
    luck = random_strategy(game=game)
    return fnsearch.play_match(luck, luck, game=game, games=4, **options)


def on_threads(game):
    with ThreadPoolExecutor(1) as pool:
        return match(game, mapper=pool.map)


JOBS = {
    "match": match,
    "match with a lazy mapper": lambda game: match(game, mapper=lambda f, xs: map(f, xs)),
    "match on threads": on_threads,
    "play_out": lambda game: list(fnsearch.play_out(0, random_strategy(game=game), game=game)),
    "solve": lambda game: fnsearch.solve(0, game=game).move(0),
    "score_spaces": lambda game: fnsearch.score_spaces(0, game=game),
    "search": lambda game: fnsearch.search(0, game=game, max_depth=2),
    "monte_carlo": lambda game: fnsearch.monte_carlo(0, game=game, simulations=8),
    "explain": lambda game: fnsearch.explain(0, game=game),
}


def failing_at(call, rule):
    calls = count(1)

    def failing(*arguments):
        if next(calls) == call:
            raise StopIteration
        return getattr(GAME, rule)(*arguments)

    return replace(GAME, **{rule: failing}), calls


@pytest.mark.parametrize("rule", ["moves", "play", "turn", "points", "chance", "key", "estimate"])
@pytest.mark.parametrize("job", JOBS)
def test_it_is_never_lost(job, rule):
    sound, calls = failing_at(0, rule)
    JOBS[job](sound)
    for call in range(1, next(calls)):
        with pytest.raises((StopIteration, RuntimeError)):
            JOBS[job](failing_at(call, rule)[0])
