"""A way to follow long work, as a display of progress does. It changes no answer."""

from collections.abc import Callable
from typing import NamedTuple


def always(*so_far: object) -> bool:
    """Go on, whatever the count."""
    return True


class Watcher(NamedTuple):
    """What the core asks now and then, to learn whether to go on. It rides on a `Game`."""

    #: Given the nodes so far; or by `compare`, the depths.
    searching: Callable[[int], bool] = always
    #: Given the boards found, and once they all are, the boards solved.
    solving: Callable[[int, int | None], bool] = always
