"""How people write down a built-in game's boards and moves. No search looks at any of it."""

from collections.abc import Callable
from re import Pattern
from typing import Any, NamedTuple

from fnsearch.text import label


class Spelling(NamedTuple):
    """How moves are printed and typed."""

    #: What a move is, to finish the sentence "A move is ...".
    meaning: str = ""
    name: Callable[[Any], str] = label


class TextForm(NamedTuple):
    """A way to write a board that is the game's own, and not EDN, JSON or Python."""

    example: str
    #: Matches as much of a text as could be in this form. Anything after that is stray.
    pattern: Pattern[str]
    #: `read(text, rules)`: a board for `prepare`. The rules may be a variant's.
    read: Callable[[str, Any], object]
    #: For a board that was given this way, if the form has its own names for moves.
    spelling: Spelling | None = None


def untitled(board: Any) -> str:
    """In most games a board has no name."""
    return ""


class Notation(NamedTuple):
    """All that is particular to writing one game. The defaults suit any game."""

    #: A board, in EDN.
    example: str = ""
    forms: tuple[TextForm, ...] = ()
    #: The keys that are read, if a board is a map.
    keys: tuple[str, ...] = ()
    spelling: Spelling = Spelling()
    #: Other words that may be typed, each with its move.
    aliases: tuple[tuple[str, Any], ...] = ()
    #: Whether the board is a tree, which a picture of its search shows already, moves and all.
    is_a_tree: bool = False
    #: The board's own name, if it has one.
    title: Callable[[Any], str] = untitled
