from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given

from fnsearch import FnsearchError, Game, monte_carlo
from fnsearch.games import CONNECT_FOUR, KALAH, REVERSI, SHUT_THE_BOX
from fnsearch.laws import random_games
from tests import oracle
from tests.example_games import COIN, DIE, ring, sticks
from tests.recorded import positions


@pytest.mark.parametrize("seed", range(5))
def test_a_draw_is_not_rewarded_like_a_loss_and_signs_are_right(seed):
    assert monte_carlo({"size": 3, "board": [4, 3, 5, 8, 7]}, seed=seed).move == 1
    assert monte_carlo((14, 1), game=sticks(14), seed=seed).move == 2


def test_one_simulation_gives_a_legal_move():
    result = monte_carlo({"size": 3, "board": [0, 3, 1, 4]}, simulations=1, trees=3)
    assert result.move in (2, 5, 6, 7, 8)
    assert set(result.visits) == {2, 5, 6, 7, 8}


@pytest.mark.parametrize("bad", [{"simulations": 0}, {"trees": 0}, {"seed": "1"}, {"mapper": 1}])
def test_bad_arguments(bad):
    with pytest.raises(FnsearchError, match=f"{next(iter(bad))} is .*: give"):
        monte_carlo({"size": 3, "board": []}, **bad)


def test_it_keeps_the_outcome_on_3x3():
    for board, _, scores in positions("post-3x3")[::40]:
        chosen, best = scores[monte_carlo(board).move], max(scores.values())
        assert (chosen > 0, chosen < 0) == (best > 0, best < 0), board


@given(random_games() | random_games(chance=True))
def test_a_proved_root_stops_the_search_and_is_right(game):
    result, scores = monte_carlo(0, game=game, simulations=300), oracle.scores(game, 0)
    worth = {m: (s > 0) - (s < 0) if game.winner else s for m, s in scores.items()}
    assume(sum(result.visits.values()) < 300)  # Hypothesis fails the test if none ever is
    assert result.score == worth[result.move] == max(worth.values())


def test_simulations_go_to_the_better_move_but_the_other_is_not_given_up():
    # Both moves lead to 30 coin tosses, too many to prove, but the first is worth 4 more.
    game = Game(
        moves=lambda board: (0, 1) if len(board) < 31 else (),
        play=lambda board, move: (*board, move),
        turn=lambda board: 1,
        points=lambda board: sum(board[1:]) - 4 * board[0],
        chance=lambda board: ((0, 0.5), (1, 0.5)) if board else (),
    )
    visits = monte_carlo((), game=game, simulations=400).visits
    assert 15 < visits[1] < 100


def test_dice_are_averaged_exactly_once_proved():
    result = monte_carlo(DIE.start, game=DIE)
    assert (result.move, result.score) == (1, Fraction(7, 2))
    assert sum(result.visits.values()) < 100
    assert monte_carlo(COIN.start, game=COIN).score == 2
    board = {"open": [1, 2, 3, 4, 8], "roll": 8}
    assert monte_carlo(board, game=SHUT_THE_BOX, simulations=2000).move == (8,)


def test_the_scale_of_the_points_changes_nothing():
    scaled = replace(KALAH, points=lambda board: KALAH.points(board) * 1024)
    plain, large = (monte_carlo(KALAH.start, game=g, simulations=150) for g in (KALAH, scaled))
    assert (plain.visits, plain.score * 1024) == (large.visits, large.score)


def test_a_pass_a_game_without_end_and_a_tree_deeper_than_the_stack():
    assert monte_carlo({"size": 4, "board": [1, 2, 11, 0]}, game=REVERSI).move == "pass"
    assert (
        monte_carlo((0, 1), game=replace(ring(5), estimate=lambda b: 0.5), simulations=4).score
        == 0.5
    )
    assert monte_carlo((401, 1), game=sticks(401, most=1), simulations=500).score == 1


def test_the_seed_decides_and_the_trees_share_the_simulations():
    def run(seed):
        return monte_carlo(
            CONNECT_FOUR.start, game=CONNECT_FOUR, simulations=200, seed=seed, trees=3
        )

    assert run(1) == run(1) != run(2)
    assert sum(run(1).visits.values()) == 200
