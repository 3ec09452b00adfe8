"""What still holds of a built-in game, once `dataclasses.replace` has made a variant of it.

`replace` copies everything that it is not told to change: the key, the order, the hints, and a
`prepare` that replays moves. Nobody who tries a new rule on Nim expects to have broken its
symmetry, so whatever rests on a rule follows that rule, or lapses.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pyrsistent import freeze, pmap

from fnsearch.rules.game import Game, Hints, Origin
from fnsearch.rules.notation import Notation
from fnsearch.rules.typevars import B, M

RULES = ("moves", "play", "turn", "winner", "points", "chance", "players")


def built_in(
    game: Game[B, M],
    *,
    keys: tuple[str, ...] = (),
    replay: Callable[[object, Game[Any, Any]], Any] | None = None,
    hints: Hints = Hints(),  # noqa: B008 (it is immutable)
    notation: Notation = Notation(),  # noqa: B008
) -> Game[B, M]:
    """`game`, with a note of itself, by which its variants can tell what they have replaced."""
    return replace(game, _origin=Origin(game, keys, replay), _hints=hints, _notation=notation)


def keeps(game: Game[Any, Any], *names: str) -> bool:
    """Whether `game` is built in, or is a variant that has replaced none of these fields."""
    origin = game._origin
    return origin is not None and all(getattr(game, n) is getattr(origin.game, n) for n in names)


def current(game: Game[Any, Any], *, estimating: bool) -> Game[Any, Any]:
    """`game` as it really is. It has no hints unless they hold."""
    rested_on = (*RULES, "estimate") if estimating else RULES
    if game._origin is None or keeps(game, *rested_on, "key"):
        return game
    key = None if keeps(game, "key") else game.key
    order = None if keeps(game, "order") and not keeps(game, *RULES) else game.order
    return replace(game, key=key, order=order, prepare=prepare_of(game), _origin=None, _hints=None)


def notation_of(game: Game[Any, Any]) -> Notation:
    """How the game is written. Each part lapses with the function that it rests on."""
    own, plain = game._notation, Notation()
    shown = own if keeps(game, "show") else plain
    read = own if keeps(game, "prepare") else plain
    moved = own if keeps(game, "moves") else plain
    return shown._replace(example=read.example, forms=read.forms, spelling=moved.spelling)


def ignored_keys(game: Game[Any, Any], given: object, ready: object) -> tuple[Any, ...]:
    """The keys of the map `given` that a built-in `prepare` neither read nor kept in `ready`."""
    read = game._origin.keys if game._origin and keeps(game, "prepare") else ()
    if not read or not isinstance(given, Mapping):
        return ()
    kept = ready if isinstance(ready, Mapping) else ()
    return tuple(key for key in given if key not in read and key not in kept)


def prepare_of(game: Game[Any, Any]) -> Callable[[object], Any] | None:
    """The game's `prepare`; but a built-in one goes by the rules that the game now has."""
    if game._origin and game._origin.keys and keeps(game, "prepare") and not keeps(game, *RULES):
        return partial(prepare_variant, game, game._origin)
    return game.prepare


def prepare_variant(game: Game[Any, Any], origin: Origin, given: object) -> Any:
    """A variant's board. It keeps any keys of its own, since the new rules may need them."""
    original: Any = origin.game
    ready = origin.replay(given, game) if origin.replay else original.prepare(given)
    if not isinstance(given, Mapping) or not isinstance(ready, Mapping):
        return ready
    own = pmap({key: freeze(given[key]) for key in given if key not in origin.keys})
    return own.update(ready) if own else ready
