"""Drawing a search as SVG: a card for each node, laid out upright or on its side.

Every subtree has a column or a band to itself, so none can overlap. A picture has a background of
its own, so that it reads on a dark page too. Colour only repeats what shape says: a dashed outline
is pruned, and a thick line is best.
"""

from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple

from pyrsistent import PMap, pmap
from toolz import concat

from fnsearch.explaining.markup import Element
from fnsearch.explaining.scene import (
    SceneNode,
    Style,
    scale_words,
    shortened,
    value_text,
    window_text,
)
from fnsearch.text import display_width

CHARACTER = 8  # pixels; a little more than any monospace font takes at 12
LINE = 15
PADDING = 6
GAP = 8
GLYPH = 18
DROP = 52  # from one row of cards to the next
TO_FILL_IN = "     "
ROW, HEIGHT, ELBOW = 21, 18, 16  # on its side: a row, the card in it, and a bend in a line

PAPER, CARD, INK, FADED = "#fbfaf6", "#ffffff", "#1f2430", "#6b7280"
BEST, CUT, BLUE, AMBER = "#0b7a53", "#b42318", "#1d5fbf", "#b45309"
MARGIN = 16
KEY_WIDTH = 560
PAGE_WIDTH = 1000
MOST_STUBS = 8  # under one node
NONE: PMap[str, object] = pmap()
DASHED: PMap[str, object] = pmap({"stroke": FADED, "stroke-dasharray": "4 3"})
THICK: PMap[str, object] = pmap({"stroke": BEST, "stroke-width": 4})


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
    record, role = part.record, part.record.role if part.record else ""
    is_inner = role in ("MAX", "MIN", "DICE")
    is_unknown = record is None or (is_inner and (part.pruned or blank))
    unknown = TO_FILL_IN if blank else "?"
    headline = unknown if record is None or is_unknown else value_text(record, style)
    bounds = (
        window_text(record, style)
        if record and style.prune and role in ("MAX", "MIN") and not is_unknown
        else ""
    )
    captions = tuple(filter(None, (part.title, bounds)))
    move = f"{part.move} (p={part.probability})" if part.probability else part.move
    order = -1 if style.mirrored and role != "DICE" else 1
    children = tuple([card_of(child, style, blank) for child in with_few_stubs(part)[::order]])
    lines = captions + part.board
    first_line = text_width(headline) + (GLYPH if is_inner else 0)
    widest = (first_line, 2 * CHARACTER, *map(text_width, lines))
    width, height = max(widest) + 2 * PADDING, LINE * (1 + len(lines)) + 2 * PADDING
    span = max(max(width, text_width(shortened(move))) + GAP, sum(each.span for each in children))
    pruned, best = part.pruned and not blank, part.best and not blank
    return Card(
        move, role, headline, captions, part.board, pruned, best, width, height, span, children
    )


def with_few_stubs(part: SceneNode) -> tuple[SceneNode, ...]:
    """A node's children, with one stub for all the moves that a wide cut-off pruned."""
    searched = tuple(child for child in part.children if child.record)
    stubs = part.children[len(searched) :]
    if len(stubs) <= MOST_STUBS:
        return part.children
    return (*searched, stubs[0]._replace(move=f"{len(stubs):,} moves pruned"))


def roles_in(card: Card) -> frozenset[str]:
    """The kinds of node in a tree, for its key."""
    return frozenset((card.role,)).union(*map(roles_in, card.children))


def row_heights(level: tuple[Card, ...]) -> tuple[int, ...]:
    """The height of each row of cards, from this level down."""
    below = tuple(child for card in level for child in card.children)
    return (max(card.height for card in level), *(row_heights(below) if below else ()))


def centres(card: Card, centre: int) -> tuple[int, ...]:
    """The middle of each child's column, given the middle of the card's."""
    spans = tuple(child.span for child in card.children)
    lefts = accumulate(spans, initial=centre - sum(spans) // 2)
    return tuple(left + span // 2 for left, span in zip(lefts, spans, strict=False))


class Drawing(NamedTuple):
    """A tree, and the room that it takes."""

    parts: tuple[Element, ...]
    width: int
    height: int
    roles: frozenset[str] = frozenset()


def picture(tree: Drawing, style: Style, blank: bool) -> Element:
    """The whole picture, with its key."""
    width, key_top = max(tree.width, KEY_WIDTH + 2 * MARGIN), tree.height + 2 * MARGIN
    left, notes = (width - KEY_WIDTH) // 2, () if blank else notes_on(style)
    below = (
        text(note, left, key_top + 6 + LINE * n, "start", pmap({"fill": FADED}))
        for n, note in enumerate(notes, 1)
    )
    centred = ("g", pmap({"transform": f"translate({(width - tree.width) // 2})"}), *tree.parts)
    parts = (centred, *key(left, key_top, tree.roles, blank), *below)
    title = "A game tree" if blank else "An alpha-beta search, with the branches that it pruned"
    bottom = key_top + 6 + LINE * len(notes) if notes else key_top
    return sheet(title, width, bottom + MARGIN, parts)


def notes_on(style: Style) -> tuple[str, ...]:
    """The lines under the key: what the numbers mean, and who is who."""
    roles = zip(("MAX", "MIN"), style.players, strict=False)
    sides = ", and ".join(
        f"{role} is {name}"
        for role, name in roles
        if name != role and not name.startswith("Player")
    )
    about = f"{sides}. {scale_words(style)}".strip() if sides else scale_words(style)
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

    return Drawing(drawn(root, width // 2, 0, None), width, tops[-1] - DROP, roles_in(root))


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
    ends = (*parent, x, top - LINE - 4 if card.move else top)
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


def key(x: int, y: int, drawn: frozenset[str], blank: bool) -> tuple[Element, ...]:
    """Draw the key, which says what the marks mean."""
    roles = (("MAX", "MAX", 0), ("MIN", "MIN", 65), ("DICE", "dice: average", 130))
    players = tuple(
        concat(
            (*glyph(role, x + at, y), text(words, x + at + GLYPH, y, "start"))
            for role, words, at in roles
            if role in drawn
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
    return Drawing(
        parts, lefts[-1] - 2 * ELBOW + MARGIN, MARGIN + ROW * leaf_count(root), roles_in(root)
    )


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
