"""A match's interval and effort."""

from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

import pytest

from fnsearch import Effort, Game, SearchResult, choose_space, play_match, play_out, search
from fnsearch.laws import check_search
from fnsearch.playing.match_result import share_interval
from tests.recorded import THOROUGH

SHARES = (0, 0.25, 0.5, 0.75, 1)


@pytest.mark.parametrize("pairs", [20, 50])
@pytest.mark.parametrize(
    "weights",
    [(1, 0, 2, 0, 1), (1, 0, 0, 0, 1), (1, 2, 12, 3, 2), (1, 0, 16, 0, 3), (1, 1, 3, 5, 20)],
    ids=["coins", "twins", "drawish", "the opening decides", "lopsided"],
)
def test_the_interval_covers_about_95_in_100(weights, pairs):
    random, truth = Random(0), sum(map(float.__mul__, map(float, weights), SHARES)) / sum(weights)
    matches = (random.choices(SHARES, weights, k=pairs) for _ in range(1500))
    intervals = (share_interval([(share, 1) for share in match]) for match in matches)
    assert 0.93 <= sum(low <= truth <= high for low, high in intervals) / 1500 <= 0.985


def guessing(openings):
    """An opening is a number. Each player then says one, and the higher wins."""
    return Game(
        moves=lambda board: range(openings if not board else 4) if len(board) < 3 else (),
        play=lambda board, move: (*board, move),
        turn=lambda board: -1 if len(board) == 2 else 1,
        winner=lambda board: (board[1] > board[2]) - (board[1] < board[2]),
        start=(),
    )


@pytest.mark.parametrize(("openings", "most"), [(5, 1), (30, 1), (1000, 0.99)])
def test_it_covers_in_real_matches_whose_pairs_are_alike_and_repeat(openings, most):
    random, trials, covered = Random(1), 400 if THOROUGH else 100, 0
    for seed in range(trials):
        # Each says the same from either side, so the two games of a pair go the same way.
        said = [(random.randrange(1, 4), random.randrange(4)) for _ in range(openings)]
        truth = sum(Fraction(1 + (a > b) - (a < b), 2) for a, b in said) / openings
        players = [partial(lambda said, n, board: said[board[0]][n], said, n) for n in (0, 1)]
        result = play_match(*players, game=guessing(openings), games=40, opening_plies=1, seed=seed)
        covered += result.interval[0] <= truth <= result.interval[1]
    assert 0.92 <= covered / trials <= most


def test_one_pair_played_fifty_times_shows_no_more_than_one():
    once, often = (play_match(choose_space, min_move, games=n, opening_plies=0) for n in (2, 20))
    assert once.interval == often.interval and often.interval[0] < 0.5
    assert often.losses == 0 and often.interval[1] == 1


def min_move(board):
    return min(set(range(9)) - set(board["board"]))


def test_each_strategys_effort_is_its_own_from_either_side():
    def telling(nodes, depth):
        return lambda board: SearchResult(min_move(board), 0, (), False, depth, nodes)

    for (first, mine), (second, theirs) in product(
        [(telling(10, 2), Effort(10, 2)), (min_move, None), (telling(7, None), Effort(7, None))],
        repeat=2,
    ):
        result = play_match(first, second, games=4)
        assert result.effort == (mine, theirs)
        assert result == play_match(min_move, min_move, games=4)
    assert "7 nodes a move, to the end" in result._repr_html_()


def test_search_is_a_strategy_anywhere():
    start, budget = {"size": 3, "board": [4, 0, 8]}, partial(search, max_nodes=5000)
    assert list(play_out(start, budget)) == list(play_out(start, choose_space))
    assert check_search(budget, start=start).exhaustive
