"""Drawing the cards as SVG, on a background of their own, so that they read on a dark page too.

Colour only repeats what shape says: a dashed outline is pruned, and a thick line is best.
"""

from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple

from pyrsistent import PMap, pmap
from toolz import concat

from fnsearch.explaining.layout import (
    CHARACTER,
    DROP,
    GLYPH,
    LINE,
    PADDING,
    Card,
    centres,
    row_heights,
    text_width,
)
from fnsearch.explaining.markup import Element
from fnsearch.explaining.scene import Style, shortened
from fnsearch.text import display_width

PAPER, CARD, INK, FADED = "#fbfaf6", "#ffffff", "#1f2430", "#6b7280"
BEST, CUT, BLUE, AMBER = "#0b7a53", "#b42318", "#1d5fbf", "#b45309"
MARGIN = 16
KEY_WIDTH = 560
NONE: PMap[str, object] = pmap()
DASHED: PMap[str, object] = pmap({"stroke": FADED, "stroke-dasharray": "4 3"})
THICK: PMap[str, object] = pmap({"stroke": BEST, "stroke-width": 4})


class Drawing(NamedTuple):
    """A tree, and the room that it takes."""

    parts: tuple[Element, ...]
    width: int
    height: int


def picture(tree: Drawing, style: Style, blank: bool) -> Element:
    """The whole picture, with its key."""
    width, key_top = max(tree.width, KEY_WIDTH + 2 * MARGIN), tree.height + 2 * MARGIN
    left, notes = (width - KEY_WIDTH) // 2, () if blank else notes_on(style)
    below = (
        text(note, left, key_top + 6 + LINE * n, "start", pmap({"fill": FADED}))
        for n, note in enumerate(notes, 1)
    )
    centred = ("g", pmap({"transform": f"translate({(width - tree.width) // 2})"}), *tree.parts)
    parts = (centred, *key(left, key_top, len(style.players) == 1, blank), *below)
    title = "A game tree" if blank else "An alpha-beta search, with the branches that it pruned"
    return sheet(title, width, key_top + (LINE * len(notes) + 6) * bool(notes) + MARGIN, parts)


def notes_on(style: Style) -> tuple[str, ...]:
    """The lines under the key: what the numbers mean, and who is who."""
    roles = zip(("MAX", "MIN"), style.players, strict=False)
    sides = ", and ".join(
        f"{role} is {name}"
        for role, name in roles
        if name != role and not name.startswith("Player")
    )
    about = f"{sides}{'.' * bool(sides)} {style.scale}".strip()
    # A line of wide letters takes twice the room.
    most = KEY_WIDTH // CHARACTER // (1 if display_width(about) == len(about) else 2)
    values = "Values are MAX's. ≤ and ≥ are bounds left by pruning; ≈ is an estimate."
    return (values, *tuple(wrap(about, most)))


def upright(root: Card) -> Drawing:
    """Draw the tree with its root at the top."""
    tops = tuple(accumulate((height + DROP for height in row_heights((root,))), initial=MARGIN))
    width = root.span + 2 * MARGIN

    def drawn(
        card: Card, x: int, depth: int, parent: tuple[int, int] | None
    ) -> tuple[Element, ...]:
        top, foot = tops[depth], (x, tops[depth + 1] - DROP)
        stem = (line(x, top + card.height, *foot, stroke(card)),) if card.children else ()
        arrow = edge(card, parent, x, top) if parent else ()
        places = tuple(zip(card.children, centres(card, x), strict=True))
        below = tuple([drawn(child, at, depth + 1, foot) for child, at in places])
        cut = (at for child, at in places if child.pruned and not card.pruned)
        marks = (cut_mark(foot, (at, tops[depth + 1] - LINE - 4)) for at in cut)
        return (("g", NONE, *arrow, *stem, *face(card, x, top)), *concat(below), *marks)

    return Drawing(drawn(root, width // 2, 0, None), width, tops[-1] - DROP)


def sheet(title: str, width: int, height: int, parts: tuple[Element, ...]) -> Element:
    """Make an SVG of `parts`, with a background."""
    frame = pmap(
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": width,
            "height": height,
            "viewBox": f"0 0 {width} {height}",
            "role": "img",
            "font-family": "DejaVu Sans Mono, Menlo, Consolas, monospace",
            "font-size": 12,
        }
    )
    paper = ("rect", pmap({"width": width, "height": height, "rx": 8, "fill": PAPER}))
    return ("svg", frame, ("title", NONE, title), paper, *parts)


def stroke(card: Card) -> PMap[str, object]:
    """How a card's outline and lines are drawn."""
    return DASHED if card.pruned else pmap({"stroke": INK})


def line(x1: float, y1: float, x2: float, y2: float, style: PMap[str, object]) -> Element:
    """A straight line."""
    return ("path", style.set("d", f"M{x1:g} {y1:g}L{x2:g} {y2:g}"))


def text(words: str, x: int, y: int, anchor: str, style: PMap[str, object] = NONE) -> Element:
    """One line of text, with its spaces kept."""
    place = pmap({"x": x, "y": y, "text-anchor": anchor, "fill": INK, "xml:space": "preserve"})
    return ("text", place.update(style), words)


def edge(card: Card, parent: tuple[int, int], x: int, top: int) -> tuple[Element, ...]:
    """The line from the parent, which stops short to leave room for the move's name."""
    ends = (*parent, x, top - LINE - 4)
    best = (line(*ends, THICK),) if card.best else ()
    name = text(shortened(card.move), x, top - 5, "middle", pmap({"fill": FADED}))
    whole = () if shortened(card.move) == card.move else (("title", NONE, card.move),)
    return (line(*ends, stroke(card)), *best, name + whole)


def cut_mark(start: tuple[float, float], end: tuple[float, float]) -> Element:
    """A cross on a pruned branch."""
    x, y = (start[0] + 2 * end[0]) / 3, (start[1] + 2 * end[1]) / 3
    return cross(round(x), round(y), CUT)


def cross(x: int, y: int, colour: str) -> Element:
    """A small ×."""
    strokes = f"M{x - 5} {y - 5}l10 10m0 -10l-10 10"
    return ("path", pmap({"d": strokes, "stroke": colour, "stroke-width": 2.5}))


def glyph(role: str, x: int, y: int) -> tuple[Element, ...]:
    """A triangle up for MAX or down for MIN, or a circle for dice, 12 wide above `x, y`."""
    if role == "DICE":
        return (("circle", pmap({"cx": x + 6, "cy": y - 4, "r": 6, "fill": FADED})),)
    if role == "MAX":
        return (("path", pmap({"d": f"M{x} {y + 1}h12l-6 -11z", "fill": BLUE})),)
    if role == "MIN":
        return (("path", pmap({"d": f"M{x} {y - 10}h12l-6 11z", "fill": AMBER})),)
    return ()


def ink(card: Card) -> PMap[str, object]:
    """The colour of a card's words."""
    return pmap({"fill": FADED if card.pruned else INK})


def outline(card: Card, x: int, y: int, width: int, height: int) -> Element:
    """A card with nothing on it."""
    box = pmap({"x": x, "y": y, "width": width, "height": height, "rx": 5})
    return ("rect", box.update(stroke(card)).set("fill", PAPER if card.pruned else CARD))


def face(card: Card, x: int, top: int) -> tuple[Element, ...]:
    """The card itself: its headline, then its name and window, then its board."""
    left, baseline = x - card.width // 2, top + PADDING + LINE - 3
    shape = glyph(card.role, left + PADDING, baseline)
    bold = ink(card).set("font-weight", "normal" if card.pruned else "bold")
    headline = text(card.headline, x + GLYPH // 2 * len(shape), baseline, "middle", bold)
    captions = (
        text(words, x, baseline + LINE * n, "middle", ink(card))
        for n, words in enumerate(card.captions, 1)
    )
    board_left = x - max(map(text_width, card.board), default=0) * 9 // 20
    board = (
        text(row, board_left, baseline + LINE * n, "start", ink(card))
        for n, row in enumerate(card.board, 1 + len(card.captions))
    )
    return (outline(card, left, top, card.width, card.height), *shape, headline, *captions, *board)


def key(x: int, y: int, is_alone: bool, blank: bool) -> tuple[Element, ...]:
    """Draw the key, which says what the marks mean."""
    roles = (("MAX", "MAX", 0), ("MIN", "MIN", 65), ("DICE", "dice: average", 130))
    players = tuple(
        concat(
            (*glyph(role, x + at, y), text(words, x + at + GLYPH, y, "start"))
            for role, words, at in roles
            if role != "MIN" or not is_alone
        )
    )
    results = (
        line(x + 262, y - 4, x + 287, y - 4, THICK),
        text("best line", x + 294, y, "start"),
        line(x + 378, y - 4, x + 414, y - 4, DASHED),
        cross(x + 396, y - 4, CUT),
        text("pruned, never read", x + 422, y, "start"),
    )
    return players if blank else players + results
