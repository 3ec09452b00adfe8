"""A game's functions with their answers checked, so that a slip in the rules gets a clear error.

The functions themselves are called outside any `try`: their own exceptions pass through.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import is_dataclass
from itertools import islice
from typing import Any, NamedTuple

from fnsearch.errors import BadInputError, InRule, is_whole
from fnsearch.rules.game import NO_AVERAGE, Game
from fnsearch.rules.odds import PAIRS, Odds, odds_remedy, plain_odds
from fnsearch.rules.scores import Score, plain, plain_each
from fnsearch.text import quoted

MOST_MOVES = 2_000_000
SIZED = (tuple, list)
IMMUTABLE = (
    "boards must be immutable and hashable: use tuples, frozensets, frozen dataclasses "
    "or pyrsistent.freeze, all the way down"
)


class Rules(NamedTuple):
    """A game as the rest of the package uses it: with every answer checked."""

    moves: Callable[[Any], tuple[Any, ...]]
    play: Callable[[Any, Any], Any]
    turn: Callable[[Any], int]
    result: Callable[[Any], Any]  # `winner` or `points`: a score, or one for each player
    estimate: Callable[[Any], Any]
    key: Callable[[Any], Hashable] | None
    odds: Callable[[Any, tuple[Any, ...]], Odds] | None
    order: Callable[[Any, tuple[Any, ...]], tuple[Any, ...]] | None
    has_winner: bool

    def identity(self, board: Any) -> Hashable:
        """The board's key, or without one the board itself."""
        return self.key(board) if self.key else board


def fault(function: str, answer: object, board: object, remedy: str) -> BadInputError:
    """The error for a function of the game that gave a bad answer."""
    return BadInputError(
        f"`{function}` returned {quoted(answer)} for {quoted(board)}: {remedy}", InRule(function)
    )


def is_hashable(value: object) -> bool:
    """Whether `value` and everything in it can be hashed."""
    try:
        return isinstance(hash(value), int)
    except TypeError:
        return False


def is_immutable(board: object) -> bool:
    """Hashable, and not an ordinary object with fields that can be assigned to."""
    kind: Any = type(board)
    assignable = hasattr(board, "__dict__") and kind.__setattr__ is object.__setattr__
    claims_to_be_a_value = kind.__hash__ is not object.__hash__ and not is_dataclass(board)
    return is_hashable(board) and (claims_to_be_a_value or not assignable)


def refereed(game: Game[Any, Any]) -> Rules:
    """The rules of `game`, each of which checks its own answer."""

    list_moves, make_move, whose_turn = game.moves, game.play, game.turn

    # These three run at every node, so each lets the usual answer through before anything else.
    def moves(board: Any) -> tuple[Any, ...]:
        found = list_moves(board)
        if type(found) in SIZED and len(found) <= MOST_MOVES:  # type: ignore[arg-type]
            return tuple(found)
        return _listed("moves", found, board, "return a tuple of moves, empty if the game is over")

    def play(board: Any, move: Any) -> Any:
        child = make_move(board, move)
        try:
            if type(child) is type(board) and hash(child):
                return child
        except TypeError:
            raise fault("play", child, board, IMMUTABLE) from None
        if child is None:
            raise fault("play", child, board, "return the next board, and leave this one alone")
        if is_immutable(child):
            return child
        raise fault("play", child, board, IMMUTABLE)

    def turn(board: Any) -> int:
        colour = whose_turn(board)
        if type(colour) is int and (colour == 1 or colour == -1):
            return colour
        if colour is not True and colour in (1, -1):
            return 1 if colour == 1 else -1
        raise fault("turn", colour, board, "return 1 for the first player or -1 for the second")

    rules = Rules(
        moves=moves,
        play=play,
        turn=turn,
        result=lambda board: _result(game, board),
        estimate=lambda board: _estimate(game, board),
        key=None if game.key is None else (lambda board: _key(game, board)),
        odds=None if game.chance is None else (lambda board, legal: _odds(game, board, legal)),
        order=None if game.order is None else (lambda board, legal: _order(game, board, legal)),
        has_winner=game.winner is not None,
    )
    if game.players == 2:
        return rules
    return rules._replace(
        turn=lambda board: seat_of(game, board),
        result=lambda board: points_of(game, "points", board),
        estimate=lambda board: points_of(game, "estimate", board),
    )


def seat_of(game: Game[Any, Any], board: Any) -> int:
    """Whose turn it is, among three or more."""
    seat = game.turn(board)
    if is_whole(seat) and 0 <= seat < game.players:
        return int(seat)
    remedy = f"with {game.players} players, return a number from 0 to {game.players - 1}"
    raise fault("turn", seat, board, remedy)


def points_of(game: Game[Any, Any], rule: str, board: Any) -> tuple[Score, ...]:
    """The `points` or the `estimate` of each of three or more players."""
    found = getattr(game, rule)(board) if getattr(game, rule) else (0,) * game.players
    if scores := plain_each(found, game.players):
        return scores
    remedy = f"return a tuple of {game.players} finite numbers, one for each player"
    raise fault(rule, found, board, remedy)


def children_of(rules: Rules, board: Any) -> tuple[Any, ...]:
    """The board after each move."""
    play = rules.play
    return tuple([play(board, move) for move in rules.moves(board)])


def _listed(function: str, found: object, board: Any, remedy: str) -> tuple[Any, ...]:
    """What a function listed, read no further than the limit, since it may have no end."""
    if not isinstance(found, Iterable):
        raise fault(function, found, board, remedy)
    items = tuple(islice(found, MOST_MOVES + 1))
    if len(items) <= MOST_MOVES:
        return items
    raise BadInputError(
        f"`{function}` listed more than {MOST_MOVES:,} moves for {quoted(board)}: "
        "check that the list ends, or offer fewer",
        InRule(function),
    )


def same_moves(some: tuple[Any, ...], others: tuple[Any, ...]) -> bool:
    """Whether the two hold the same moves, in any order."""
    if len(some) != len(others):
        return False
    try:
        return frozenset(some) == frozenset(others)
    except TypeError:  # moves need not be hashable
        return all(move in others for move in some) and all(move in some for move in others)


def _order(game: Any, board: Any, moves: tuple[Any, ...]) -> tuple[Any, ...]:
    remedy = "return the moves that it was given, each once and in any order, as `sorted` does"
    ranked = _listed("order", game.order(board, moves), board, remedy)
    if same_moves(ranked, moves):
        return ranked
    raise fault("order", ranked, board, f"{remedy}; here, {quoted(moves)}")


def _result(game: Any, board: Any) -> Score:
    if game.winner is None:
        points = game.points(board)
        if (score := plain(points)) is not None:
            return score
        raise fault("points", points, board, "return a finite number, for the first player")
    winner = game.winner(board)
    if not isinstance(winner, bool) and winner in (1, -1, 0):
        return int(winner)
    remedy = "return 1 if the first player won, -1 if the second did, or 0 for a draw"
    raise fault("winner", winner, board, remedy)


def _estimate(game: Any, board: Any) -> Score:
    guess = 0 if game.estimate is None else game.estimate(board)
    score = plain(guess)
    if score is not None and (game.winner is None or -1 < score < 1):
        return score
    if game.winner is None:
        raise fault("estimate", guess, board, "return a finite number, on the scale of `points`")
    remedy = (
        "return a number strictly between -1 and 1, so that no guess outranks a win "
        "(fnsearch.squash maps any number there)"
    )
    raise fault("estimate", guess, board, remedy)


def _key(game: Any, board: Any) -> Hashable:
    key: Hashable = game.key(board)
    if is_hashable(key):
        return key
    raise fault("key", key, board, "return something immutable and hashable, such as a tuple")


def _odds(game: Any, board: Any, moves: tuple[Any, ...]) -> Odds:
    odds = _listed("chance", game.chance(board), board, PAIRS)
    if not odds:
        return ()
    if game.winner is not None:
        raise BadInputError(NO_AVERAGE)
    if remedy := odds_remedy(odds):
        raise fault("chance", odds, board, remedy)
    rolls = tuple([roll for roll, _ in odds])
    if not same_moves(rolls, moves):
        raise fault("chance", odds, board, f"list the same moves as `moves`, {quoted(moves)}")
    return plain_odds(odds)


def odds_of(rules: Rules, board: Any, moves: tuple[Any, ...]) -> Odds:
    """The rolls and their probabilities where the dice move, and otherwise nothing."""
    return rules.odds(board, moves) if rules.odds and moves else ()
