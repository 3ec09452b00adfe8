"""Reading a board map that came from outside. Every game's `prepare` is built from these."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from pyrsistent import PMap

from fnsearch.errors import BadInputError, whole_number
from fnsearch.fp.combinators import reduce
from fnsearch.rules.referee import legal_move
from fnsearch.text import quoted

Board: TypeAlias = PMap[str, Any]


def with_keys(board: object, example: Mapping[str, object], *keys: str) -> Mapping[str, Any]:
    """`board`, if it is a map that has all of `keys`."""
    missing = tuple(key for key in keys if key not in board) if isinstance(board, Mapping) else ()
    if isinstance(board, Mapping) and not missing:
        return board
    cause = f"the board has no {missing[0]!r}" if missing else f"{quoted(board)} is not a board"
    raise BadInputError(
        f"{cause}: give a map like {quoted(example)}, or if it is another game's, say so with game="
    )


def listed(name: str, value: object) -> tuple[Any, ...]:
    """`value` as a tuple, if it has an order and is not text."""
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray | range):
        return tuple(value)
    raise BadInputError(f"{name} is {quoted(value)}: give a list, in order")


def numbers(name: str, value: object, least: int, most: int) -> tuple[int, ...]:
    """`value` as a tuple of whole numbers in range."""
    one = f"one of {name}"
    return tuple([whole_number(one, each, least, most) for each in listed(name, value)])


def colour(value: object) -> int:
    """`value`, if it is a turn."""
    if type(value) is int and value in (1, -1):
        return value
    raise BadInputError(f"turn is {quoted(value)}: give 1 for the first player, -1 for the second")


def replayed(start: Board, moves: object, play: Callable[[Board, Any], Board]) -> Board:
    """The board after `moves`, from a `play` that checks each one."""
    return reduce(play, start, listed("'board', the moves played,", moves))


def if_legal(
    moves: Callable[[Board], tuple[Any, ...]], play: Callable[[Board, Any], Board]
) -> Callable[[Board, Any], Board]:
    """A `play` that refuses any move which `moves` does not offer."""
    return lambda board, move: play(board, legal_move(move, moves(board), board))
