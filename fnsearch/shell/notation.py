"""Boards and moves as people type them: EDN, JSON, Python, or a grid of X and O."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import isqrt
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from pyrsistent import pmap
from toolz import interleave

from fnsearch.errors import BadInputError
from fnsearch.games.grids import LARGEST, LINES
from fnsearch.games.tic_tac_toe import holds_a_line
from fnsearch.games.tree import DEEPEST
from fnsearch.text import quoted

# A word runs up to the next space or bracket, so `4-1` is one bad word, never a 4 and a -1.
GRAMMAR = r"""
    ?start: value
    ?value: WORD | STRING | map | list | set
    map: "{" (value ":"?)* "}"
    list: "[" value* "]" | "(" value* ")"
    set: "#{" value* "}"
    WORD: /(?<!["'”’\w]):[^\W\d][^\s,;:"'“”‘’\[\](){}#]*|[^\s,;:"'“”‘’\[\](){}#\ufeff]+/
    STRING: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[“”][^“”]*[“”]|[‘’][^‘’]*[‘’]/
    %ignore /[\s,\ufeff]+|;[^\n\r]*/
"""
BRACKETS = {"(": 1, "[": 1, "{": 1, "#{": 1, ")": -1, "]": -1, "}": -1}
CONSTANTS = {"true": True, "false": False, "nil": None, "null": None, "none": None}
NUMBER = re.compile(
    r"[-+]?(0|[1-9][0-9]{0,299})((/[1-9][0-9]{0,299})|(\.[0-9]+)?([eE][-+]?[0-9]+)?)"
)
GRID = re.compile(r"[xoXO._\-/\s]+")


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic")


def read_value(text: str) -> Any:
    """The immutable value that `text` spells.

    >>> read_value('{:size 3 :board [0 4]}') == read_value('{"size": 3, "board": [0, 4]}')
    True
    """
    try:
        if any(depth > DEEPEST for depth in depths(text)):
            raise BadInputError(f"brackets are nested over {DEEPEST} deep: give a flatter board")
        return value_of(parser().parse(text))
    except UnexpectedCharacters as error:
        cause = "is never closed" if error.char in "\"'“”‘’" else "has no meaning here"
        raise BadInputError(
            f"the {quoted(error.char)} at {where(error)} {cause}: check the board's punctuation"
        ) from None
    except UnexpectedToken as error:
        raise BadInputError(complaint(text, error)) from None


def depths(text: str) -> Iterator[int]:
    """How many brackets are open after each token."""
    return accumulate(BRACKETS.get(token.value, 0) for token in parser().lex(text))


def where(place: Any) -> str:
    return f"line {place.line}, column {place.column}"


def complaint(text: str, error: UnexpectedToken) -> str:
    """What a token that the grammar cannot take says about the text."""
    earlier = list(depths(text[: error.token.start_pos]))
    found = f"{quoted(error.token.value)} at {where(error.token)}"
    if error.token.type == "$END":
        if not any(parser().lex(text)):
            return "the board is empty: give one such as {:size 3 :board [4]}"
        return "a bracket is never closed: add the missing ], ) or }"
    if earlier and earlier[-1] == 0:
        return f"there is text after the end of the board, {found}: remove it"
    return f"unexpected {found}: check that the brackets match"


def value_of(node: Tree[Token] | Token) -> Any:
    if isinstance(node, Token):
        return word(node.value) if node.type == "WORD" else string(node.value)
    items = tuple([value_of(child) for child in node.children])
    if node.data == "list":
        return items
    keys = items[::2]
    if node.data == "set" or (len(items) % 2 and not any(isinstance(key, str) for key in keys)):
        raise BadInputError("a set has no order: give a list, [...], in the order played")
    if len(items) % 2:
        raise BadInputError(f"the key {quoted(keys[-1])} has no value: give each key one")
    for key, times in Counter(keys).items():
        if times > 1:
            raise BadInputError(f"the key {quoted(key)} is given twice: keep one")
    return pmap(dict(zip(keys, items[1::2], strict=True)))


def string(text: str) -> str:
    try:
        return str(ast.literal_eval(text)) if "\\" in text else text[1:-1]
    except (SyntaxError, ValueError):
        raise BadInputError(f"cannot read the string {quoted(text)}: check its escapes") from None


def word(text: str) -> Any:
    if number := NUMBER.fullmatch(text):
        return Fraction(text) if number[3] else float(text) if number[2] else int(text)
    if re.fullmatch(r"[-+]?0[0-9]+", text):
        raise BadInputError(
            f"{quoted(text)} has a leading zero, which Clojure reads as octal and others do not: "
            "leave it out"
        )
    if re.match(r"[-+.]?\d", text):
        raise BadInputError(f"{quoted(text)} is not a number: put a space between numbers")
    return CONSTANTS.get(text.lower(), text.removeprefix(":"))


def read_grid(text: str) -> dict[str, Any]:
    """The board map for a grid of markers, with its moves in an order that is legal.

    >>> read_grid("X../.O./...")
    {'size': 3, 'board': [0, 4]}
    """
    rows = ["".join(row.split()) for row in re.split(r"[/\r\n]", text.upper()) if row.strip()]
    cells = "".join(rows)
    size = isqrt(len(cells))
    if (
        not 0 < size <= LARGEST
        or size**2 != len(cells)
        or (rows[1:] and {*map(len, rows)} != {size})
    ):
        raise BadInputError(
            f"the grid's rows have {quoted([len(row) for row in rows])} spaces: "
            f"give a square of size 1 to {LARGEST}, with a . for each free space"
        )
    xs, os = ([space for space, cell in enumerate(cells) if cell == marker] for marker in "XO")
    if len(xs) - len(os) not in (0, 1):
        raise BadInputError(
            f"the grid has {len(xs)} X and {len(os)} O: X starts, so give as many X as O, "
            "or one more"
        )
    moved, waited = (xs, os) if len(xs) > len(os) else (os, xs)
    # A winning move must come last, and must be in every line that it completed.
    last = frozenset(moved).intersection(*filter(frozenset(moved).issuperset, LINES[size]))
    if holds_a_line(frozenset(waited), size) or (moved and not last):
        raise BadInputError("the grid has moves made after the game was won: take them back")
    moved.sort(key=lambda space: space == max(last))
    return {"size": size, "board": list(interleave([xs, os]))}
