"""Numbers from other libraries become plain as they come in."""

from dataclasses import replace
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

import pytest

from fnsearch import (
    FnsearchError,
    choose_space,
    describe,
    explain,
    monte_carlo,
    negamax,
    play_match,
    random_below,
    random_strategy,
    score_spaces,
    search,
    squash,
)
from fnsearch.games import CONNECT_FOUR, KALAH, NIM, REVERSI, SHUT_THE_BOX, TREE, node
from fnsearch.laws import check_game, check_search
from fnsearch.trees import Chance, Leaf, alpha_beta, game_tree, map_scores, to_depth
from tests.example_games import COIN, DIE, sticks


@pytest.fixture
def np():
    return pytest.importorskip("numpy")


def scored_by(game, kind):
    return replace(game, points=lambda board: kind(game.points(board)))


@pytest.mark.parametrize("name", ["float16", "float32", "float64", "longdouble", "int8", "int64"])
def test_a_numpy_score_is_compared_exactly(name, np):
    kind, nested = getattr(np, name), [[3, 5], [3, -9]]
    for tree, game in ((np.array(nested, kind), TREE), (nested, scored_by(TREE, kind))):
        result = search(tree, game=game)
        assert (result.move, result.score) == (0, 3)
        assert type(result.score) is (int if "int" in name else float)


def test_an_unsigned_score_is_negated_properly(np):
    tree = [[np.uint8(0), np.uint8(2)]]
    staged = map_scores(np.uint8)(game_tree([[0, 2]], game=TREE))
    assert negamax(tree, game=TREE) == alpha_beta(staged).score == explain(staged).score == 0
    assert negamax(node(None, node(np.uint8(2), 0)), game=TREE, max_depth=1) == 2


def test_a_float32_estimate_picks_the_same_move(np):
    def guess(board):
        return (board[0] % 5 - 2) / 4

    plain, foreign = (
        replace(sticks(20), estimate=f) for f in (guess, lambda b: np.float32(guess(b)))
    )
    for depth in range(1, 6):
        assert search((20, 1), game=foreign, max_depth=depth) == search(
            (20, 1), game=plain, max_depth=depth
        )


def test_float32_odds_may_be_off_by_their_own_rounding(np):
    game = replace(DIE, chance=lambda b: [(roll, np.float32(1 / 6)) for roll, _ in DIE.chance(b)])
    score = negamax(DIE.start, game=game)
    assert (type(score), score) == (float, pytest.approx(3.5))
    with pytest.raises(FnsearchError, match="sum to 1"):
        alpha_beta(Chance("", ((0, np.float32(0.999)),), lambda roll: Leaf("", 0)))


def test_sizes_moves_depths_and_seeds(np):
    n = np.int64
    assert (
        choose_space({"size": n(3), "board": [n(4)]}, max_depth=np.uint8(9), give_up_after=n(999))
        == 8
    )
    assert choose_space({"size": 3, "board": np.array([4])}) == 8
    assert (squash(np.float32(3)), squash(np.uint8(3)), describe(np.int16(-500))) == (
        0.75,
        0.75,
        "loses in 2 plies",
    )
    assert random_below(np.uint8(6), n(0)) == random_below(6, 0)
    assert to_depth(n(0))(game_tree([1], game=TREE)).estimated
    for game, board in (
        (CONNECT_FOUR, lambda n: {"width": n(4), "height": n(4), "board": [n(1)]}),
        (NIM, lambda n: {"heaps": [n(2)], "turn": n(-1)}),
        (KALAH, lambda n: {"pits": n(3), "seeds": n(2), "board": [n(0)]}),
        (REVERSI, lambda n: {"size": n(4), "board": [n(1)]}),
        (SHUT_THE_BOX, lambda n: {"open": [n(3)], "roll": n(3)}),
    ):
        assert repr(game.prepare(board(n))) == repr(game.prepare(board(int)))
    with pytest.raises(FnsearchError, match="is not a space"):
        choose_space({"size": 3, "board": [np.True_]})


def test_the_moves_of_a_users_own_game_are_left_alone():
    take, game = IntEnum("Take", "ONE TWO THREE"), sticks(6)
    named = replace(game, moves=lambda board: tuple(map(take, game.moves(board))))
    assert choose_space((6, 1), game=named) is take.TWO


def test_decimal_points_work_everywhere():
    coin, kalah = scored_by(COIN, Decimal), scored_by(KALAH, Decimal)
    assert repr(negamax([[1, 2]], game=scored_by(TREE, Decimal))) == "Decimal('1')"
    assert score_spaces(COIN.start, game=coin) == {0: 1, 1: 2}
    assert monte_carlo(COIN.start, game=coin).score == explain(COIN.start, game=coin).score == 2
    assert explain(COIN.start, game=coin).to_html()
    assert monte_carlo(KALAH.start, game=kalah, simulations=30) == monte_carlo(
        KALAH.start, game=KALAH, simulations=30
    )
    small = KALAH.prepare({"pits": 2, "seeds": 2})
    assert monte_carlo(small, game=kalah) == monte_carlo(small, game=KALAH)
    player = random_strategy(game=kalah)
    assert play_match(player, player, game=kalah, games=2).mean_points == 0


def test_huge_points_get_an_answer_or_a_refusal():
    huge = scored_by(DIE, lambda points: points * 10**400)
    rounded = replace(huge, chance=lambda b: [(roll, 1 / 6) for roll, _ in DIE.chance(b)])
    assert negamax(DIE.start, game=huge) == Fraction(7, 2) * 10**400
    assert choose_space(DIE.start, game=rounded) == 1
    assert check_search(lambda board: 1, game=huge).exhaustive and check_game(huge).exhaustive
    with pytest.raises(FnsearchError, match="scale the points"):
        monte_carlo(DIE.start, game=huge)
