"""Variants: what still holds of a built-in game after a user replaces some of its functions.

Nim's `key` says that the order of the heaps does not matter, and a new rule could make that false.
So each built-in function that depends on the rules is *tagged* with the game that it was written
for. `rules_of` drops or adapts it when those rules have changed. No other file knows about tags,
and a `Game` is no more than its fields, however it was put together.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from pyrsistent import PMap, freeze, pmap

from fnsearch.errors import BadInputError
from fnsearch.rules.arguments import if_legal, replayed, require_list
from fnsearch.rules.checked_rules import Rules, is_hashable, with_checks
from fnsearch.rules.game import Game, require_game
from fnsearch.rules.typevars import B, M
from fnsearch.rules.view import Notation, View

RULES = ("moves", "play", "turn", "winner", "points", "chance", "players")
#: The functions of a built-in game that were written for its own RULES.
TAGGED = ("prepare", "show", "key", "order")
#: Each field of a built-in view, with the fields of the game that it describes.
DESCRIBES = (
    *((name, ("show", "moves", "play", "prepare")) for name in ("move", "grid", "cells")),
    ("players", ("turn", "play", "players")),
    ("scale", ("winner", "points", "estimate", "players")),
)
ALL_DESCRIBED = tuple(frozenset(name for _, names in DESCRIBES for name in names))
NO_VIEW: View[Any, Any] = View()


class SpeedUps(NamedTuple):
    """What a built-in game knows that makes its search faster. None changes an answer."""

    shortlist: Callable[[Any], tuple[Any, ...]] | None = None  # as in `Rules`
    bounds: Callable[[Any], tuple[int, int]] | None = None
    #: `compact(rules, board)` gives the same rules and board, in a faster form.
    compact: Callable[[Rules[Any, Any], Any], tuple[Rules[Any, Any], Any]] | None = None


class Origin(NamedTuple):
    """A built-in game as it was written, and what else is known about it."""

    game: Game[Any, Any]
    #: The keys of a board map that its `prepare` reads.
    keys: tuple[str, ...]
    #: Splits a caller's board into a start and a list of moves, which a variant can then replay.
    start_and_moves: Callable[[object], tuple[Any, object]] | None
    speed_ups: SpeedUps
    notation: Notation


@dataclass(frozen=True)
class TaggedFunction:
    """One of a built-in game's functions, tagged with the game that it was written for."""

    function: Callable[..., Any]
    origin: Origin = field(repr=False, compare=False)

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


@dataclass(frozen=True, kw_only=True, eq=False)
class TaggedView(View[B, M]):
    """A built-in game's view, tagged likewise. It equals any View that has the same fields."""

    written_for: Any = field(repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and view_fields(self) == view_fields(other)

    __hash__ = View.__hash__

    def _has_names_for(self, players: int) -> bool:
        """Names that came with the game are never refused: `view_of` drops them if need be."""
        return self.players == self.written_for.view.players or super()._has_names_for(players)


def view_fields(view: View[Any, Any]) -> PMap[str, Any]:
    """The fields of a view, by name."""
    return pmap({name: getattr(view, name) for name, _ in DESCRIBES})


def built_in(
    game: Game[B, M],
    *,
    keys: tuple[str, ...] = (),
    start_and_moves: Callable[[object], tuple[B, object]] | None = None,
    speed_ups: SpeedUps = SpeedUps(),  # noqa: B008 (it is immutable)
    notation: Notation = Notation(),  # noqa: B008
) -> Game[B, M]:
    """Return `game`, with its view and its TAGGED functions tagged."""
    origin = Origin(game, keys, start_and_moves, speed_ups, notation)

    def tagged(name: str) -> Any:
        return getattr(game, name) and TaggedFunction(getattr(game, name), origin)

    view = game.view and TaggedView(**view_fields(game.view), written_for=game)
    return replace(game, view=view, **{name: tagged(name) for name in TAGGED})


def untagged(function: Any) -> Any:
    """Return the function itself, without any tag."""
    return function.function if isinstance(function, TaggedFunction) else function


def origin_of(game: Game[Any, Any], name: str, *kept: str) -> Origin | None:
    """The built-in game that the field `name` is from, unless it or one of `kept` was replaced."""
    function = getattr(game, name)
    if not isinstance(function, TaggedFunction):
        return None
    return function.origin if keeps(game, function.origin.game, (name, *kept)) else None


def keeps(game: Game[Any, Any], original: Game[Any, Any], names: tuple[str, ...]) -> bool:
    """Whether those fields of `game` are still the `original`'s."""
    return all(untagged(getattr(game, name)) == getattr(original, name) for name in names)


def rules_of(game: Game[B, M]) -> Rules[B, M]:
    """Turn a Game into the Rules that the package uses. Each public function does this once.

    They check their own answers, and keep whatever still holds of a built-in game.
    """
    checked = checked_unless_ours(without_stale_rules(require_game(game)))
    rules = checked._replace(notation=notation_of(game), view=view_of(game))
    return rules._replace(speed_up=partial(sped_up, game, rules))


def without_stale_rules(game: Game[B, M]) -> Game[B, M]:
    """Drop a `key` or an `order` that was proved for other rules, and adapt such a `prepare`."""
    stale = {
        name: origin
        for name in ("key", "order", "prepare")
        if (origin := origin_of(game, name)) and not origin_of(game, name, *RULES)
    }
    if not stale:
        return game
    reader = stale.get("prepare")
    return replace(
        game,
        key=None if "key" in stale else game.key,
        order=None if "order" in stale else game.order,
        prepare=partial(prepare_variant, game, reader) if reader else game.prepare,
    )


def checked_unless_ours(game: Game[B, M]) -> Rules[B, M]:
    """Add the checks, but leave them off a built-in game's functions that run at every node."""
    rules = with_checks(game)
    if not origin_of(game, "key", *RULES) and not origin_of(game, "prepare", *RULES):
        return rules
    return rules._replace(
        moves=untagged(game.moves),
        play=game.play,
        turn=game.turn,
        key=untagged(game.key) if origin_of(game, "key") else rules.key,
        is_key_closed=origin_of(game, "key") is not None,
        order=untagged(game.order) if origin_of(game, "order") else rules.order,
    )


def sped_up(
    game: Game[B, M], rules: Rules[B, M], board: B, exact: bool
) -> tuple[Rules[Any, M], Any]:
    """Return the rules and the board in the fastest form that gives the same answers."""
    origin = origin_of(game, "key", *RULES)
    if origin is None:
        return rules, board
    if not exact and not origin_of(game, "key", "estimate"):
        return rules._replace(key=None), board  # a new estimate may tell mirror images apart
    shortlist, bounds, compact = origin.speed_ups
    is_our_order = origin_of(game, "order") is not None
    informed = rules._replace(bounds=bounds, shortlist=shortlist if is_our_order else None)
    quick, start = compact(informed, board) if compact and is_our_order else (informed, board)
    # What `bounds` and `shortlist` can prove lies past any depth limit.
    return (quick if exact else quick._replace(bounds=None, shortlist=None)), start


def prepare_variant(game: Game[Any, Any], origin: Origin, given: object) -> Any:
    """Do the work of `prepare` for a variant of a built-in game.

    The built-in `prepare` cannot judge what new rules lead to. So a board is accepted as it is if
    it looks like one that `play` returns: immutable, and with every key.
    """
    starts = (game.start, origin.game.start)
    alike = tuple([start for start in starts if is_in_the_form_of(start, given, origin.keys)])
    has_new_play = not origin_of(game, "prepare", "play")
    if has_new_play and any(holds_the_same_kinds(start, given) for start in alike):
        return given
    try:
        return read_and_replay(game, origin, given)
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


def read_and_replay(game: Game[Any, Any], origin: Origin, given: Any) -> Any:
    """Read a board as the built-in game does, but play its moves by the variant's rules.

    Keys that the built-in game does not know are kept, since the new rules may need them.
    """
    original: Any = origin.game
    ready = replay(game, origin, given) if origin.start_and_moves else original.prepare(given)
    if not isinstance(given, Mapping) or not isinstance(ready, Mapping):
        return ready
    own = own_keys(given, origin.keys)
    return own.update(ready) if own else ready


def replay(game: Game[Any, Any], origin: Any, given: Any) -> Any:
    """Play a caller's list of moves by the variant's rules."""
    start, moves = origin.start_and_moves(given)
    if "board" not in start:
        return replayed(start, moves, if_legal(game))
    # The rules may read keys of their own. Only a new `play` can have changed those.
    is_as_it_began = origin_of(game, "prepare", "play") or not require_list("'board'", moves)
    return replayed(
        own_keys(given if is_as_it_began else game.start, start).update(start),
        moves,
        if_legal(game),
    )


def own_keys(board: object, known: Collection[str]) -> PMap[Any, Any]:
    """What a variant has added to a board map, frozen."""
    if not isinstance(board, Mapping):
        return pmap()
    return pmap({key: freeze(board[key]) for key in board if key not in known})


def notation_of(game: Game[Any, Any]) -> Notation:
    """Say how the game is written down. Each part is dropped if its function was replaced."""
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
    """The game's view, without anything that a built-in one said about rules since replaced."""
    view = game.view or NO_VIEW
    if not isinstance(view, TaggedView) or keeps(game, view.written_for, ALL_DESCRIBED):
        return view
    original = view.written_for
    stale = tuple(
        name
        for name, rules in DESCRIBES
        if getattr(view, name) == getattr(original.view, name) and not keeps(game, original, rules)
    )
    return replace(view, **dict.fromkeys((*stale, "cells") if "grid" in stale else stale))
