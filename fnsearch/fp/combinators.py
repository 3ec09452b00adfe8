"""Clojure's `reduce`, `reduced` and their kin, with the arguments in Clojure's order.

`functools.reduce` and `toolz.accumulate` take the initial value last. Here it comes before
the collection.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import repeat
from typing import Any, Generic, TypeGuard, TypeVar, cast, final, overload

from pyrsistent import PMap, pmap

from fnsearch.fp.streams import Stream

A = TypeVar("A")
A_co = TypeVar("A_co", covariant=True)
T = TypeVar("T")


class Absent(Enum):
    """The type of a marker for "no value was given", for places where None is a real value."""

    ABSENT = "absent"


ABSENT = Absent.ABSENT


@final
@dataclass(frozen=True)
class Reduced(Generic[A_co]):
    """The box that `reduced` puts round a value."""

    value: A_co

    def __repr__(self) -> str:
        return f"reduced({self.value!r})"


def reduced(value: A, /) -> Reduced[A]:
    """Box `value`, to tell `reduce` that it is the answer and the fold can stop.

    >>> reduced(5)
    reduced(5)
    """
    return Reduced(value)


def is_reduced(value: object, /) -> TypeGuard[Reduced[object]]:
    """Whether `value` came from `reduced`.

    >>> is_reduced(reduced(5)), is_reduced(5)
    (True, False)
    """
    return isinstance(value, Reduced)


def unreduced(value: A | Reduced[A], /) -> A:
    """Take `value` out of its box, if it is in one.

    >>> unreduced(reduced(5)), unreduced(5)
    (5, 5)
    """
    return value.value if isinstance(value, Reduced) else value


def ensure_reduced(value: A | Reduced[A], /) -> Reduced[A]:
    """Put `value` in a box, unless it is in one already.

    >>> ensure_reduced(5), ensure_reduced(reduced(5))
    (reduced(5), reduced(5))
    """
    return value if isinstance(value, Reduced) else Reduced(value)


@overload
def reduce(f: Callable[[A, T], A | Reduced[A]], init: A, coll: Iterable[T], /) -> A: ...
@overload
def reduce(f: Callable[[T, T], T | Reduced[T]], coll: Iterable[T], /) -> T: ...
def reduce(f: Callable[..., Any], init: Any, coll: Any = ABSENT, /) -> Any:
    """Fold `coll` from the left with `f`, starting at `init`, until `f` returns a `reduced`.

    The value in that box is the answer, and nothing more is taken from `coll`. With no items
    the answer is `init`. With no `init` the first item stands in for it, so a lone item is the
    answer without a call to `f`; with neither, the answer is `f()`.

    >>> reduce(lambda total, n: total + n, 0, (1, 2, 3, 4))
    10
    >>> reduce(lambda total, n: reduced(total) if n > 2 else total + n, (1, 2, 3, 4))
    3
    """
    if coll is ABSENT:
        items = iter(init)
        first = next(items, ABSENT)
        return f() if first is ABSENT else reduce(f, first, items)
    # Python has no `recur`, so this loop stands in for it, here and for the whole package.
    accumulator = init
    for item in coll:
        accumulator = f(accumulator, item)
        if type(accumulator) is Reduced:
            return accumulator.value
    return accumulator


@overload
def reductions(f: Callable[[A, T], A | Reduced[A]], init: A, coll: Iterable[T], /) -> Stream[A]: ...
@overload
def reductions(f: Callable[[T, T], T | Reduced[T]], coll: Iterable[T], /) -> Stream[T]: ...
def reductions(f: Callable[..., Any], init: Any, coll: Any = ABSENT, /) -> Stream[Any]:
    """The lazy stream of every accumulator that `reduce` would hold, the first and last included.

    >>> tuple(reductions(lambda total, n: total + n, 0, (1, 2, 3)))
    (0, 1, 3, 6)
    """

    def starting_at(accumulator: Any, items: Iterable[Any]) -> tuple[Any, Stream[Any]]:
        if isinstance(accumulator, Reduced):
            return accumulator.value, Stream(lambda: None)
        return accumulator, Stream(lambda: after(accumulator, items))

    def after(accumulator: Any, items: Iterable[Any]) -> tuple[Any, Stream[Any]] | None:
        rest = iter(items)
        item = next(rest, ABSENT)
        if item is ABSENT:
            return (f(), Stream(lambda: None)) if accumulator is ABSENT else None
        return starting_at(item if accumulator is ABSENT else f(accumulator, item), rest)

    return Stream(lambda: after(ABSENT, init) if coll is ABSENT else starting_at(init, coll))


def iterate_until(step: Callable[[A], A | Reduced[T]], state: A, /) -> T:
    """Apply `step` to its own answer until that is a `reduced`, like Clojure's `loop` and `recur`.

    >>> iterate_until(lambda n: reduced(n) if n > 100 else 2 * n, 1)
    128
    """

    def again(current: Any, _: None) -> Any:
        return step(current)

    return cast(T, reduce(again, state, repeat(None)))


def zipmap(keys: Iterable[T], values: Iterable[A], /) -> PMap[T, A]:
    """The map from each key to its value, as far as the shorter goes. A later key wins.

    >>> zipmap("ab", (1, 2, 3)) == {"a": 1, "b": 2}
    True
    """
    return pmap(dict(zip(keys, values, strict=False)))


def max_key(key: Callable[[T], object], first: T, /, *rest: T) -> T:
    """The item with the greatest `key(item)`. Of equals it takes the last; `max` takes the first.

    >>> max_key(len, "ab", "c", "de")
    'de'
    """

    def greater(best: tuple[Any, T], item: T) -> tuple[Any, T]:
        best_rank, rank = best[0], key(item)
        return (rank, item) if rank >= best_rank else best

    return reduce(greater, (key(first), first), rest)[1] if rest else first
