"""Drawing a wide tree on its side, with the root on the left, so that it grows down the page."""

from itertools import accumulate

from pyrsistent import PMap, pmap
from toolz import concat

from fnsearch.explaining.layout import GLYPH, PADDING, Card, text_width
from fnsearch.explaining.markup import Element
from fnsearch.explaining.picture import (
    CUT,
    FADED,
    MARGIN,
    NONE,
    THICK,
    Drawing,
    cross,
    glyph,
    ink,
    outline,
    stroke,
    text,
)
from fnsearch.explaining.scene import shortened

ROW = 21
HEIGHT = 18  # of a card
ELBOW = 16


def sideways(root: Card) -> Drawing:
    """The tree, with each node's first move at the top."""
    widths = tuple(column_widths((root,)))
    lefts = tuple(accumulate((sum(each) + 2 * ELBOW for each in widths), initial=MARGIN))

    def drawn(card: Card, depth: int, top: int, parent: tuple[int, int] | None) -> Element:
        name_width, _ = widths[depth]
        x, y = lefts[depth] + name_width, top + ROW * leaf_count(card) // 2
        fork = (lefts[depth + 1] - 3 * ELBOW // 2, y)
        tops = tuple(accumulate((ROW * leaf_count(child) for child in card.children), initial=top))
        places = tuple(zip(card.children, tops, strict=False))
        below = tuple([drawn(child, depth + 1, at, fork) for child, at in places])
        cut = (
            at + ROW * leaf_count(child) // 2 for child, at in places if child.pruned > card.pruned
        )
        marks = (cross(fork[0] + ELBOW * 3 // 4, at, CUT) for at in cut)
        stem = elbow((x + card_width(card), y), fork, card) if card.children else ()
        arrow = elbow(parent, (x - name_room(card), y), card) if parent else ()
        name = text(shortened(card.move), x - PADDING, y + 4, "end", pmap({"fill": FADED}))
        return ("g", NONE, *arrow, *stem, name, *sideways_face(card, x, y), *below, *marks)

    parts = (drawn(root, 0, MARGIN, None),)
    return Drawing(parts, lefts[-1] - 2 * ELBOW + MARGIN, MARGIN + ROW * leaf_count(root))


def leaf_count(card: Card) -> int:
    """How many lines a subtree takes."""
    return sum(map(leaf_count, card.children)) or 1


def column_widths(level: tuple[Card, ...]) -> tuple[tuple[int, int], ...]:
    """The room for the moves' names and for the cards, at each depth from this one down."""
    below = tuple(concat(card.children for card in level))
    widths = max(map(name_room, level)), max(map(card_width, level))
    return (widths, *(column_widths(below) if below else ()))


def card_text(card: Card) -> str:
    """All that is on a card, in one line."""
    return "  ".join((card.headline, *card.captions))


def name_room(card: Card) -> int:
    """The width of the move's name."""
    return text_width(shortened(card.move)) + 2 * PADDING if card.move else 0


def card_width(card: Card) -> int:
    """The width of the card itself."""
    return GLYPH * len(glyph(card.role, 0, 0)) + text_width(card_text(card)) + 2 * PADDING


def elbow(start: tuple[int, int], end: tuple[int, int], card: Card) -> tuple[Element, ...]:
    """A line that goes up or down, and then across."""
    path: PMap[str, object] = pmap(
        {"d": f"M{start[0]} {start[1]}V{end[1]}H{end[0]}", "fill": "none"}
    )
    styles = (stroke(card), THICK) if card.best else (stroke(card),)
    return tuple(("path", path.update(style)) for style in styles)


def sideways_face(card: Card, left: int, middle: int) -> tuple[Element, ...]:
    """The card, with its words."""
    shape = glyph(card.role, left + PADDING, middle + 4)
    label = text(
        card_text(card), left + PADDING + GLYPH * len(shape), middle + 4, "start", ink(card)
    )
    return (outline(card, left, middle - HEIGHT // 2, card_width(card), HEIGHT), *shape, label)
