"""Where each node of a picture goes. Every subtree has a column to itself, so none can overlap."""

from itertools import accumulate
from typing import NamedTuple

from fnsearch.explaining.scene import SceneNode, Style, shortened, value_text, window_text
from fnsearch.text import display_width

CHARACTER = 8  # pixels; a little more than any monospace font takes at 12
LINE = 15
PADDING = 6
GAP = 8
GLYPH = 18
DROP = 52  # from one row of cards to the next
TO_FILL_IN = "     "


class Card(NamedTuple):
    """A node as it is drawn. Its children are from left to right."""

    move: str
    role: str
    headline: str
    captions: tuple[str, ...]  # its name and its window
    board: tuple[str, ...]
    pruned: bool
    best: bool  # on the best line
    width: int
    height: int
    span: int  # the width of its column
    children: "tuple[Card, ...]"


def text_width(text: str) -> int:
    """The pixels that `text` needs, at most."""
    return CHARACTER * display_width(text)


def card_of(part: SceneNode, style: Style, blank: bool) -> Card:
    """Make a card for each node of a scene. `blank` leaves out all that the search found."""
    trace, role = part.trace, part.trace.role if part.trace else ""
    is_inner = role in ("MAX", "MIN", "DICE")
    is_unknown = trace is None or (is_inner and (part.pruned or blank))
    unknown = TO_FILL_IN if blank else "?"
    headline = unknown if trace is None or is_unknown else value_text(trace, style)
    bounds = (
        window_text(trace, style)
        if trace and style.prune and role in ("MAX", "MIN") and not is_unknown
        else ""
    )
    captions = tuple(filter(None, (part.title, bounds)))
    move = f"{part.move} (p={part.probability})" if part.probability else part.move
    order = -1 if style.mirrored and role != "DICE" else 1
    children = tuple([card_of(child, style, blank) for child in part.children[::order]])
    lines = captions + part.board
    widest = (GLYPH * is_inner + text_width(headline), 2 * CHARACTER, *map(text_width, lines))
    width, height = max(widest) + 2 * PADDING, LINE * (1 + len(lines)) + 2 * PADDING
    span = max(max(width, text_width(shortened(move))) + GAP, sum(each.span for each in children))
    pruned, best = part.pruned and not blank, part.best and not blank
    return Card(
        move, role, headline, captions, part.board, pruned, best, width, height, span, children
    )


def row_heights(level: tuple[Card, ...]) -> tuple[int, ...]:
    """The height of each row of cards, from this level down."""
    below = tuple(child for card in level for child in card.children)
    return (max(card.height for card in level), *(row_heights(below) if below else ()))


def centres(card: Card, centre: int) -> tuple[int, ...]:
    """The middle of each child's column, given the middle of the card's."""
    spans = tuple(child.span for child in card.children)
    lefts = accumulate(spans, initial=centre - sum(spans) // 2)
    return tuple(left + span // 2 for left, span in zip(lefts, spans, strict=False))
