"""Reading EDN, which is Clojure's notation for data.

It also reads a mixture of formats, such as JSON with a comma missing.
"""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise
from math import inf, nan
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from fnsearch.errors import BadInputError
from fnsearch.games.written_trees import DEEPEST
from fnsearch.shell.literals import deeper, limited_decimal, map_of, too_deep
from fnsearch.text import quoted

# A word runs up to the next space or bracket, so `4-1` is one bad word, never a 4 and a -1.
GRAMMAR = r"""
    start: discard* value discard*
    ?value: WORD | KEYWORD | STRING | CHARACTER | SYMBOLIC | map | list | set | tagged | prefixed
    map: "{" (value ":"? | discard)* "}"
    list: "[" (value | discard)* "]" | "(" (value | discard)* ")"
    set: "#{" (value | discard)* "}"
    discard: "#_" discard* value
    tagged: TAG discard* value
    prefixed: PREFIX map
    WORD: /[^\s,;:"'“”‘’\[\](){}#\\\ufeff][^\s,;:"'“”‘’\[\](){}#\ufeff]*/
    KEYWORD: /(?<!["'”’\w]):([^\W\d]|[-+.*!?$%&=<>](?![\d.]))[^\s,;:"“”‘’\[\](){}\\]*/
    STRING: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[“”][^“”]*[“”]|[‘’][^‘’]*[‘’]/
    CHARACTER: /\\\S\w*/
    SYMBOLIC: /##(-?Inf|NaN)/
    TAG: /#(uuid|inst|object|[a-zA-Z][\w-]*[.\/][\w.\/-]+)(?![\w.\/-])/
    PREFIX: /#:[\w.-]+/
    %ignore /[\s,\ufeff]+|;[^\n\r]*/
"""
# In EDN proper, a symbol or a keyword may hold a ', a # or a :, and a map has no colons of its own.
ONLY_EDN = r"""
    %override map: "{" (value | discard)* "}"
    %override WORD: /[^\s,;:"'“”‘’\[\](){}#\\\ufeff]([\w.*+!?$%&=<>\/'#-]|:(?=[^\W\d]))*(?![^\s,;"\[\](){}])/
    %override KEYWORD: /(?<!["'”’\w]):([^\W\d]|[-+.*!?$%&=<>](?![\d.]))([^\s,;:"“”‘’\[\](){}\\]|:(?=[^\W\d]))*/
"""  # noqa: E501
BRACKETS = {"(": 1, "[": 1, "{": 1, "#{": 1, ")": -1, "]": -1, "}": -1}
CONSTANTS = {"true": True, "false": False, "nil": None, "null": None}
CONSTANTS |= {"True": True, "False": False, "None": None}
SYMBOLIC = {"##Inf": inf, "##-Inf": -inf, "##NaN": nan}
CHARACTERS = {
    "newline": "\n",
    "return": "\r",
    "space": " ",
    "tab": "\t",
    "formfeed": "\f",
    "backspace": "\b",
}
NUMBER = re.compile(
    r"(?P<whole>[-+]?(0|[1-9][0-9]{0,299}))"
    r"(N|(?P<ratio>/[1-9][0-9]{0,299})|(?P<point>(\.[0-9]*)?([eE][-+]?[0-9]+)?)(?P<exact>M)?)"
)
TYPESET_MINUS = "^[\N{MINUS SIGN}\N{EN DASH}]"  # as pasted from a paper or a slide


class Unreadable(BadInputError):
    """The error for a text that is not one value. An example of a board is added to it later."""


@cache
def parser(changes: str = "") -> Lark:
    """Build the parser for the grammar, with any `changes`."""
    return Lark(GRAMMAR + changes, parser="lalr", lexer="basic", propagate_positions=True)


def parsed(text: str, by: Lark) -> Any:
    """Parse `text` into a syntax tree, unless it is nested too deep."""
    if any(depth > DEEPEST for depth in depths(text, by)):
        raise too_deep()
    (value,) = kept(by.parse(text))
    return value


def read_edn(text: str) -> Any:
    """What `text` means in EDN; or if it is not EDN, as a mixture."""
    with suppress(UnexpectedInput, BadInputError):
        return value_of(parsed(text, parser(ONLY_EDN)), 0)
    try:
        value = parsed(text, parser())
    except UnexpectedCharacters as error:
        cause = "is never closed" if error.char in "\"'“”‘’" else "has no meaning here"
        advice = (
            f"the {quoted(error.char)} at {where(error)} {cause}: check the board's punctuation"
        )
        raise Unreadable(text_before(text) or advice) from None
    except UnexpectedToken as error:
        raise Unreadable(text_before(text) or complaint(text, error)) from None
    return value_of(value, 0)


def depths(text: str, by: Lark) -> Iterator[int]:
    """How many brackets are open after each token."""
    return accumulate(BRACKETS.get(token.value, 0) for token in by.lex(text))


def where(place: Any) -> str:
    """Give a token's line and column."""
    return f"line {place.line}, column {place.column}"


def text_before(text: str) -> str | None:
    """If a text that cannot be read starts with a bare word, blame that word."""
    with suppress(UnexpectedCharacters):
        first = next(iter(parser().lex(text)), None)
        if first is not None and first.type == "WORD" and not NUMBER.fullmatch(first):
            return f"there is stray text, {quoted(first.value)} at {where(first)}: remove it"
    return None


def complaint(text: str, error: UnexpectedToken) -> str:
    """Say what is wrong with a text, given the token that the grammar could not take."""
    found = f"{quoted(error.token.value)} at {where(error.token)}"
    if error.token.type == "$END":
        every = list(depths(text, parser()))
        if re.match(r"\s*\(;.*\)\s*\Z", text, re.DOTALL):
            return "this looks like a record in SGF or GGF, which is not read: give just its moves"
        if every and every[-1] > 0 and re.search(r";[^\n\r]*[\])}]\s*\Z", text):
            return "a ; starts a comment, which hides the last bracket: remove the ;"
        if every and every[-1] > 0:
            return "a bracket is never closed: add the missing ], ) or }"
        return "a value is missing at the end: add it" if every else "the board is empty: give one"
    if re.fullmatch(r"[-+\d\s,]+", text):
        return "there are several numbers: put them in [ and ], if they are one board"
    earlier = list(depths(text[: error.token.start_pos], parser()))
    if earlier and earlier[-1] == 0:
        return f"there is text after the end of the board, {found}: remove it"
    return f"unexpected {found}: check that the brackets match"


def kept(node: Tree[Token]) -> list[Any]:
    """The children that no `#_` discards."""
    return [child for child in node.children if getattr(child, "data", None) != "discard"]


def value_of(node: Tree[Token] | Token, depth: int) -> Any:
    """Convert a syntax tree to an immutable value."""
    if isinstance(node, Token):
        return ATOMS[node.type](node.value)
    children, inside = kept(node), deeper(depth)
    if node.data == "tagged":
        return value_of(children[-1], inside)
    if node.data == "prefixed":
        prefix, entries = children[0].removeprefix("#:"), value_of(children[1], depth)
        return map_of((in_namespace(prefix, key), entries[key]) for key in entries)
    refuse_calls(children)
    items = tuple([value_of(child, inside) for child in children])
    if node.data == "list":
        return items
    return set_of(items) if node.data == "set" else paired(items)


def set_of(items: tuple[Any, ...]) -> frozenset[Any]:
    """Make a set, refusing an item that is there twice."""
    if repeated := [item for item, times in Counter(items).items() if times > 1]:
        raise BadInputError(f"a set has {quoted(repeated[0])} twice: give it once, or use a list")
    return frozenset(items)


def refuse_calls(children: list[Any]) -> None:
    """Refuse Python's `Fraction(1, 3)`, which EDN would take for a word and a list."""
    for name, after in pairwise(children):
        is_word = isinstance(name, Token) and name.type == "WORD" and name[0].isalpha()
        is_list = isinstance(after, Tree) and after.data == "list"
        touches = is_word and is_list and getattr(after.meta, "start_pos", None) == name.end_pos
        if touches and name not in CONSTANTS:
            raise Unreadable(
                f"cannot read the call of {quoted(name.value)} at {where(name)}: give plain "
                "values, or Python that calls only Fraction, Decimal, pmap, pvector or pset"
            )


def in_namespace(prefix: str, key: Any) -> Any:
    """Give a key its map's prefix: Clojure prints `{:game/size 3}` as `#:game{:size 3}`."""
    return f"{prefix}/{key}" if isinstance(key, str) and "/" not in key else key


def paired(items: tuple[Any, ...]) -> Any:
    """Make a map from keys and values in turn."""
    keys = items[::2]
    if len(items) % 2 and not any(isinstance(key, str) for key in keys):
        raise BadInputError("a set has no order: give a list, [...], in the order played")
    if len(items) % 2:
        raise BadInputError(f"the key {quoted(keys[-1])} has no value: give each key one")
    return map_of(zip(keys, items[1::2], strict=True))


def string(text: str) -> str:
    """Read a string in any kind of quotes."""
    if "\\" not in text or text[0] not in "\"'":
        return text[1:-1]
    with suppress(ValueError):  # EDN's escapes are among JSON's
        return str(json.loads(text, strict=False))
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        return str(ast.literal_eval(text))
    raise BadInputError(f"cannot read the string {quoted(text)}: check its escapes")


def character(text: str) -> str:
    """Read a character, such as Clojure's X with a backslash before it."""
    name = text[1:]
    if re.fullmatch(r"u[0-9a-fA-F]{4}", name):
        return chr(int(name[1:], 16))
    if len(name) == 1 or name in CHARACTERS:
        return CHARACTERS.get(name, name)
    raise BadInputError(f"{quoted(text)} is not one character: put a string in double quotes")


def keyword(text: str) -> str:
    """Read a keyword as a string."""
    return text.removeprefix(":")


def number(found: re.Match[str]) -> Any:
    """Read a whole number, a ratio, a float or a decimal."""
    if found["exact"]:
        return limited_decimal(found[0].removesuffix("M"))
    if found["ratio"]:
        return Fraction(found[0])
    return float(found[0]) if found["point"] else int(found["whole"])


def word(text: str) -> Any:
    """Read a bare word: a number, a constant such as nil, or else a string."""
    if found := NUMBER.fullmatch(re.sub(TYPESET_MINUS, "-", text)):
        return number(found)
    if re.fullmatch(r"[-+]?0[0-9]+N?", text):
        raise BadInputError(
            f"{quoted(text)} has a leading zero, which Clojure reads as octal and others do not: "
            "leave it out"
        )
    if re.match(r"[-+]?\.?\d", text):
        raise Unreadable(
            f"{quoted(text)} is not a number: write them as in [3 -0.5 1/2], spaced apart"
        )
    return CONSTANTS.get(text, text)


ATOMS: dict[str, Any] = {
    "WORD": word,
    "KEYWORD": keyword,
    "STRING": string,
    "CHARACTER": character,
    "SYMBOLIC": SYMBOLIC.get,
}
