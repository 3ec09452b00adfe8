"""How fnsearch refuses: every message names the offending value and the remedy."""

from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass

from pyrsistent import PVector

LONGEST_QUOTE = 200


class FnsearchError(Exception):
    """Any refusal by fnsearch."""


class BadInputError(FnsearchError, ValueError):
    """A board, an argument or a game's rules cannot be used."""


class GaveUpError(FnsearchError):
    """A search ran out of nodes, or of stack."""


def spelled(value: object) -> str:
    """Like `repr`, but with maps and sets in order, so that it is the same on every run.

    >>> from pyrsistent import freeze
    >>> spelled(freeze({"size": 3, "board": [4]}))
    "{'board': [4], 'size': 3}"
    """
    if isinstance(value, Mapping):
        return "{" + ", ".join(sorted(f"{spelled(k)}: {spelled(value[k])}" for k in value)) + "}"
    if isinstance(value, Set) and value:
        return "{" + ", ".join(sorted(map(spelled, value))) + "}"
    if isinstance(value, list | PVector):
        return "[" + ", ".join(map(spelled, value)) + "]"
    if type(value) is tuple:
        return "(" + ", ".join(map(spelled, value)) + (",)" if len(value) == 1 else ")")
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return _spelled_record(value, value._fields)
    if is_dataclass(value) and not isinstance(value, type):
        return _spelled_record(value, tuple(field.name for field in fields(value) if field.repr))
    return repr(value)


def _spelled_record(record: object, names: tuple[str, ...]) -> str:
    parts = (f"{name}={spelled(getattr(record, name))}" for name in names)
    return f"{type(record).__name__}({', '.join(parts)})"


def quoted(value: object) -> str:
    """`value` as an error message shows it: on one line, and cut short if it is long."""
    try:
        text = " ".join(spelled(value).splitlines())
    except (RecursionError, ValueError):  # nested without end, or an int too long to print
        return f"<{type(value).__name__} too large to show>"
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def counted(count: int, one: str, many: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "ply", "plies"), counted(4520, "position")
    ('1 ply', '4,520 positions')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """`value`, if it is an int in range. `True` and `1.0` equal 1, but they are not ints."""
    if type(value) is int and least <= value and (most is None or value <= most):
        return value
    span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise BadInputError(f"{name} is {quoted(value)}: give a whole number {span}")
