"""A search as it is shown: what it visited, what it pruned, and the words for both."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fnsearch.explaining.tracing import Trace, best_child
from fnsearch.rules.notation import untitled
from fnsearch.rules.referee import Rules
from fnsearch.rules.typevars import B, M
from fnsearch.rules.viewing import board_text, move_words
from fnsearch.rules.wording import number
from fnsearch.text import label, one_line, printable

MOST_COLUMNS = 40
MOST_LINES = 16


def numbered(board: Any, move: Any) -> str:
    """A move as it is written in Python."""
    return label(move)


class Look(NamedTuple):
    """How to show one search."""

    prune: bool = True
    cut_on_equal: bool = True
    #: Whether the search went from right to left.
    mirrored: bool = False
    show: Callable[[Any], str] | None = None
    title: Callable[[Any], str] = untitled
    #: `name(board, move)`.
    name: Callable[[Any, Any], str] = numbered
    #: Their names, if the game gives any. There is only one in a game for one.
    players: tuple[str, ...] = ()
    scale: str = ""
    has_winner: bool = False
    digits: int = 6


def dressed(look: Look, rules: Rules[B, M]) -> Look:
    """`look`, with the game's own boards and words."""
    view, is_a_tree = rules.view, rules.notation.is_a_tree
    # `show` comes first, since a grid may have labels, and cards are small.
    show = rules.show or (partial(board_text, rules) if view.grid else None)
    return look._replace(
        show=None if is_a_tree else show,
        title=rules.notation.title,
        name=numbered if is_a_tree else partial(move_words, rules),
        players=tuple(map(one_line, view.players or ())),
        scale="" if is_a_tree else one_line(view.scale or ""),
        has_winner=rules.has_winner,
    )


def rounded(look: Look, traces: tuple[Trace, ...]) -> Look:
    """`look`, with no more digits than it takes to tell the search's estimates apart."""
    values = frozenset(trace.value for trace in traces)
    enough = (n for n in range(2, 6) if len(frozenset(number(x, n) for x in values)) == len(values))
    return look._replace(digits=next(enough, 6)) if look.has_winner else look


class Part(NamedTuple):
    """A node of the scene. Its children are in the order of the search."""

    move: str
    probability: str
    #: What is known of the node. A pruned one has this only if the whole tree is small.
    trace: Trace | None
    title: str
    board: tuple[str, ...]
    pruned: bool
    best: bool  # on the best line
    children: "tuple[Part, ...]"


def scene(trace: Trace, whole: Trace | None, look: Look) -> Part:
    """The scene of a search. `whole`, the same search unpruned, fills in what it cut off."""

    def part(of: Trace, twin: Trace | None, way: tuple[str, str], pruned: bool, best: bool) -> Part:
        chosen = best_child(of) if best else None

        def child(n: int, move: Any) -> Part:
            unpruned = twin.children[n] if twin else None
            there = look.name(of.board, move), number(of.odds[n][1]) if of.odds else ""
            if n < len(of.children):
                return part(of.children[n], unpruned, there, pruned, of.children[n] is chosen)
            if unpruned:
                return part(unpruned, unpruned, there, True, False)
            return Part(*there, None, "", (), True, False, ())

        moves = (*(each.path[-1] for each in of.children), *of.skipped)
        children = tuple([child(n, move) for n, move in enumerate(moves)])
        title = shortened(one_line(look.title(of.board)))
        return Part(*way, of, title, board_lines(of, look), pruned, best, children)

    return part(trace, whole, ("", ""), False, True)


def board_lines(trace: Trace, look: Look) -> tuple[str, ...]:
    """The board's text, cut to fit a card."""
    lines = tuple(printable(str(look.show(trace.board))).splitlines()) if look.show else ()
    kept = lines if len(lines) <= MOST_LINES else (*lines[: MOST_LINES - 1], "…")
    return tuple(map(shortened, kept))


def shortened(text: str) -> str:
    """`text`, cut to fit a card."""
    return text if len(text) <= MOST_COLUMNS else text[: MOST_COLUMNS - 1] + "…"


def window(trace: Trace, look: Look) -> str:
    """The window that the node was entered with."""
    return f"α={number(trace.alpha, look.digits)} β={number(trace.beta, look.digits)}"


def relation(trace: Trace) -> str:
    """How the node's true value stands to the one that it returned: pruning may leave a bound."""
    if trace.complete or trace.odds or trace.alpha < trace.value < trace.beta:
        return "="
    return "≥" if trace.value >= trace.beta else "≤"


def is_guess(trace: Trace, look: Look) -> bool:
    """Whether the value rests on an estimate. A forced win or loss does not."""
    return trace.guessed and not (look.has_winner and not -1 < trace.value < 1)


def verdict(trace: Trace, look: Look) -> str:
    """The node's value, with ≥ or ≤ for a bound, and ≈ for a guess."""
    sign, value = relation(trace), number(trace.value, look.digits)
    if is_guess(trace, look):
        return f"≈ {value}" if sign == "=" else f"{sign} ≈{value}"
    return f"{sign} {value}" if trace.children else value
