"""A comparison of searches as SVG: nodes against depth, on a log scale.

Colour only repeats what the markers say, so that it survives a black and white printer.
"""

from collections.abc import Sequence
from math import ceil, log10

from pyrsistent import PMap, pmap
from toolz import concat

from fnsearch.explaining.markup import Element, render
from fnsearch.explaining.picture import AMBER, BEST, BLUE, CUT, FADED, INK, cross, line, sheet, text

WIDTH, HEIGHT = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 96, 530, 44, 366
MOST_TICKS = 12
GRID: PMap[str, object] = pmap({"stroke": "#d9dce1"})
#: A colour, and a marker drawn from its centre.
LOOKS = (
    (CUT, "m-4 -4h8v8h-8z"),
    (AMBER, "m-5 4h10l-5 -9z"),
    (BLUE, "m-5 0l5 -5l5 5l-5 5z"),
    (BEST, "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0"),
)


def plot(columns: Sequence[tuple[str, Sequence[int | None]]], budget: int) -> str:
    """A line for each title's counts. The last is the yardstick, and is dashed."""
    depths = len(columns[0][1])
    largest = max(budget if nodes is None else nodes for _, counts in columns for nodes in counts)
    decades = max(1, ceil(log10(largest)))

    def x(depth: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * (depth - 0.5) / depths)

    def y(nodes: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * log10(nodes) / decades)

    def series(place: int, title: str, counts: Sequence[int | None]) -> tuple[Element, ...]:
        colour, marker = (INK, "") if place == len(columns) - 1 else LOOKS[place]
        dashes = "none" if marker else "5 4"
        pen: PMap[str, object] = pmap(
            {"stroke": colour, "stroke-width": 2, "fill": "none", "stroke-dasharray": dashes}
        )
        points = tuple((x(depth), y(nodes)) for depth, nodes in enumerate(counts, 1) if nodes)
        key_y = TOP + 10 + 24 * place
        marks = "".join(f"M{a} {b}{marker}" for a, b in (*points, (RIGHT + 34, key_y)))
        return (
            ("polyline", pen.set("points", " ".join(f"{a},{b}" for a, b in points))),
            line(RIGHT + 18, key_y, RIGHT + 50, key_y, pen),
            ("path", pmap({"d": marks, "fill": colour})),
            text(title, RIGHT + 58, key_y + 4, "start"),
            *((cross(x(len(points) + 1), y(budget), colour),) if None in counts else ()),
        )

    scale = (
        (
            line(LEFT, y(10**n), RIGHT, y(10**n), GRID),
            text(f"{10**n:,}", LEFT - 8, y(10**n) + 4, "end"),
        )
        for n in range(decades + 1)
    )
    ticked = range(1, depths + 1, ceil(depths / MOST_TICKS))
    last_key = TOP + 10 + 24 * len(columns)
    out_of_budget = (
        cross(RIGHT + 34, last_key, FADED),
        text("gave up after", RIGHT + 58, last_key + 4, "start"),
        text(f"{budget:,}", RIGHT + 58, last_key + 20, "start"),
    )
    parts = (
        text("nodes visited (log scale)", 16, 24, "start"),
        text("depth", (LEFT + RIGHT) // 2, BOTTOM + 40, "middle"),
        *concat(scale),
        *(text(str(depth), x(depth), BOTTOM + 20, "middle") for depth in ticked),
        *concat(series(place, *column) for place, column in enumerate(columns)),
        *(out_of_budget if any(None in counts for _, counts in columns) else ()),
    )
    return render(sheet("Nodes visited by each search, against depth", WIDTH, HEIGHT, parts)) + "\n"
