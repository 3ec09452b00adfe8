"""A time limit for a search. This is the one place in the library that reads the clock."""

from collections.abc import Callable
from math import inf
from time import monotonic

from fnsearch.errors import BadInputError
from fnsearch.rules.scores import as_score
from fnsearch.text import quoted

__all__ = ("after",)

FOR_EVER = 10**9  # seconds


def after(seconds: float) -> Callable[[int], bool]:
    """A `stop` that says yes once `seconds` have passed, counting from now. Make one a move.

    >>> from fnsearch import choose_space
    >>> choose_space({"size": 3, "board": [4]}, stop=after(60))
    8
    """
    time = FOR_EVER if seconds == inf else as_score(seconds)
    if time is None or time < 0:
        raise BadInputError(f"the time is {quoted(seconds)}: give a number of seconds, 0 or more")
    deadline = monotonic() + float(min(time, FOR_EVER))
    return lambda nodes: monotonic() >= deadline
