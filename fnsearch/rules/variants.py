"""What still holds of a built-in game, once some of its functions have been replaced.

Nobody who tries a new rule on Nim expects to have broken its symmetry. So each function that rests
on the rules is signed with the game that it was written for, and follows those rules, or lapses.
A `Game` is then no more than its fields, however it was put together.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from pyrsistent import PMap, freeze, pmap

from fnsearch.errors import BadInputError
from fnsearch.rules.game import Game
from fnsearch.rules.notation import Notation
from fnsearch.rules.referee import Rules, is_hashable
from fnsearch.rules.typevars import B, M
from fnsearch.rules.view import View, is_inherited

RULES = ("moves", "play", "turn", "winner", "points", "chance", "players")
SIGNED = ("prepare", "show", "key", "order")
#: Each field of a built-in view, with the fields of the game that it rests on.
RESTS_ON = (
    *((name, ("show", "moves", "play", "prepare")) for name in ("move", "grid", "cells")),
    ("players", ("turn", "play", "players")),
    ("scale", ("winner", "points", "estimate", "players")),
)
ALL_SEEN = tuple(frozenset(name for _, names in RESTS_ON for name in names))
NO_VIEW: View[Any, Any] = View()


class SpeedUps(NamedTuple):
    """What a built-in game knows that makes its search faster. None changes an answer."""

    shortlist: Callable[[Any], tuple[Any, ...]] | None = None  # as in `Rules`
    bounds: Callable[[Any], tuple[int, int]] | None = None
    #: `compact(rules, board)`: the same rules and board, in a faster form.
    compact: Callable[[Rules[Any, Any], Any], tuple[Rules[Any, Any], Any]] | None = None


class Origin(NamedTuple):
    """A built-in game as it was written."""

    game: Game[Any, Any]
    #: The keys of a board map that its `prepare` reads.
    keys: tuple[str, ...]
    #: `replay(board, variant)`: its `prepare`, but playing any moves by the variant's rules.
    replay: Callable[[object, Game[Any, Any]], Any] | None
    speed_ups: SpeedUps
    notation: Notation


@dataclass(frozen=True)
class Signed:
    """One of a built-in game's functions."""

    function: Callable[..., Any]
    origin: Origin = field(repr=False, compare=False)

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


def built_in(
    game: Game[B, M],
    *,
    keys: tuple[str, ...] = (),
    replay: Callable[[object, Game[Any, Any]], Any] | None = None,
    speed_ups: SpeedUps = SpeedUps(),  # noqa: B008 (it is immutable)
    notation: Notation = Notation(),  # noqa: B008
) -> Game[B, M]:
    """`game`, signed."""
    origin = Origin(game, keys, replay, speed_ups, notation)

    def signed(name: str) -> Any:
        return getattr(game, name) and Signed(getattr(game, name), origin)

    view = game.view and replace(game.view, _written_for=game)
    return replace(game, view=view, **{name: signed(name) for name in SIGNED})


def unsigned(function: Any) -> Any:
    """The function itself."""
    return function.function if isinstance(function, Signed) else function


def origin_of(game: Game[Any, Any], name: str, *kept: str) -> Origin | None:
    """The built-in game that the field `name` is from, if the fields `kept` are still its too."""
    function = getattr(game, name)
    if not isinstance(function, Signed):
        return None
    return function.origin if keeps(game, function.origin.game, (name, *kept)) else None


def keeps(game: Game[Any, Any], original: Game[Any, Any], names: tuple[str, ...]) -> bool:
    """Whether those fields of `game` are still the `original`'s."""
    return all(unsigned(getattr(game, name)) == getattr(original, name) for name in names)


def current(game: Game[B, M]) -> Game[B, M]:
    """`game` without what was proved for other rules, and with a `prepare` that goes by its own."""
    stale = pmap(
        {
            name: origin
            for name in ("key", "order", "prepare")
            if (origin := origin_of(game, name)) and not origin_of(game, name, *RULES)
        }
    )
    if not stale:
        return game
    read = stale.get("prepare")
    return replace(
        game,
        key=None if "key" in stale else game.key,
        order=None if "order" in stale else game.order,
        prepare=partial(prepare_variant, game, read) if read else game.prepare,
    )


def prepare_variant(game: Game[Any, Any], origin: Origin, given: object) -> Any:
    """A variant's board. The old `prepare` cannot judge what new rules lead to, so one that is in
    the form that `play` returns, immutable and complete, is not refused.
    """
    starts = (game.start, origin.game.start)
    alike = tuple([start for start in starts if is_in_the_form_of(start, given, origin.keys)])
    has_new_play = not origin_of(game, "prepare", "play")
    if has_new_play and any(holds_the_same_kinds(start, given) for start in alike):
        return given
    try:
        return as_the_origin_reads(game, origin, given)
    except BadInputError as refusal:
        # Where a board is its list of moves, replaying those was already by the new rules.
        is_a_list = "board" in origin.keys and "board" in origin.game.start
        was_replayed = is_a_list and isinstance(given, Mapping)
        if was_replayed or origin_of(game, "prepare", "play", "moves", "players"):
            raise
        if alike:
            return given
        if not isinstance(given, Mapping):
            raise
        raise BadInputError(
            f"{refusal}; or if the variant allows this board, give it as `play` returns one: "
            "a pmap that has every key, and tuples for lists"
        ) from None


def is_in_the_form_of(start: Any, given: Any, keys: tuple[str, ...]) -> bool:
    """Whether `given` is immutable, of the same type as `start`, and with the same of `keys`."""
    if start is None or type(given) is not type(start) or not is_hashable(given):
        return False
    return not isinstance(given, Mapping) or all((key in given) == (key in start) for key in keys)


def holds_the_same_kinds(start: Any, given: Any) -> bool:
    """Whether, wherever the map `start` has a tuple, a vector or a set, so has `given`."""
    if not isinstance(start, Mapping):
        return type(start) not in (tuple, str)  # which may be how the old game's are written
    shared = (key for key in start if key in given and isinstance(start[key], Collection))
    return all(type(given[key]) is type(start[key]) for key in shared)


def as_the_origin_reads(game: Game[Any, Any], origin: Origin, given: object) -> Any:
    """The board, with any keys of its own kept, since the new rules may need them."""
    original: Any = origin.game
    ready = origin.replay(given, game) if origin.replay else original.prepare(given)
    if not isinstance(given, Mapping) or not isinstance(ready, Mapping):
        return ready
    own = own_keys(given, origin.keys)
    return own.update(ready) if own else ready


def own_keys(board: Mapping[Any, Any], known: Collection[str]) -> PMap[Any, Any]:
    """What a variant has added to a board, frozen."""
    return pmap({key: freeze(board[key]) for key in board if key not in known})


def notation_of(game: Game[Any, Any]) -> Notation:
    """How the game is written. Each part lapses with the function that it rests on."""
    shown, read = origin_of(game, "show"), origin_of(game, "prepare")
    moved = origin_of(game, "prepare", "moves") or origin_of(game, "show", "moves")
    seen, written, spoken = (each.notation if each else Notation() for each in (shown, read, moved))
    return seen._replace(
        example=written.example,
        forms=written.forms,
        keys=read.keys if read else (),
        spelling=spoken.spelling,
    )


def view_of(game: Game[B, M]) -> View[B, M]:
    """The game's view, less whatever a built-in one said of rules that have been replaced."""
    view = game.view or NO_VIEW
    original = view._written_for
    if original is None or keeps(game, original, ALL_SEEN):
        return view
    stale = tuple(
        name
        for name, rules in RESTS_ON
        if is_inherited(view, name) and not keeps(game, original, rules)
    )
    lapsed = (*stale, "cells") if "grid" in stale else stale
    return replace(view, **dict.fromkeys(lapsed))
