"""Scores and endings in words."""

from collections.abc import Callable
from fractions import Fraction
from math import inf
from numbers import Rational
from typing import Any

from fnsearch.errors import BadInputError
from fnsearch.rules.game import Game, a_game
from fnsearch.rules.referee import Rules
from fnsearch.rules.scores import TOP_SCORE, Score, as_float, plain
from fnsearch.rules.typevars import B, M
from fnsearch.rules.viewing import is_for_one, move_words, player
from fnsearch.text import label, quoted


def describe(score: Score, *, game: Game[Any, Any] | None = None, proved: bool = True) -> str:
    """A score in words. Without a `game`, it is taken to be from one with a `winner`.

    >>> describe(Fraction(-500, 3)), describe(1000), describe(0), describe(0.25)
    ('loses in 6 plies', 'wins in 1 ply', 'draws', 'scores +0.25')

    Points are never a win, and a 0 that is not `proved` is no draw.

    >>> from fnsearch.games import KALAH
    >>> describe(10, game=KALAH), describe(0, proved=False)
    ('scores +10', 'scores 0 by estimate')
    """
    number = plain(score)
    if number is None:
        raise BadInputError(f"{quoted(score)} is not a score: give a finite number")
    has_winner = game is None or a_game(game).winner is not None
    if has_winner and proved and number == 0:
        return "draws"
    could_be_forced = not -1 < number < 1 or (proved and isinstance(number, Rational))
    plies = TOP_SCORE / abs(Fraction(number)) if has_winner and could_be_forced else None
    if plies and plies.denominator == 1:
        return f"{'wins' if number > 0 else 'loses'} in {plies} {'ply' if plies == 1 else 'plies'}"
    return f"scores {'+' if number > 0 else ''}{number}{'' if proved else ' by estimate'}"


def score_words(game: Game[Any, Any], score: Score, proved: bool) -> str:
    """`describe`, for reading and not for keeping: a float or a fraction is rounded."""
    is_rounded = isinstance(score, float) or (isinstance(score, Fraction) and score.denominator > 1)
    words = describe(score, game=game, proved=proved)
    if not is_rounded or not words.startswith("scores"):
        return words
    return words.replace(str(score), f"{as_float(score):.4g}")


def number(score: Score, digits: int = 6) -> str:
    """A score, short enough for a picture."""
    if score in (inf, -inf):
        return "∞" if score > 0 else "-∞"
    return f"{score:.{digits}g}" if isinstance(score, float) else str(score)


def move_told(rules: Rules[B, M], board: B, move: M, name: Callable[[M], str] = label) -> str:
    """What a player or the dice did. Words that say no more than the move's `name` are not told."""
    words, is_a_roll = move_words(rules, board, move), rules.rolls(board, rules.moves(board))
    who, does = ("The dice", "roll") if is_a_roll else (player(rules, rules.turn(board)), "plays")
    if words in (name(move), f"{does} {name(move)}"):
        return f"{who} {does} {name(move)}."
    return f"{who}: {words}."


def ending(rules: Rules[B, M], board: B) -> str:
    """How a finished game went."""
    result = rules.result(board)
    if rules.players > 2:
        each = (f"{player(rules, turn)} scores {number(x)}" for turn, x in enumerate(result))
        is_won = result.count(max(result)) == 1
        winner = f" {player(rules, result.index(max(result)))} wins." if is_won else ""
        return f"Game over: {', '.join(each)}.{winner}"
    if is_for_one(rules) and rules.has_winner:
        return f"Game over: {player(rules, 1)} {('draws', 'wins', 'loses')[result]}."
    if is_for_one(rules):
        return f"Game over: {player(rules, 1)} scores {number(result)}."
    # Nothing says that the points of a game with no names are for two, or that 0 is level.
    if not rules.has_winner and rules.view.players is None:
        return f"Game over: the final score is {number(result)}, counted for {player(rules, 1)}."
    if not result:
        return "Game over: a draw."
    margin = "" if rules.has_winner else f" by {number(abs(result))}"
    return f"Game over: {player(rules, 1 if result > 0 else -1)} wins{margin}."
