"""Reading JSON and Python literals, with their standard parsers. Nothing is ever evaluated.

The limits on nesting and on numbers are here too, and `edn` shares them.
"""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from pyrsistent import PMap, pmap

from fnsearch.errors import BadInputError
from fnsearch.games.written_trees import DEEPEST
from fnsearch.text import quoted

MOST_DIGITS = 300


def deeper(depth: int) -> int:
    """The depth inside one more bracket."""
    if depth >= DEEPEST:
        raise too_deep()
    return depth + 1


def too_deep() -> BadInputError:
    """The error for too many brackets."""
    return BadInputError(f"brackets are nested over {DEEPEST} deep: give a flatter board")


def map_of(pairs: Iterable[tuple[Any, Any]]) -> PMap[Any, Any]:
    """Make a map, refusing a key that is there twice. The standard readers would keep the last."""
    entries = list(pairs)
    for key, times in Counter(key for key, _ in entries).items():
        if times > 1:
            raise BadInputError(f"the key {quoted(key)} is given twice: keep one")
    return pmap(dict(entries))


def limited_int(number: int) -> int:
    """Return `number`, or raise BadInputError if it has too many digits."""
    if abs(number) >= 10**MOST_DIGITS:
        raise BadInputError(f"a number has over {MOST_DIGITS} digits: give a smaller one")
    return number


def limited_decimal(written: str | float) -> Decimal:
    """Read a decimal, or raise BadInputError if it would take minutes to write out."""
    try:
        number = Decimal(written)
        if number.is_finite() and abs(number.adjusted()) <= MOST_DIGITS:
            return number
    except InvalidOperation:
        pass
    raise BadInputError(
        f"{quoted(written)} is not a usable number: give a finite one, "
        f"of at most {MOST_DIGITS} digits"
    )


class OtherFormat(Exception):
    """The text is not in the format that was tried."""


PIECES = re.compile(
    r"""(?P<kept>'{3}.*?'{3}|"{3}.*?"{3}|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\\.|\#[^\r\n]*)"""
    r"|(?P<curly>[“”][^“”]*[“”]|[‘’][^‘’]*[‘’])"
    r"|;[^\r\n]*|[^\S\r\n]|\ufeff",
    re.DOTALL,
)


def tidied(text: str) -> str:
    """`text` with straight quotes, plain spaces and no `;` comments. Strings are left alone."""

    def tidy(piece: re.Match[str]) -> str:
        if piece["curly"]:
            return json.dumps(piece["curly"][1:-1], ensure_ascii=False)
        return piece["kept"] or " "

    return PIECES.sub(tidy, text).strip()


def read_json(text: str) -> Any:
    """Read JSON as an immutable value, or raise OtherFormat."""
    try:
        # Pairs, so that a doubled key is still there to be refused.
        loaded = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        raise OtherFormat from None
    return from_json(loaded, 0)


def from_json(value: Any, depth: int) -> Any:
    """Freeze what the JSON reader gave, in which a map is a tuple of pairs."""
    if not isinstance(value, list | tuple):
        return limited_int(value) if type(value) is int else value
    inside = deeper(depth)
    if isinstance(value, list):
        return tuple([from_json(item, inside) for item in value])
    return map_of([(key, from_json(item, inside)) for key, item in value])


def python_tree(text: str) -> ast.expr:
    """The syntax of one Python expression."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
            # Or a comma after a board would make a tuple of it, and of whatever follows.
            is_bare = isinstance(tree, ast.Tuple) and not is_bracketed(tree, text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise OtherFormat from None
    if is_bare:
        raise OtherFormat
    return tree


def is_bracketed(tree: ast.Tuple, text: str) -> bool:
    """Whether a tuple has brackets of its own: only then is it still there inside a list."""
    outer: Any = ast.parse(f"[{text}\n]", mode="eval").body
    return ast.dump(outer.elts[0]) == ast.dump(tree)


def is_only_python(tree: ast.expr, text: str) -> bool:
    """Whether the text has something that EDN has not.

    Without that it is EDN first, where `(4)` is a list and `["a" "b"]` is two strings.
    """
    lines = text.encode().splitlines()

    def tells(node: ast.AST) -> bool:
        if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            opening = lines[node.lineno - 1][node.col_offset : node.col_offset + 3]
            return opening.startswith((b"'''", b'"""')) or opening[:1].isalpha()
        if isinstance(node, ast.Set):
            return "'" in text
        return isinstance(node, ast.Call) or (isinstance(node, ast.Dict) and bool(node.keys))

    return any(map(tells, ast.walk(tree)))


def from_python(node: ast.expr | None, depth: int = 0) -> Any:
    """The value of a literal. Arithmetic is none, so `[1 -2]` and `[4-1]` are left to EDN."""
    match node:
        case ast.Constant(value=str() | bytes() | bool() | float() | None as value):
            return value
        case ast.Constant(value=int(number)):
            return limited_int(number)
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.Constant(int() | float()) as size):
            return -from_python(size) if isinstance(sign, ast.USub) else from_python(size)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            values = [from_python(item, deeper(depth)) for item in items]
            return frozenset(values) if isinstance(node, ast.Set) else tuple(values)
        case ast.Dict(keys, items):
            inside, pairs = deeper(depth), zip(keys, items, strict=True)
            return map_of([(from_python(k, inside), from_python(v, inside)) for k, v in pairs])
        case ast.Call(ast.Name(name), arguments, []) if name in MAKERS:
            return made(name, [from_python(argument, depth) for argument in arguments])
    raise OtherFormat


def made(name: str, arguments: list[Any]) -> Any:
    """Call one of the MAKERS, as the text asks."""
    try:
        return MAKERS[name](*arguments)
    except BadInputError:
        raise
    except (TypeError, ValueError, ArithmeticError):
        raise BadInputError(
            f"{name}(...) cannot be made of what is in its brackets: write it as Python prints it"
        ) from None


def fraction(top: Any, bottom: Any = None) -> Fraction:
    """Make a Fraction, within the limit on digits."""
    is_decimal = isinstance(top, str) and "/" not in top
    exact: Any = limited_decimal(top) if is_decimal else top
    return Fraction(exact, bottom)


def mapping(entries: Any = ()) -> Any:
    """Make a map from a map, or from pairs."""
    return map_of(entries.items() if isinstance(entries, Mapping) else entries)


MAKERS: dict[str, Callable[..., Any]] = {
    "Fraction": fraction,
    "Decimal": limited_decimal,
    "pmap": mapping,
    "pvector": tuple,
    "pset": frozenset,
    "frozenset": frozenset,
    "set": frozenset,
}
