"""Where each node of a picture goes. Every subtree has a column to itself, so none can overlap."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from fnsearch.explaining.narration import Address, verdict, window
from fnsearch.explaining.tracing import Trace, best_child
from fnsearch.text import label, printable

CHARACTER = 8  # pixels; a little more than any monospace font takes at 12
LINE = 15
PADDING = 6
GAP = 8
GLYPH = 18
DROP = 52  # from one row of cards to the next
MOST_COLUMNS = 40
MOST_LINES = 16


class Card(NamedTuple):
    """A node as it is drawn."""

    address: Address
    move: str
    role: str
    headline: str
    window: str
    board: tuple[str, ...]
    pruned: bool
    best: bool  # on the best line
    width: int
    height: int
    span: int  # the width of its column
    children: "tuple[Card, ...]"


def text_width(text: str) -> int:
    """Pixels enough for `text`. Wide scripts and emoji take two columns."""
    return CHARACTER * sum(2 if east_asian_width(each) in "WF" else 1 for each in text)


def shortened(text: str) -> str:
    """`text`, cut to fit a card."""
    return text if len(text) <= MOST_COLUMNS else text[: MOST_COLUMNS - 1] + "…"


def cards(
    trace: Trace,
    unpruned: Trace | None,
    show: Callable[[Any], str] | None,
    widest: Callable[[Address], int],
) -> Card:
    """The cards for a search. `unpruned`, if given, fills in the branches that it cut off.

    `widest` is the room that a node needs for anything else that will stand as its headline.
    """

    def board_lines(of: Trace) -> tuple[str, ...]:
        lines = tuple(printable(str(show(of.board))).splitlines()) if show else ()
        kept = lines if len(lines) <= MOST_LINES else (*lines[: MOST_LINES - 1], "…")
        return tuple(map(shortened, kept))

    def sized(card: Card) -> Card:
        glyph = GLYPH if card.role in ("MAX", "MIN", "DICE") else 0
        headline = glyph + max(text_width(card.headline), widest(card.address))
        lines = tuple(filter(None, (card.window,))) + card.board
        width = max((headline, 2 * CHARACTER, *map(text_width, lines))) + 2 * PADDING
        own = max(width, text_width(shortened(card.move))) + GAP
        span = max(own, sum(child.span for child in card.children))
        return card._replace(width=width, height=LINE * (1 + len(lines)) + 2 * PADDING, span=span)

    def card(of: Trace, whole: Trace | None, address: Address, pruned: bool, best: bool) -> Card:
        def child(n: int) -> Card:
            twin = whole.children[n] if whole else None
            if n < len(of.children):
                leads = best and of.children[n] is best_child(of)
                return card(of.children[n], twin, (*address, n), pruned, leads)
            if twin:
                return card(twin, twin, (*address, n), True, False)
            move = label(of.skipped[n - len(of.children)])
            return sized(Card((*address, n), move, "", "?", "", (), True, False, 0, 0, 0, ()))

        unseen = pruned and bool(of.children)
        return sized(
            Card(
                address=address,
                move=label(of.path[-1]) if of.path else "",
                role=of.role,
                headline="?" if unseen else verdict(of),
                window=window(of) if of.children and not pruned else "",
                board=board_lines(of),
                pruned=pruned,
                best=best,
                width=0,
                height=0,
                span=0,
                children=tuple([child(n) for n in range(len(of.children) + len(of.skipped))]),
            )
        )

    return card(trace, unpruned, (), False, True)


def rows(level: tuple[Card, ...]) -> tuple[int, ...]:
    """The height of each row of cards, from this level down."""
    below = tuple(child for card in level for child in card.children)
    return (max(card.height for card in level), *(rows(below) if below else ()))


def centres(card: Card, centre: int) -> tuple[int, ...]:
    """The middle of each child's column, given the middle of the card's."""
    spans = tuple(child.span for child in card.children)
    lefts = accumulate(spans, initial=centre - sum(spans) // 2)
    return tuple(left + span // 2 for left, span in zip(lefts, spans, strict=False))
