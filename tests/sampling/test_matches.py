from functools import partial

import pytest

from fnsearch import FnsearchError, choose_space, depth_strategy, play_match, random_strategy
from fnsearch.games import CONNECT_FOUR, SHUT_THE_BOX
from tests.example_games import ring, sticks


def test_a_strategy_against_itself_comes_out_level():
    player = depth_strategy(1, game=CONNECT_FOUR)
    result = play_match(player, player, game=CONNECT_FOUR, games=20)
    assert result.wins == result.losses > 0
    assert result.p_value == 1


def test_the_better_strategy_shows_whichever_is_named_first():
    ahead = play_match(choose_space, random_strategy(), games=40)
    behind = play_match(random_strategy(), choose_space, games=40)
    assert (ahead.wins, ahead.losses, ahead.p_value) == (behind.losses, behind.wins, behind.p_value)
    assert ahead.wins + ahead.draws + ahead.losses == 40
    assert ahead.p_value < 0.01
    assert ahead != play_match(choose_space, random_strategy(), games=40, seed=1)


def test_the_same_game_played_again_is_no_more_evidence():
    game = sticks(10)
    result = play_match(partial(choose_space, game=game), lambda b: 1, game=game, opening_plies=0)
    assert str(result) == "100 wins, 0 draws, 0 losses (p = 1.000)"


def test_in_a_game_for_one_they_are_compared_on_the_same_dice():
    def picking(place):
        return lambda board: SHUT_THE_BOX.moves(board)[place]

    def run(first, second):
        return play_match(
            picking(first), picking(second), game=SHUT_THE_BOX, games=600, opening_plies=0
        )

    assert run(0, 0).draws == 600
    assert run(-1, 0).wins > 2 * run(-1, 0).losses


def test_a_game_without_end_is_a_draw():
    assert play_match(lambda b: 1, lambda b: 1, game=ring(3), games=2).draws == 2


@pytest.mark.parametrize(("games", "words"), [(0, "2 or more"), (3, "even number")])
def test_games_come_in_pairs(games, words):
    with pytest.raises(FnsearchError, match=words):
        play_match(choose_space, choose_space, games=games)
