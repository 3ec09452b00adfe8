"""How people see a game, as data beside its rules. No search reads any of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias

from fnsearch.errors import BadInputError, InRule
from fnsearch.rules.typevars import B, M
from fnsearch.text import quoted

#: A row and a column, counted from 0 at the top left.
Cell: TypeAlias = tuple[int, int]
Rows: TypeAlias = tuple[tuple[str, ...], ...]

FUNCTIONS = (("move", "a board and a move"), ("grid", "a board"), ("cells", "a board and a move"))


@dataclass(frozen=True, kw_only=True)
class View(Generic[B, M]):
    """What the terminal, the pictures and the playground show of a game. All of it is optional.

    >>> from fnsearch.games import NIM
    >>> NIM.view.move(NIM.start, (1, 2))
    'take 2 from heap 1'
    """

    #: The players' names, in order. One name means a game for one.
    players: Sequence[str] | None = field(default=None, hash=False)
    #: A move or a roll, in words.
    move: Callable[[B, M], str] | None = None
    #: Rows of short strings, the top row first. A free cell is ".", and no cell at all is "".
    grid: Callable[[B], Iterable[Iterable[str]]] | None = None
    #: The cells to click for a move, in order; none for a pass.
    cells: Callable[[B, M], Iterable[Cell]] | None = None
    #: A sentence on what the game's points or estimates measure.
    scale: str | None = None

    #: The built-in game that this came with, if any.
    _written_for: Any = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.players is not None and not are_names(self.players):
            raise bad_field("players", self.players, 'give a tuple of names, such as ("X", "O")')
        if not isinstance(self.scale, str | None):
            raise bad_field("scale", self.scale, "give a sentence, as a string")
        given = ((name, getattr(self, name), takes) for name, takes in FUNCTIONS)
        if bad := next((each for each in given if not is_a_function_or_none(each[1])), None):
            name, value, takes = bad
            raise bad_field(name, value, f"give a function of {takes}")
        if self.cells and not self.grid:
            raise BadInputError(
                "the view has `cells` but no `grid` for them to be on: give both",
                InRule("view.cells"),
            )


def is_a_function_or_none(value: object) -> bool:
    """Whether `value` will do for one of a view's functions."""
    return value is None or callable(value)


def are_names(players: object) -> bool:
    """Whether `players` is one or more strings, and not just a string."""
    if not isinstance(players, Sequence) or isinstance(players, str):
        return False
    return bool(players) and all(isinstance(name, str) and name.strip() for name in players)


def bad_field(name: str, value: object, remedy: str) -> BadInputError:
    """The error for a field that holds the wrong thing."""
    return BadInputError(f"`view.{name}` is {quoted(value)}: {remedy}", InRule(f"view.{name}"))


def is_inherited(view: View[Any, Any], name: str) -> bool:
    """Whether that field is still as a built-in game had it."""
    original = view._written_for
    return original is not None and getattr(view, name) == getattr(original.view, name)


def view_error(view: object, players: int) -> BadInputError | None:
    """What is wrong with `view`, for a game of that many players."""
    if not isinstance(view, View):
        return BadInputError(f"`view` is {quoted(view)}: give a View, such as View(players=...)")
    counts = (1, 2) if players == 2 else (players,)
    if view.players is None or len(view.players) in counts or is_inherited(view, "players"):
        return None
    return bad_field("players", view.players, f"give a name for each of the {players} players")
