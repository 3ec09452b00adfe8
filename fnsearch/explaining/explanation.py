"""`explain`, and the record that it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import ge, gt
from typing import Any, Generic

from fnsearch.api import depth_limit
from fnsearch.engine.records import Moves
from fnsearch.engine.recursion import Budget
from fnsearch.errors import BadInputError, FnsearchError
from fnsearch.explaining.layout import Card, cards, text_width
from fnsearch.explaining.markup import render
from fnsearch.explaining.narration import Address, as_text, story
from fnsearch.explaining.page import page
from fnsearch.explaining.picture import Timing, picture
from fnsearch.explaining.tracing import Trace, everything, traced
from fnsearch.games import DEFAULT_GAME, TREE
from fnsearch.rules.game import Game
from fnsearch.rules.referee import prepared, refereed
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.text import quoted

MOST_STEPS = 200_000
MOST_DRAWN = 1000
MOST_DRAWN_WHOLE = 200  # past this, a pruned branch is drawn as a stub
DEEPEST_DRAWN = 100
REMEDY = "set a smaller max_depth, or start nearer the end of the game"


@dataclass(frozen=True)
class Step(Generic[M]):
    """One node that the search visited. The numbers are for the first player."""

    path: tuple[M, ...]
    #: `(alpha, beta)` on entering the node.
    window: tuple[Score, Score]
    #: What the node returned: exact if inside the window, otherwise perhaps only a bound.
    value: Score


@dataclass(frozen=True)
class Explanation(Generic[M]):
    """What the textbook's alpha-beta did. A path is a tuple of moves."""

    #: For the player to move, as from `negamax`.
    score: Score
    #: Every node visited, in the order entered.
    steps: tuple[Step[M], ...] = field(repr=False)
    #: The paths that were scored, in order.
    leaves: tuple[tuple[M, ...], ...]
    #: The paths that were cut off, in order. Nothing below them was visited either.
    pruned: tuple[tuple[M, ...], ...]

    _trace: Trace = field(repr=False, compare=False)
    _game: Game[Any, Any] = field(repr=False, compare=False)
    _max_depth: int | None = field(repr=False, compare=False)

    def __str__(self) -> str:
        return as_text(self._trace)

    def to_svg(self) -> str:
        """The search as a picture."""
        return render(picture(self._cards(lambda address: 0), Timing())) + "\n"

    def to_html(self) -> str:
        """The search as one self-contained page, to step through."""
        events = story(self._drawable())

        def widest(address: Address) -> int:
            holds = (event.holds for event in events if event.address == address)
            return max(map(text_width, holds), default=0)

        return page(self._cards(widest), events)

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the picture, or falls back on the repr if it is too large."""
        return None if self._excess() else self.to_svg()

    def _excess(self) -> str:
        nodes, depth = len(self.steps) + len(self.pruned), max(map(len, self.leaves))
        if nodes > MOST_DRAWN:
            return f"has {nodes:,} nodes, and a picture holds {MOST_DRAWN:,}"
        if depth > DEEPEST_DRAWN:
            return f"is {depth:,} moves deep, and a picture holds {DEEPEST_DRAWN}"
        return ""

    def _drawable(self) -> Trace:
        if excess := self._excess():
            raise BadInputError(f"the search is too large to draw: it {excess}; {REMEDY}")
        return self._trace

    def _cards(self, widest: Callable[[Address], int]) -> Card:
        # A tree shows as all that is below it, which the picture shows already.
        show = None if self._game.show is TREE.show else self._game.show
        return cards(self._drawable(), self._unpruned(), show, widest)

    def _unpruned(self) -> Trace | None:
        rules, budget = refereed(self._game), Budget(MOST_DRAWN_WHOLE.__ge__, "")
        try:
            return traced(rules, self._trace.board, self._max_depth, lambda *scores: False, budget)
        except FnsearchError:
            return None


def explain(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    cut_on_equal: bool = True,
) -> Explanation[M]:
    """The textbook's alpha-beta, left to right, with no table and no ordering.

    >>> print(explain([[3, 5], [2, 9]], game=TREE))
    MAX [α=-∞ β=∞] = 3
    ├─ 0: MIN [α=-∞ β=∞] = 3
    │  ├─ 0: 3
    │  └─ 1: 5
    └─ 1: MIN [α=3 β=∞] ≤ 2, cut-off at α
       ├─ 0: 2
       └─ 1: pruned
    """
    if not isinstance(cut_on_equal, bool):
        raise BadInputError(f"cut_on_equal is {quoted(cut_on_equal)}: give True or False")
    ready, rules = prepared(game, board), refereed(game)
    budget = Budget(MOST_STEPS.__ge__, f"gave up explaining after {MOST_STEPS:,} nodes: {REMEDY}")
    trace = traced(rules, ready, depth_limit(max_depth), ge if cut_on_equal else gt, budget)
    visited = everything(trace)
    return Explanation(
        score=trace.value if rules.turn(ready) == 1 else 0 - trace.value,
        steps=tuple(Step(each.path, (each.alpha, each.beta), each.value) for each in visited),
        leaves=tuple(each.path for each in visited if not each.children),
        pruned=pruned_paths(trace),
        _trace=trace,
        _game=game,
        _max_depth=max_depth,
    )


def pruned_paths(trace: Trace) -> tuple[Moves, ...]:
    """The paths that were cut off, from left to right."""
    below = tuple([path for child in trace.children for path in pruned_paths(child)])
    return below + tuple((*trace.path, move) for move in trace.skipped)
