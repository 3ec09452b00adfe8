"""Checking the parts of a board map that a caller gave. Every game's `prepare` uses these."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from pyrsistent import PMap

from fnsearch.errors import BadInputError, Remedy, is_whole, require_whole
from fnsearch.rules.arguments import require_list
from fnsearch.text import quoted

Board: TypeAlias = PMap[str, Any]


def require_keys(board: object, example: Mapping[str, object], *keys: str) -> Mapping[str, Any]:
    """Return `board`, or raise BadInputError unless it is a map that has all of `keys`."""
    missing = tuple(key for key in keys if key not in board) if isinstance(board, Mapping) else ()
    if isinstance(board, Mapping) and not missing:
        return board
    cause = f"the board has no {missing[0]!r}" if missing else f"{quoted(board)} is not a board"
    raise BadInputError(f"{cause}; give a map like {quoted(example)}", Remedy.NAME_THE_GAME)


def require_numbers(name: str, value: object, least: int, most: int) -> tuple[int, ...]:
    """Return `value` as a tuple, or raise BadInputError unless it lists whole numbers in range."""
    one = f"one of {name}"
    return tuple([require_whole(one, each, least, most) for each in require_list(name, value)])


def require_turn(value: object) -> int:
    """Return `value`, or raise BadInputError unless it is 1 or -1."""
    if is_whole(value) and value in (1, -1):
        return int(value)
    raise BadInputError(f"turn is {quoted(value)}: give 1 for the first player, -1 for the second")
