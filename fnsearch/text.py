"""Turning values into text, for error messages, pictures and the terminal."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from functools import reduce
from html import escape
from itertools import starmap, takewhile
from typing import Any, TypeVar
from unicodedata import east_asian_width

from pyrsistent import PVector
from toolz import iterate

T = TypeVar("T")

LONGEST_QUOTE = 200
#: Control characters but for the line feed, and whatever else XML forbids or can reorder a line.
UNPRINTABLE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    r"""`text`, with anything that a terminal or a parser would act on written as an escape.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """Like `printable`, but line feeds become escapes too."""
    return printable(text).replace("\n", "\\n")


def label(move: object) -> str:
    """Write a move as a person would type it."""
    return one_line(move if isinstance(move, str) else stable_repr(move))


def stable_repr(value: object) -> str:
    """Like `repr`, but with maps and sets in order, so that it is the same on every run.

    >>> from pyrsistent import freeze
    >>> stable_repr(freeze({"size": 3, "board": [4]}))
    "{'board': [4], 'size': 3}"
    """
    if isinstance(value, Mapping):
        return (
            "{"
            + ", ".join(sorted(f"{stable_repr(k)}: {stable_repr(value[k])}" for k in value))
            + "}"
        )
    if isinstance(value, Set) and value:
        return "{" + ", ".join(sorted(map(stable_repr, value))) + "}"
    if isinstance(value, list | PVector):
        return "[" + ", ".join(map(stable_repr, value)) + "]"
    if type(value) is tuple:
        return "(" + ", ".join(map(stable_repr, value)) + (",)" if len(value) == 1 else ")")
    writer = type(value).__repr__
    if hasattr(value, "_fields") and getattr(writer, "__module__", "") == "collections":
        return _record_repr(value, value._fields)  # a NamedTuple with no repr of its own
    if writer is object.__repr__ and hasattr(value, "__dict__"):
        return _record_repr(value, tuple(value.__dict__))  # its repr would be an address
    if is_dataclass(value) and not isinstance(value, type):
        return _record_repr(value, tuple(field.name for field in fields(value) if field.repr))
    return repr(value)


def _record_repr(record: object, names: tuple[str, ...]) -> str:
    """Write a record as its type's name, and its fields in brackets."""
    parts = (f"{name}={stable_repr(getattr(record, name))}" for name in names)
    return f"{type(record).__name__}({', '.join(parts)})"


def quoted(value: object) -> str:
    """Write `value` for an error message: on one line, and cut short if it is long."""
    try:
        text = one_line(stable_repr(value))
    except (RecursionError, ValueError):  # nested without end, or an int too long to print
        return f"<{type(value).__name__} too large to show>"
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def readable(value: object) -> str:
    """Like `quoted`, but with a fraction written as a learner would read it: 1000/3."""
    whole = re.sub(r"Fraction\((-?\d+), 1\)", r"\1", quoted(value))
    return re.sub(r"Fraction\((-?\d+), (\d+)\)", r"\1/\2", whole)


def counted(count: int, one: str, many: str = "") -> str:
    """Write a number with its noun, in the singular or the plural.

    >>> counted(1, "ply", "plies"), counted(4520, "position")
    ('1 ply', '4,520 positions')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def display_width(text: str) -> int:
    """How much room `text` takes in a monospace font. Wide scripts and emoji take two columns."""
    return sum(2 if east_asian_width(each) in "WF" else 1 for each in text)


def table(rows: Sequence[Sequence[str]], gap: str = "  ", left: int = 0) -> str:
    """Lay cells out in columns. The first `left` columns are aligned left, and the rest right.

    >>> print(table([("a", "1"), ("bcd", "100")], left=1))
    a      1
    bcd  100
    """
    widths = tuple(max(map(display_width, column)) for column in zip(*rows, strict=True))

    def padded(place: int, cell: str) -> str:
        room = " " * (widths[place] - display_width(cell))
        return cell + room if place < left else room + cell

    return "\n".join(gap.join(starmap(padded, enumerate(row))).rstrip() for row in rows)


def preformatted(text: str) -> str:
    """Wrap `text` as HTML that a notebook shows just as it is."""
    return f'<pre style="font-family: monospace">{escape(printable(text))}</pre>'


def outline(root: T, name: Callable[[T], str], below: Callable[[T], Sequence[T]]) -> str:
    """Write a tree as indented text, given how to `name` a node and to find those `below` it."""
    return "\n".join(lead + name(node) for lead, node in outline_rows(root, below))


def outline_rows(root: T, below: Callable[[T], Sequence[T]]) -> Iterator[tuple[str, T]]:
    """Every node of a tree in order, after the branches to print before it.

    It keeps a stack of its own, as a linked list, since a tree can be as deep as Python's.
    """

    def visit(stack: Any) -> Any:
        (_lead, indent, node), rest = stack
        children = below(node)
        elder = ((indent + "├─ ", indent + "│  ", child) for child in children[:-1])
        youngest = ((indent + "└─ ", indent + "   ", child) for child in children[-1:])
        return reduce(lambda pile, row: (row, pile), (*elder, *youngest)[::-1], rest)

    stacks = takewhile(bool, iterate(visit, (("", "", root), None)))
    return ((lead, node) for (lead, _indent, node), _rest in stacks)
