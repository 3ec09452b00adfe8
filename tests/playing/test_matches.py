from fractions import Fraction
from functools import partial

import pytest

from docs.examples.mu_torere import MU_TORERE
from fnsearch import (
    FnsearchError,
    Game,
    MatchResult,
    choose_space,
    depth_strategy,
    play_match,
    play_out,
    random_strategy,
)
from fnsearch.games import CONNECT_FOUR, SHUT_THE_BOX, TIC_TAC_TOE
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
    result = play_match(lambda b: 1, lambda b: 1, game=ring(3), games=2)
    assert (result.draws, result.stopped, result.mean_points) == (2, 2, None)
    assert "2 games stopped unfinished" in str(result)


def test_a_long_game_is_played_to_its_end():
    game = Game(
        moves=lambda board: () if board[1] or board[0] == 1100 else ("go", "stop"),
        play=lambda board, move: (board[0] + (move == "go"), move == "stop"),
        turn=lambda board: 1,
        points=lambda board: board[0],
        start=(0, False),
    )
    players = lambda board: "go", lambda board: "go" if board[0] < 10 else "stop"
    match = partial(play_match, *players, game=game, games=2, opening_plies=0)
    assert (match().wins, match().stopped, match().mean_points) == (2, 0, 1090)
    assert (match(max_moves=500).draws, match(max_moves=500).stopped) == (2, 2)


def test_the_result_holds_its_games_but_is_compared_by_its_counts():
    result = play_match(choose_space, random_strategy(), games=20, opening_plies=1)
    assert result == MatchResult(result.wins, result.draws, result.losses, result.p_value)
    for game in result.games:
        end = TIC_TAC_TOE.prepare({"size": 3, "board": game.moves})
        assert not TIC_TAC_TOE.moves(end)
        assert game.outcome == game.points == game.side * TIC_TAC_TOE.winner(end)
    assert result.mean_points == Fraction(result.wins - result.losses, 20)
    assert result.distinct == len({game.moves for game in result.games}) < 20


def test_a_random_player_keeps_its_first_move_on_a_board_and_does_not_circle():
    player = random_strategy(game=MU_TORERE)
    result = play_match(player, player, game=MU_TORERE, games=100)
    assert result.draws == 0
    board, seen = MU_TORERE.start, set()
    for move, after in play_out(board, player, game=MU_TORERE):
        assert board in seen or move == player(board)
        seen.add(board)
        board = after


@pytest.mark.parametrize(("games", "words"), [(0, "2 or more"), (3, "even number")])
def test_games_come_in_pairs(games, words):
    with pytest.raises(FnsearchError, match=words):
        play_match(choose_space, choose_space, games=games)
