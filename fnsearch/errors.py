"""How fnsearch refuses: every message names the offending value and the remedy."""

from fnsearch.text import quoted


class FnsearchError(Exception):
    """Any refusal by fnsearch."""


class BadInputError(FnsearchError, ValueError):
    """A board, an argument or a game's rules cannot be used."""


class RepetitionError(BadInputError):
    """An exact search met a board for the second time on one line."""


class GaveUpError(FnsearchError):
    """A search ran out of nodes, or of stack."""


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """`value`, if it is an int in range. `True` and `1.0` equal 1, but they are not ints."""
    if type(value) is int and least <= value and (most is None or value <= most):
        return value
    span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise BadInputError(f"{name} is {quoted(value)}: give a whole number {span}")
