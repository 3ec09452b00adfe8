from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings

from fnsearch import Game, games
from fnsearch.laws import boards, check_game, random_games
from tests.example_games import DIE, in_a_row, ring, sticks
from tests.recorded import THOROUGH

STICKS = sticks(5)
CALLS = count()


class Pile:
    def __init__(self, size):
        self.size = size

    def __hash__(self):
        return self.size

    def __eq__(self, other):
        return self.size == other.size

    def take(self, number):
        self.size -= number
        return self


def piles(play):
    return Game(
        moves=lambda b: (1,) * (b.size > 0), play=play, turn=lambda b: 1, points=lambda b: 0
    )


def walk(length):
    """The points depend on the first move, which the key forgets."""
    return Game(
        moves=lambda board: (0, 1, 2) if len(board) < length else (),
        play=lambda board, move: (*board, move),
        turn=lambda board: 1,
        points=lambda board: board[0],
        key=lambda board: board[1:] + board[:1] * (len(board) < 2),
        start=(),
    )


FAULTY = {
    "play returns a list": (replace(STICKS, play=lambda b, m: [b[0] - m, 1]), "immutable"),
    "play changes its board": (replace(piles(Pile.take), start=Pile(2)), "it changed that board"),
    "play is not repeatable": (
        replace(STICKS, play=lambda b, m: (0, next(CALLS))),
        "`play`.*again",
    ),
    "moves is not repeatable": (replace(STICKS, moves=lambda b: (next(CALLS),)), "`moves`.*again"),
    "moves is a set": (replace(STICKS, moves=lambda b: set(STICKS.moves(b))), "fixed order"),
    "moves never ends": (replace(STICKS, moves=lambda b: count()), "more than 2,000,000 moves"),
    "order never ends": (replace(STICKS, order=lambda b, m: count()), "`order` listed more than"),
    "a move twice": (replace(STICKS, moves=lambda b: STICKS.moves(b) * 2), "each move once"),
    "over at the start": (replace(STICKS, moves=lambda b: ()), "check `moves`"),
    "a crash": (replace(STICKS, turn=lambda b: b[1] * b[0] // b[0]), r"ZeroDiv.*for \(0, "),
    "turn out of range": (replace(STICKS, turn=lambda b: b[0] and b[1]), "`turn` returned 0"),
    "winner is a marker": (replace(STICKS, winner=lambda b: "X"), "`winner` returned 'X'"),
    "one quick win is misreported": (
        replace(games.TIC_TAC_TOE, winner=lambda b: 2 * (len(b["board"]) == 5)),
        "`winner` returned 2",
    ),
    "points are infinite": (replace(DIE, points=lambda b: float("inf")), "finite"),
    "a guess outranks a win": (replace(STICKS, estimate=lambda b: 37), "37.*squash"),
    "a key for both players": (replace(STICKS, key=lambda b: b[0]), "different player's turn"),
    "a key that says too little": (replace(STICKS, key=lambda b: (b[0] > 0, b[1])), "they score"),
    "a key without the history": (walk(3), "they score"),
    "the same in a large game": (walk(25), "they score"),
    "a lopsided estimate": (
        replace(games.TIC_TAC_TOE, estimate=lambda b: 0.5 * (0 in b["board"])),
        "at depth 0",
    ),
    "odds that do not add up": (replace(DIE, chance=lambda b: DIE.chance(b)[1:]), "sum to 1"),
    "prepare forgets the turn": (replace(STICKS, prepare=lambda b: (b[0], 1)), "`prepare`"),
    "show prints": (replace(STICKS, show=lambda b: None), "return the text"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_faulty_rules_are_caught(name):
    game, words = FAULTY[name]
    with pytest.raises(AssertionError, match=words) as caught:
        check_game(game)
    assert caught.type is AssertionError


@pytest.mark.parametrize("name", [name for name in games.__all__ if name.isupper()])
@pytest.mark.slow
def test_every_built_in_game_passes(name):
    report = check_game(getattr(games, name))
    assert report.checked >= 7
    assert not report.repeats


def test_a_small_game_is_checked_whole():
    assert str(check_game(in_a_row(3, 3, 3))) == "passed on all 5,478 boards"
    assert check_game(piles(lambda pile, number: Pile(pile.size - number)), Pile(3)).checked == 4


@pytest.mark.parametrize("size", [3, 100_000])
def test_repeating_is_reported_and_is_no_fault(size):
    assert "the game repeats" in str(check_game(ring(size)))


@settings(max_examples=40 if THOROUGH else 10)
@given(random_games() | random_games(chance=True) | random_games(repeating=True))
def test_random_games_keep_the_laws(game):
    assert check_game(game).exhaustive


@given(boards(games.SHUT_THE_BOX, unfinished=True))
def test_an_unfinished_board_is_one_with_a_choice(board):
    assert games.SHUT_THE_BOX.moves(board)
    assert not games.SHUT_THE_BOX.chance(board)


def test_the_report_gives_the_lengths_and_outcomes_and_warns_of_likely_slips():
    report = check_game(sticks(3))
    assert (report.lengths, report.outcomes, report.warnings) == ((1, 3), (-1, 1), ())
    endless = check_game(ring(3))
    assert (endless.lengths, endless.outcomes) == (None, ())
    assert "no game was seen to end" in str(endless)
    assert "the turn never changes" in str(check_game(replace(STICKS, turn=lambda board: 1)))
