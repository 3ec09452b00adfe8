import pickle
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from toolz import identity, pipe

import fnsearch
from docs.examples.three import THREE
from fnsearch import FnsearchError, monte_carlo, negamax, paranoid, play_out, score_spaces
from fnsearch.laws import check_game, check_search, random_games
from fnsearch.trees import alpha_beta, game_tree, max_n, minimax, to_depth
from tests import oracle
from tests.solving import plain

GAMES = st.integers(3, 5).flatmap(lambda players: plain.graphs(players=players))


@given(GAMES, st.none() | st.integers(1, 4))
def test_max_n_with_and_without_its_table_is_the_plain_one(game, depth):
    turn = game.turn(0)
    misled = replace(game, key=lambda board: 0, order=lambda board, moves: moves[::-1])
    assert negamax(0, game=misled, max_depth=depth) == plain.max_n(game, 0, depth)[turn]
    tree = pipe(game_tree(0, game=game), to_depth(depth) if depth else identity)
    assert max_n(tree).score == plain.max_n(game, 0, depth, last=False)[turn]
    if not plain.is_dice(game, 0):
        scores = {
            m: plain.max_n(game, game.play(0, m), depth and depth - 1)[turn] for m in game.moves(0)
        }
        best = tuple(move for move in scores if scores[move] == max(scores.values()))
        assert score_spaces(0, game=misled, max_depth=depth) == scores
        assert fnsearch.best_moves(0, game=misled, max_depth=depth) == best
        assert (
            fnsearch.choose_space(0, game=misled, max_depth=depth, stop=lambda n: False) == best[-1]
        )
    assert check_game(game).exhaustive


@given(random_games() | random_games(chance=True))
def test_for_two_players_max_n_is_minimax(game):
    assert max_n(game_tree(0, game=game)) == minimax(game_tree(0, game=game))


@given(GAMES)
def test_the_paranoid_score_is_a_floor(game):
    turn = game.turn(0)
    wary = paranoid(game, turn)
    assert negamax(0, game=wary) == oracle.value(wary, 0) <= negamax(0, game=game)


@given(GAMES)
def test_monte_carlo_backs_up_each_players_own_result(game):
    assume(not plain.is_dice(game, 0))
    result = monte_carlo(0, game=game, simulations=300)
    assume(sum(result.visits.values()) < 300)
    assert result.score == plain.max_n(game, 0)[game.turn(0)]


def test_monte_carlo_follows_the_movers_rewards_where_it_can_prove_nothing():
    game = fnsearch.Game(
        players=3,
        moves=lambda board: (0, 1, 2) if len(board) < 20 else (),
        play=lambda board, move: (*board, move),
        turn=lambda board: len(board) % 3,
        points=lambda board: tuple(int(board[seat] == seat) for seat in range(3)),
    )
    assert [monte_carlo((0,) * n, game=game, simulations=60).move for n in range(3)] == [0, 1, 2]


def test_one_strategy_or_one_each():
    def always(move):
        return lambda board: move

    assert [
        move for move, _ in play_out(THREE.start, always(0), always(1), always(0), game=THREE)
    ] == [0, 1]
    assert [move for move, _ in play_out(THREE.start, always(1), game=THREE)] == [1, 1]
    assert [move for move, _ in play_out((), [always(1), len, always(0)], game=THREE)] == [1, 0]
    with pytest.raises(FnsearchError, match="2 strategies for 3 players"):
        play_out(THREE.start, always(0), always(1), game=THREE)


def test_paranoid_games_can_go_to_workers():
    wary = pickle.loads(pickle.dumps(paranoid(THREE, 0)))
    assert (
        fnsearch.choose_space(THREE.start, game=THREE),
        fnsearch.choose_space(THREE.start, game=wary),
    ) == (0, 1)


@pytest.mark.parametrize(
    "f",
    [
        fnsearch.search,
        fnsearch.deepen,
        fnsearch.explain,
        fnsearch.solve,
        lambda board, game: fnsearch.play_match(len, len, game=game),
        lambda board, game: check_search(len, game=game),
        lambda board, game: alpha_beta(game_tree(board, game=game)),
        lambda board, game: minimax(game_tree(board, game=game)),
    ],
)
def test_whatever_needs_two_players_names_paranoid(f):
    with pytest.raises(FnsearchError, match="paranoid"):
        f(THREE.start, game=THREE)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"turn": lambda board: 3}, "`turn` returned 3.*0 to 2"),
        ({"turn": lambda board: -1}, "`turn` returned -1.*0 to 2"),
        ({"points": lambda board: (1, 2)}, "`points`.*tuple of 3"),
        ({"points": lambda board: 1}, "`points`.*tuple of 3"),
        ({"points": None, "winner": len}, "3 players and `winner`"),
        ({"players": 9}, "players is 9"),
        ({"play": lambda board, move: board}, "repeat the board.*max_depth"),
    ],
)
def test_faulty_rules(changes, words):
    with pytest.raises(FnsearchError, match=words):
        negamax(THREE.start, game=replace(THREE, **changes))
