"""The checks on what a caller hands in: a game, a board, a move."""

from collections.abc import Callable
from typing import Any, TypeVar

from fnsearch.errors import BadInputError
from fnsearch.rules.referee import Rules, fault, is_hashable
from fnsearch.rules.typevars import B, M
from fnsearch.text import quoted

T = TypeVar("T")

FEW_MOVES = 100


def starting_board(rules: Rules[B, M], board: object, argument: str) -> object:
    """`board`, or without one the game's `start`. `argument` is how the caller would give one."""
    if board is None and rules.start is None:
        raise BadInputError(
            f"the game has no `start`: give it one, or give a board to start from, as {argument}"
        )
    return rules.start if board is None else board


def opening(rules: Rules[B, M], board: object, argument: str) -> B:
    """That board, prepared."""
    return rules.prepare(starting_board(rules, board, argument))


def for_two(rules: Rules[B, M], what: str) -> Rules[B, M]:
    """`rules`, if they are for no more than two players."""
    if rules.players == 2:
        return rules
    raise BadInputError(
        f"{what} needs two players, and this game has {rules.players}: "
        "use paranoid(game, player), in which all the rest oppose that one"
    )


def unfinished(rules: Rules[B, M], board: object) -> B:
    """`board`, prepared, if a player has a move to choose on it."""
    ready = rules.prepare(board)
    moves = rules.moves(ready)
    if not moves:
        raise BadInputError(
            f"the game is over on {quoted(ready)}, so there is no move to choose: give an "
            "unfinished board, or if this is one, check the game's `moves`"
        )
    if rules.rolls(ready, moves):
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
        is_known = known and is_hashable(move) and move in known
        return move if is_known else legal_move(move, moves, board)

    return legal


def mappable(moves: tuple[T, ...], board: Any) -> tuple[T, ...]:
    """`moves`, if they can be the keys of a map."""
    if is_hashable(moves):
        return moves
    raise fault("moves", moves, board, "moves must be hashable: use numbers, strings or tuples")
