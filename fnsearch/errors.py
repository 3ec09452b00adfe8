"""The errors that fnsearch raises. Each message names the cause, and the remedy."""

from collections.abc import Callable
from enum import Enum
from numbers import Integral
from typing import Any, NamedTuple, TypeGuard, TypeVar

from fnsearch.text import quoted

F = TypeVar("F", bound=Callable[..., Any])


class Remedy(Enum):
    """A way out of an error, worded for a Python program. The command line has its own words."""

    MAX_DEPTH = "look less far with max_depth"
    STOP = "take the best answer so far with stop=, or with search(max_nodes=...)"
    TO_DEPTH = "cut the tree with to_depth"
    MONTE_CARLO = "sample with monte_carlo"
    GIVE_UP_AFTER = "raise give_up_after (None lifts it)"
    RECURSION_LIMIT = "raise it with sys.setrecursionlimit (allow 7 for each ply or roll)"
    LATER_BOARD = "start nearer the end of the game"
    BOUND_ROLLS = "use solve, which needs no limit"
    SOLVE = "call solve, which goes further"
    KEY = "give the game a `key`, so that boards which come to the same thing count once"
    END_THE_LOOP = "make games end sooner, with no move that only waits"
    SEARCH_INSTEAD = "search with max_depth instead"
    NAME_THE_GAME = "if it is another game's board, say so with game="


class InRule(NamedTuple):
    """An argument of an error that says which of a game's functions is at fault."""

    name: str


class FnsearchError(Exception):
    """The base of all fnsearch's errors. Its arguments are the cause, then any remedies."""

    @property
    def cause(self) -> str:
        """What went wrong, with any advice that holds wherever it is given."""
        return ", ".join(str(part) for part in self.args if not isinstance(part, Remedy | InRule))

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """The ways out that depend on how fnsearch is being called."""
        return tuple(part for part in self.args if isinstance(part, Remedy))

    @property
    def rule(self) -> str | None:
        """The name of the game's function that is at fault, if one is."""
        return next((part.name for part in self.args if isinstance(part, InRule)), None)

    def __str__(self) -> str:
        return with_remedies(self.cause, tuple(remedy.value for remedy in self.remedies))


class BadInputError(FnsearchError, ValueError):
    """A board, an argument or a game's rules cannot be used."""


class RepetitionError(BadInputError):
    """A search met a board for the second time on one line, and would go round for ever."""


class GaveUpError(FnsearchError):
    """A search ran out of nodes, or of stack."""


def with_remedies(cause: str, remedies: tuple[str, ...]) -> str:
    """Join a cause and its remedies into one line."""
    return f"{cause}: {'; or '.join(remedies)}" if remedies else cause


def is_whole(value: object) -> TypeGuard[int]:
    """Whether `value` is an integer, of any library. `True` and `1.0` equal 1, but are not."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def require_whole(name: str, value: object, least: int, most: int | None = None) -> int:
    """Return `value` as a plain int, or raise BadInputError if it is not whole and in range."""
    if is_whole(value) and least <= int(value) and (most is None or int(value) <= most):
        return int(value)
    span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise BadInputError(f"{name} is {quoted(value)}: give a whole number {span}")


def require_function(name: str, value: F, takes: str) -> F:
    """Return `value`, or raise BadInputError if it cannot be called."""
    if callable(value):
        return value
    raise BadInputError(
        f"{name} is {quoted(value)}: give the function itself, uncalled, which takes {takes}"
    )
