"""`explain`, and the record that it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from operator import ge, gt
from typing import Any, Generic

from fnsearch.errors import BadInputError, FnsearchError, Remedy
from fnsearch.explaining.layout import Card, cards, text_width
from fnsearch.explaining.markup import render
from fnsearch.explaining.narration import Address, as_text, story
from fnsearch.explaining.page import page
from fnsearch.explaining.picture import Timing, picture
from fnsearch.explaining.tracing import Moves, Trace, everything, refusing_repeats, traced
from fnsearch.fp.stack import within_the_stack
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.game import Game
from fnsearch.rules.limits import depth_limit
from fnsearch.rules.referee import prepared
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import notation_of
from fnsearch.text import quoted
from fnsearch.trees import Tree, game_tree, to_depth
from fnsearch.trees.checks import NODES, visitor

MOST_STEPS = 200_000
MOST_LISTED = 50
MOST_DRAWN = 1000
MOST_DRAWN_WHOLE = 200  # past this, a pruned branch is drawn as a stub
DEEPEST_DRAWN = 100
SMALLER = (Remedy.MAX_DEPTH, Remedy.LATER_BOARD)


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
    _unpruned: Callable[[], Trace | None] = field(repr=False, compare=False)
    _show: Callable[[Any], str] | None = field(repr=False, compare=False)

    def __str__(self) -> str:
        return as_text(self._trace)

    def __repr__(self) -> str:
        if len(self.steps) <= MOST_LISTED:
            return f"Explanation(score={self.score!r}, leaves={self.leaves}, pruned={self.pruned})"
        advice = "for a picture, set a smaller max_depth" if self._excess() else "see .to_svg()"
        return (
            f"<Explanation: score {self.score}, from {len(self.steps):,} nodes, with "
            f"{len(self.pruned):,} moves pruned. Print it, or read .steps; {advice}>"
        )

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
            raise BadInputError(f"the search is too large to draw, since it {excess}", *SMALLER)
        return self._trace

    def _cards(self, widest: Callable[[Address], int]) -> Card:
        return cards(self._drawable(), self._unpruned(), self._show, widest)


def explain(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int | None = None,
    cut_on_equal: bool = True,
) -> Explanation[M]:
    """The textbook's alpha-beta, left to right, on a board or on a tree from `fnsearch.trees`.

    >>> from fnsearch.games import TREE
    >>> print(explain([[3, 5], [2, 9]], game=TREE))
    MAX [α=-∞ β=∞] = 3
    ├─ 0: MIN [α=-∞ β=∞] = 3
    │  ├─ 0: 3
    │  └─ 1: 5
    └─ 1: MIN [α=3 β=∞] ≤ 2, cut-off at α
       ├─ 0: 2
       └─ 1: pruned
    """
    return explained(board, game, max_depth, cut_on_equal, lambda nodes: None)


def explained(
    board: object,
    game: Game[B, M],
    max_depth: int | None,
    cut_on_equal: bool,
    watch: Callable[[int], Any],
) -> Explanation[M]:
    """`explain`, which tells `watch` of each node, for a display of progress."""
    if not isinstance(cut_on_equal, bool):
        raise BadInputError(f"cut_on_equal is {quoted(cut_on_equal)}: give True or False")
    depth, grown = depth_limit(max_depth), not isinstance(board, NODES)
    ready = prepared(game, board) if grown else board
    regrow = partial(tree_to_explain, ready, game, depth)
    tree = regrow()
    shorten = Remedy.MAX_DEPTH if grown else Remedy.TO_DEPTH
    checked_visit = visitor(MOST_STEPS, (shorten, Remedy.LATER_BOARD))

    def visit(node: Any, move: M, nodes: int) -> tuple[Any, int]:
        return watch(nodes) or checked_visit(node, move, nodes)

    trace = within_the_stack(lambda: traced(tree, ge if cut_on_equal else gt, visit), shorten)
    drawn_with = tree.game or (None if game is DEFAULT_GAME else game)
    show = drawn_with.show if drawn_with and notation_of(drawn_with).on_cards else None
    visited = everything(trace)
    return Explanation(
        score=trace.value if tree.turn == 1 else 0 - trace.value,
        steps=tuple(Step(each.path, (each.alpha, each.beta), each.value) for each in visited),
        leaves=tuple(each.path for each in visited if not each.children),
        pruned=pruned_paths(trace),
        _trace=trace,
        _unpruned=partial(unpruned, regrow),
        _show=show,
    )


def with_names(told: Explanation[Any], name: Callable[[Any], str]) -> Explanation[Any]:
    """The same explanation, with each move under this name in its text and its pictures."""

    def renamed(trace: Trace) -> Trace:
        return trace._replace(
            path=tuple(map(name, trace.path)),
            skipped=tuple(map(name, trace.skipped)),
            children=tuple([renamed(child) for child in trace.children]),
        )

    def whole() -> Trace | None:
        trace = told._unpruned()
        return None if trace is None else renamed(trace)

    return replace(told, _trace=renamed(told._trace), _unpruned=whole)


def tree_to_explain(board: Any, game: Game[B, M], max_depth: int | None) -> Tree[B, M]:
    """The tree of a board, or the tree that was given, down to the depth limit."""
    given = isinstance(board, NODES)
    whole = board if given else game_tree(board, game=game)
    limited = whole if max_depth is None else to_depth(max_depth)(whole)
    return limited if given else refusing_repeats(limited, max_depth)


def unpruned(regrow: Callable[[], Tree[Any, Any]]) -> Trace | None:
    """The trace of the whole tree, if that is small enough to draw."""
    try:
        visit = visitor(MOST_DRAWN_WHOLE)
        return within_the_stack(lambda: traced(regrow(), lambda score, bound: False, visit))
    except FnsearchError:
        return None


def pruned_paths(trace: Trace) -> tuple[Moves, ...]:
    """The paths that were cut off, from left to right."""
    below = tuple([path for child in trace.children for path in pruned_paths(child)])
    return below + tuple((*trace.path, move) for move in trace.skipped)
