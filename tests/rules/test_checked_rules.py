"""Faulty rules and arguments get an error that names the function, the board and the remedy."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf, nan

import pytest

from fnsearch import FnsearchError, Game, choose_space, deepen, negamax, score_spaces, search
from tests.example_games import sticks

GAME = sticks(4)


class Plain:
    def __init__(self):
        self.sticks = 1


@dataclass(unsafe_hash=True)
class Thawed:
    sticks: int = 1


def dice(*odds):
    return {"winner": None, "points": lambda b: 1, "chance": lambda b: odds if b[0] == 3 else ()}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"play": lambda b, m: [0, 1]}, ["`play`", "[0, 1]", "(4, 1)", "immutable", "tuples"]),
        ({"play": lambda b, m: ([], 1), "key": lambda b: 0}, ["`play`", "immutable"]),
        ({"play": lambda b, m: Plain()}, ["`play`", "immutable"]),
        ({"play": lambda b, m: Thawed()}, ["`play`", "immutable"]),
        ({"play": lambda b, m: None}, ["`play`", "None", "next board"]),
        ({"moves": lambda b: None}, ["`moves`", "None", "(4, 1)"]),
        ({"moves": lambda b: ()}, ["(4, 1)", "check the game's `moves`"]),
        ({"turn": lambda b: 0}, ["`turn`", "(4, 1)", "-1 for the second"]),
        ({"turn": lambda b: True}, ["`turn`", "True"]),
        ({"winner": lambda b: "X"}, ["`winner`", "'X'", "(0, ", "0 for a draw"]),
        ({"winner": lambda b: False}, ["`winner`", "False"]),
        ({"winner": None, "points": lambda b: nan}, ["`points`", "nan", "finite"]),
        ({"winner": None, "points": lambda b: inf}, ["`points`", "inf", "finite"]),
        ({"winner": None, "points": lambda b: None}, ["`points`", "None"]),
        *(
            ({"estimate": lambda b, x=x: x}, ["`estimate`", f"returned {x} for (", "squash"])
            for x in (37, 1, -1, nan, inf)
        ),
        ({"key": list}, ["`key`", "hashable"]),
        ({"order": lambda b, moves: moves[1:]}, ["`order`", "(2, 3)", "each once", "(1, 2, 3)"]),
        ({"order": lambda b, moves: (*moves[1:], 9)}, ["`order`", "9", "each once"]),
        ({"order": lambda b, moves: moves[:1] * len(moves)}, ["`order`", "each once"]),
        ({"order": lambda b, moves: None}, ["`order`", "None", "sorted"]),
        ({"prepare": list}, ["`prepare`", "immutable"]),
        ({"points": len}, ["both", "exactly one"]),
        ({"winner": None}, ["neither", "exactly one"]),
        ({"turn": 1}, ["`turn`", "function"]),
        ({"chance": len}, ["`chance`", "`points` instead"]),
        (dice((1, 0.5), (2, 0.6), (3, -0.1)), ["`chance`", "(3, -1)", "negative"]),
        (dice(*((n, Fraction(1, 4)) for n in (1, 2, 3))), ["sum to 1", "3/4"]),
        (dice((1, 0.5), (7, 0.5)), ["same moves"]),
        (dice(1, 2, 3), ["pairs"]),
    ],
)
def test_faulty_rules(changes, words):
    with pytest.raises(FnsearchError) as caught:
        choose_space((4, 1), game=replace(GAME, **changes), max_depth=2)
    assert isinstance(caught.value, ValueError)
    assert [word for word in words if word not in str(caught.value)] == []


def test_a_mutable_board_is_refused_at_the_door():
    with pytest.raises(FnsearchError, match=r"\[4, 1\].*immutable"):
        negamax([4, 1], game=GAME)


def test_moves_must_be_hashable_only_to_be_the_keys_of_a_map():
    game = replace(GAME, moves=lambda b: [[n] for n in GAME.moves(b)], play=lambda b, m: (0, -1))
    assert choose_space((2, 1), game=game) == [2]
    with pytest.raises(FnsearchError, match="hashable"):
        score_spaces((2, 1), game=game)


@pytest.mark.parametrize("error", [KeyError, StopIteration, TypeError, RecursionError])
@pytest.mark.parametrize("rule", ["moves", "play", "turn", "winner", "key"])
@pytest.mark.parametrize("f", [choose_space, score_spaces, search])
def test_an_exception_from_the_rules_passes_through(f, rule, error):
    mine = error("mine")

    def failing(board, *move):
        if board[0] < 3:
            raise mine
        return getattr(GAME, rule, None)(board, *move) if rule != "key" else board

    with pytest.raises(error) as caught:
        f((4, 1), game=replace(GAME, **{rule: failing}))
    assert caught.value is mine


def test_endless_recursion_in_the_rules_is_not_blamed_on_the_search():
    def endless(board):
        return endless(board)

    with pytest.raises(RecursionError):
        negamax((4, 1), game=replace(GAME, winner=endless))


@pytest.mark.parametrize("bad", [0, -1, 1001, 2.0, True, "3", 10**5000], ids=lambda bad: "")
@pytest.mark.parametrize("f", [choose_space, score_spaces, negamax, search, deepen])
def test_a_bad_depth(f, bad):
    with pytest.raises(ValueError, match=r"max_depth is .*from 1 to 1,000"):
        f((4, 1), game=GAME, max_depth=bad)


@pytest.mark.parametrize("name", ["give_up_after", "max_nodes", "game"])
def test_other_bad_arguments(name):
    with pytest.raises(FnsearchError, match=f"{name} is 0: give"):
        search((4, 1), **{"game": GAME, name: 0})


def test_a_game_is_frozen_and_takes_only_keywords():
    with pytest.raises(AttributeError):
        GAME.moves = len
    with pytest.raises(TypeError):
        Game(len, len, len, len)
