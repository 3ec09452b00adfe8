"""Drawing a trace, with the cards and lines of `explain`'s pictures."""

from itertools import accumulate
from typing import NamedTuple

from toolz import concat

from fnsearch.explaining.markup import Element, render
from fnsearch.explaining.picture import (
    ELBOW,
    GAP,
    HEIGHT,
    LINE,
    MARGIN,
    NONE,
    PADDING,
    PAGE_WIDTH,
    ROW,
    Card,
    Drawing,
    elbow,
    outline,
    sheet,
    text,
    text_width,
    upright,
)
from fnsearch.explaining.scene import shortened

MOST_DRAWN = 1000
PAGE_HEIGHT = 1270  # pixels, on Letter paper that is PAGE_WIDTH wide
MOST_COLUMNS = 80  # for a call, before its outcome


class Box(NamedTuple):
    """The words for one call."""

    name: str
    arguments: tuple[str, ...]
    #: Its board, in rows; and the same on one line. Both are empty if it has none.
    board: tuple[str, ...]
    flat_board: tuple[str, ...]
    outcome: str
    calls: "tuple[Box, ...]"


def trace_picture(root: Box) -> str:
    """Draw the calls as an upright tree if that fits on a page, and otherwise indented."""
    cards = card_of(root)
    tree = upright(cards)
    fits = tree.width <= PAGE_WIDTH and tree.height <= PAGE_HEIGHT
    parts, width, height, _roles = tree if fits else indented(root, cards)
    return render(sheet(f"The calls that {root.name} made", width, height + MARGIN, parts)) + "\n"


def card_of(box: Box) -> Card:
    """Make a card for each call: its name, its arguments and outcome, and then its board."""
    captions = tuple(map(shortened, (*box.arguments, box.outcome)))
    name, board = shortened(box.name), tuple(map(shortened, box.board))
    children = tuple([card_of(each) for each in box.calls])
    width = max(map(text_width, (name, *captions, *board))) + 2 * PADDING
    height = LINE * (1 + len(captions) + len(board)) + 2 * PADDING
    span = max(width + GAP, sum(each.span for each in children))
    return Card("", "", name, captions, board, False, False, width, height, span, children)


def indented(root: Box, plain: Card) -> Drawing:
    """Draw a call on each row, below and to the right of its caller, in the style of `plain`."""

    def drawn(box: Box, left: int, top: int) -> tuple[Element, ...]:
        words = one_row(box)
        tops = accumulate((ROW * count(each) for each in box.calls), initial=top + ROW)
        places = tuple(zip(box.calls, tops, strict=False))
        foot = left + ELBOW // 2, top + HEIGHT
        lines = concat(elbow(foot, (left + ELBOW, at + HEIGHT // 2), plain) for _, at in places)
        frame = outline(plain, left, top, text_width(words) + 2 * PADDING, HEIGHT)
        label = text(words, left + PADDING, top + HEIGHT - 5, "start")
        below = concat(drawn(each, left + ELBOW, at) for each, at in places)
        return (("g", NONE, *lines, frame, label), *below)

    return Drawing(
        drawn(root, MARGIN, MARGIN), reach(root) + 2 * MARGIN, MARGIN + ROW * count(root)
    )


def one_row(box: Box) -> str:
    """Write a call on one row, cut to fit a page."""
    call = f"{box.name}({', '.join((*box.flat_board, *box.arguments))})"
    kept = call if len(call) <= MOST_COLUMNS else call[: MOST_COLUMNS - 1] + "…"
    return f"{kept} {shortened(box.outcome)}"


def count(box: Box) -> int:
    """How many rows a call and its calls take."""
    return 1 + sum(map(count, box.calls))


def reach(box: Box) -> int:
    """How wide a call and its calls are."""
    return max((text_width(one_row(box)) + 2 * PADDING, *(ELBOW + reach(c) for c in box.calls)))
