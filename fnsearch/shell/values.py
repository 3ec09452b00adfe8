"""What EDN, JSON and Python have in common once they are read: values, and their limits."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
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
    return BadInputError(f"brackets are nested over {DEEPEST} deep: give a flatter board")


def map_of(pairs: Iterable[tuple[Any, Any]]) -> PMap[Any, Any]:
    """A map. The standard readers would keep the last of a doubled key, in silence."""
    entries = list(pairs)
    for key, times in Counter(key for key, _ in entries).items():
        if times > 1:
            raise BadInputError(f"the key {quoted(key)} is given twice: keep one")
    return pmap(dict(entries))


def whole(number: int) -> int:
    if abs(number) >= 10**MOST_DIGITS:
        raise BadInputError(f"a number has over {MOST_DIGITS} digits: give a smaller one")
    return number


def decimal(written: str | float) -> Decimal:
    """A decimal, unless its exponent would take minutes to write out."""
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
