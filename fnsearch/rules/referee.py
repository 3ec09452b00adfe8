"""A game's functions with their answers checked, so that a slip in the rules gets a clear error.

The functions themselves are called outside any `try`: their own exceptions pass through.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import is_dataclass
from itertools import islice
from numbers import Rational
from typing import Any, NamedTuple, TypeVar

from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import reduce
from fnsearch.rules.game import Game
from fnsearch.rules.scores import Score, add_share, plain
from fnsearch.rules.variants import prepare_of
from fnsearch.text import quoted

T = TypeVar("T")
Odds = tuple[tuple[Any, Score], ...]

FEW_MOVES = 100
MOST_MOVES = 2_000_000
SIZED = (tuple, list)
FLOAT_TOLERANCE = 1e-9
PAIRS = "give (move, probability) pairs, or () where a player is to move"
IMMUTABLE = (
    "boards must be immutable and hashable: use tuples, frozensets, frozen dataclasses "
    "or pyrsistent.freeze, all the way down"
)


class Rules(NamedTuple):
    """A game as the rest of the package uses it: with every answer checked."""

    moves: Callable[[Any], tuple[Any, ...]]
    play: Callable[[Any, Any], Any]
    turn: Callable[[Any], int]
    result: Callable[[Any], Score]  # `winner` or `points`
    estimate: Callable[[Any], Score]
    key: Callable[[Any], Hashable] | None
    odds: Callable[[Any, tuple[Any, ...]], Odds] | None
    order: Callable[[Any, tuple[Any, ...]], tuple[Any, ...]] | None
    has_winner: bool

    def identity(self, board: Any) -> Hashable:
        """The board's key, or without one the board itself."""
        return self.key(board) if self.key else board


def fault(function: str, answer: object, board: object, remedy: str) -> BadInputError:
    """The error for a function of the game that gave a bad answer."""
    return BadInputError(f"`{function}` returned {quoted(answer)} for {quoted(board)}: {remedy}")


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


def a_game(game: object) -> Game[Any, Any]:
    """`game`, if it is one."""
    if isinstance(game, Game):
        return game
    raise BadInputError(f"game is {quoted(game)}: give a Game, such as one from fnsearch.games")


def prepared(game: Game[Any, Any], board: object) -> Any:
    """`board` as it is let in at the door."""
    prepare = prepare_of(a_game(game))
    ready = board if prepare is None else prepare(board)
    if is_immutable(ready):
        return ready
    if prepare is None:
        raise BadInputError(f"the board {quoted(board)} can be changed, but {IMMUTABLE}")
    raise fault("prepare", ready, board, IMMUTABLE)


def starting_board(game: Game[Any, Any], board: object) -> object:
    """`board`, or without one the game's `start`."""
    if board is None and a_game(game).start is None:
        raise BadInputError("the game has no `start`: give it one, or give a board to start from")
    return game.start if board is None else board


def opening(game: Game[Any, Any], board: object) -> Any:
    """That board, prepared."""
    return prepared(game, starting_board(game, board))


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

    return Rules(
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


def _listed(function: str, found: object, board: Any, remedy: str) -> tuple[Any, ...]:
    """What a function listed, read no further than the limit, since it may have no end."""
    if not isinstance(found, Iterable):
        raise fault(function, found, board, remedy)
    items = tuple(islice(found, MOST_MOVES + 1))
    if len(items) <= MOST_MOVES:
        return items
    raise BadInputError(
        f"`{function}` listed more than {MOST_MOVES:,} moves for {quoted(board)}: "
        "check that the list ends, or offer fewer"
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
    if remedy := odds_remedy(odds):
        raise fault("chance", odds, board, remedy)
    rolls = tuple([roll for roll, _ in odds])
    if not same_moves(rolls, moves):
        raise fault("chance", odds, board, f"list the same moves as `moves`, {quoted(moves)}")
    return plain_odds(odds)


def odds_remedy(odds: object) -> str:
    """What to do about `odds`, if they are not the odds of a roll."""
    if not isinstance(odds, tuple | list) or not all(
        isinstance(pair, tuple | list) and len(pair) == 2 for pair in odds
    ):
        return PAIRS
    probabilities = tuple([plain(probability) for _, probability in odds])
    known = tuple([p for p in probabilities if p is not None and p >= 0])
    if len(known) < len(probabilities):
        return "a probability is a number from 0 to 1, never negative"
    nothing: Score = 0
    total = reduce(lambda so_far, p: add_share(so_far, p, 1), nothing, known)
    # Thirds and sixths cannot be written exactly as floats, and still less in 32 bits or 16.
    bits = min((8 * getattr(p, "itemsize", 8) for _, p in odds), default=64)
    tolerance = 0 if isinstance(total, Rational) else max(FLOAT_TOLERANCE, 2 ** (-bits * 0.6))
    return (
        ""
        if -tolerance <= total - 1 <= tolerance
        else f"make the probabilities sum to 1, not {total}"
    )


def plain_odds(odds: Any) -> Odds:
    """Sound odds, as pairs with plain numbers. The moves are left as they are."""
    return tuple([(move, plain(probability) or 0) for move, probability in odds])


def odds_of(rules: Rules, board: Any, moves: tuple[Any, ...]) -> Odds:
    """The rolls and their probabilities where the dice move, and otherwise nothing."""
    return rules.odds(board, moves) if rules.odds and moves else ()


def unfinished(game: Game[Any, Any], board: object) -> Any:
    """`board`, prepared, if a player has a move to choose on it."""
    ready = prepared(game, board)
    rules = refereed(game)
    moves = rules.moves(ready)
    if not moves:
        raise BadInputError(
            f"the game is over on {quoted(ready)}, so there is no move to choose: give an "
            "unfinished board, or if this is one, check the game's `moves`"
        )
    if odds_of(rules, ready, moves):
        raise BadInputError(
            f"the dice move on {quoted(ready)}, so there is no move to choose: chance decides. "
            "Play a roll first, or ask for the scores instead"
        )
    return ready


def legal_move(move: object, moves: tuple[T, ...], board: Any) -> T:
    """The one of `moves` that `move` names. True equals 1, but does not name it."""
    if move in moves and isinstance(move, bool) == isinstance(moves[moves.index(move)], bool):
        return moves[moves.index(move)]
    remedy = f"the legal moves are {quoted(moves)}" if moves else "the game is over, so stop there"
    raise BadInputError(f"{quoted(move)} is not a legal move on {quoted(board)}: {remedy}")


def legal_among(moves: tuple[T, ...], board: Any) -> Callable[[T], T]:
    """`legal_move`, for asking about many moves of one board in less than quadratic time."""
    known = frozenset(moves) if len(moves) > FEW_MOVES and is_hashable(moves) else ()

    def legal(move: T) -> T:
        return (
            move
            if known and is_hashable(move) and move in known
            else legal_move(move, moves, board)
        )

    return legal


def mappable(moves: tuple[T, ...], board: Any) -> tuple[T, ...]:
    """`moves`, if they can be the keys of a map."""
    if is_hashable(moves):
        return moves
    raise fault("moves", moves, board, "moves must be hashable: use numbers, strings or tuples")
