"""A search as it is shown: what it visited, what it pruned, and the words for both."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fnsearch.explaining.tracing import Trace, best_child
from fnsearch.rules.notation import untitled
from fnsearch.rules.wording import number
from fnsearch.text import label, one_line, printable

MOST_COLUMNS = 40
MOST_LINES = 16


class Look(NamedTuple):
    """How to show one search."""

    show: Callable[[Any], str] | None = None
    title: Callable[[Any], str] = untitled
    name: Callable[[Any], str] = label
    players: tuple[str, str] = ("Player 1", "Player 2")
    has_winner: bool = False
    prune: bool = True
    cut_on_equal: bool = True
    #: Whether the search went from right to left.
    mirrored: bool = False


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

    def part(of: Trace, twin: Trace | None, probability: str, pruned: bool, best: bool) -> Part:
        chosen = best_child(of) if best else None

        def child(n: int) -> Part:
            unpruned = twin.children[n] if twin else None
            chance = number(of.odds[n][1]) if of.odds else ""
            if n < len(of.children):
                return part(of.children[n], unpruned, chance, pruned, of.children[n] is chosen)
            if unpruned:
                return part(unpruned, unpruned, chance, True, False)
            return Part(
                look.name(of.skipped[n - len(of.children)]), "", None, "", (), True, False, ()
            )

        move = look.name(of.path[-1]) if of.path else ""
        children = tuple([child(n) for n in range(len(of.children) + len(of.skipped))])
        title = shortened(one_line(look.title(of.board)))
        return Part(move, probability, of, title, board_lines(of, look), pruned, best, children)

    return part(trace, whole, "", False, True)


def board_lines(trace: Trace, look: Look) -> tuple[str, ...]:
    """The board's text, cut to fit a card."""
    lines = tuple(printable(str(look.show(trace.board))).splitlines()) if look.show else ()
    kept = lines if len(lines) <= MOST_LINES else (*lines[: MOST_LINES - 1], "…")
    return tuple(map(shortened, kept))


def shortened(text: str) -> str:
    """`text`, cut to fit a card."""
    return text if len(text) <= MOST_COLUMNS else text[: MOST_COLUMNS - 1] + "…"


def window(trace: Trace) -> str:
    """The window that the node was entered with."""
    return f"α={number(trace.alpha)} β={number(trace.beta)}"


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
    sign, value = relation(trace), number(trace.value)
    if is_guess(trace, look):
        return f"≈ {value}" if sign == "=" else f"{sign} ≈{value}"
    return f"{sign} {value}" if trace.children else value
