"""What a score means, outside the search and inside it.

Outside, a win `d` plies away is `Fraction(1000, d)`, as in the post. Inside it is the integer
`WIN - d`, which is quicker to compare and can be moved up and down the tree by adding plies.
A draw is 0 in both, and an estimate lies between -1 and 1, below every win.
"""

from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Real
from typing import Any, TypeAlias, TypeGuard

from fnsearch.errors import BadInputError
from fnsearch.text import quoted

Score: TypeAlias = int | float | Fraction

TOP_SCORE = 1000
WIN = 10**9


def is_finite_number(value: object) -> TypeGuard[Score]:
    """Whether `value` can be a score. NaN, infinity, True and False cannot."""
    if type(value) is int:
        return True
    if isinstance(value, Decimal):
        return value.is_finite()
    number: Any = value
    return isinstance(value, Real) and not isinstance(value, bool) and -inf < number < inf


def is_forced(score: Score) -> bool:
    """Whether an inside score, in a game with a `winner`, is a win or a loss."""
    return 1 < score <= WIN or -WIN <= score < -1


def later(score: Score, plies: int) -> Score:
    """The inside score of the same ending, `plies` further off. Draws and estimates stay put."""
    if score > 1:
        return score - plies
    return score + plies if score < -1 else score


def unsigned_zero(score: Score) -> Score:
    """`score`, but never -0.0."""
    return score or 0 - score


def outside(score: Score, has_winner: bool) -> Score:
    """An inside score as callers see it.

    >>> outside(-(WIN - 6), has_winner=True)
    Fraction(-500, 3)
    """
    if not has_winner or not is_forced(score):
        return unsigned_zero(score)
    top, plies = (TOP_SCORE, WIN - int(score)) if score > 0 else (-TOP_SCORE, WIN + int(score))
    return Fraction(top, plies) if plies else top


def squash(number: Score) -> Score:
    """Any number, mapped strictly between -1 and 1 with its order kept: `x / (1 + |x|)`.

    >>> squash(3), squash(0), squash(-1)
    (0.75, 0.0, -0.5)

    Past a million, where floats would start to run together, the answer is an exact Fraction.
    """
    if number in (inf, -inf):
        return squash(2**1024 if number > 0 else -(2**1024))  # beyond every float
    if not is_finite_number(number):
        raise BadInputError(f"cannot squash {quoted(number)}: give a number")
    top, bottom = (number, 1) if type(number) is int else Fraction(number).as_integer_ratio()
    whole = abs(top) + bottom
    return top / whole if abs(top) <= (2**20 - 1) * bottom else Fraction(top, whole)
