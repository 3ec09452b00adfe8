"""How many nodes each search visits, depth by depth."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, TypeAlias

from pyrsistent import PMap, pmap
from toolz import pipe

from fnsearch.engine.descent import Budget
from fnsearch.engine.questions import root_score
from fnsearch.engine.records import fresh, nodes_in
from fnsearch.errors import GaveUpError, whole_number
from fnsearch.explaining.plot import plot
from fnsearch.fp.combinators import reductions
from fnsearch.games import DEFAULT_GAME
from fnsearch.rules.arguments import for_two
from fnsearch.rules.game import Game
from fnsearch.rules.limits import DEEPEST, node_limit
from fnsearch.rules.referee import Rules
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.typevars import B, M
from fnsearch.searching.attempt import Task, attempt
from fnsearch.searching.limits import finished
from fnsearch.text import preformatted, table
from fnsearch.trees import Tree, alpha_beta, map_scores, minimax, to_depth
from fnsearch.trees.nodes import tree_of
from fnsearch.trees.stages import with_moves

Row: TypeAlias = PMap[str, int | None]

BUDGET = 1_000_000  # enough for all of tic-tac-toe
#: Each search's key in a row, and its title.
TITLES = (
    ("minimax", "minimax"),
    ("alpha_beta", "alpha-beta"),
    ("ordered", "with ordering"),
    ("engine", "engine"),
    ("best_possible", "best possible"),
)


@dataclass(frozen=True)
class Comparison:
    """The nodes that each search visited."""

    #: For each depth, a map of `depth` and each search's nodes; None from where it gave up.
    rows: tuple[Row, ...]

    _budget: int | None = field(repr=False)

    def __str__(self) -> str:
        def cell(nodes: int | None) -> str:
            return f">{self._budget or 0:,}" if nodes is None else f"{nodes:,}"

        columns = (("depth", tuple(row["depth"] for row in self.rows)), *self._columns())
        lines = tuple(zip(*((title, *map(cell, counts)) for title, counts in columns), strict=True))
        has_given_up = any(None in counts for _, counts in columns)
        return table(lines) + "\n> marks a search that gave up" * has_given_up

    def to_svg(self) -> str:
        """The nodes against the depth, on a log scale."""
        return plot(self._columns(), self._budget or 1)

    def _repr_html_(self) -> str:
        return f"{preformatted(str(self))}\n{self.to_svg()}"

    def _columns(self) -> tuple[tuple[str, tuple[int | None, ...]], ...]:
        present = ((name, title) for name, title in TITLES if name in self.rows[0])
        return tuple((title, tuple(row[name] for row in self.rows)) for name, title in present)


def compare(
    board: object,
    *,
    game: Game[B, M] = DEFAULT_GAME,
    max_depth: int = 4,
    give_up_after: int | None = BUDGET,
) -> Comparison:
    """Count the nodes that each search visits, at every depth up to `max_depth`.

    >>> print(compare({"size": 3, "board": [4]}, max_depth=2))
    depth  minimax  alpha-beta  with ordering  engine  best possible
        1        9           9              9       9              9
        2       65          23             23      17             23
    """
    rules, deepest = rules_of(game), whole_number("max_depth", max_depth, 1, DEEPEST)
    budget = None if give_up_after is None else whole_number("give_up_after", give_up_after, 1)
    searches = counters(rules, rules.prepare(board), budget)

    def deeper(last: Row, depth: int) -> Row:
        """The next row. Once a search has given up, it is not asked again."""
        counts = pmap({name: last[name] and tried(count, depth) for name, count in searches})
        return counts.set("depth", depth)

    root_only: Row = pmap({name: 1 for name, _ in searches})
    wanted = takewhile(game._watcher.searching, range(1, deepest + 1))
    return Comparison(tuple(reductions(deeper, root_only, wanted))[1:], budget)


def tried(count: Callable[[int], int], depth: int) -> int | None:
    """The nodes at that depth, unless the search gives up."""
    try:
        return count(depth)
    except GaveUpError:
        return None


def counters(
    rules: Rules[B, M], board: B, budget: int | None
) -> tuple[tuple[str, Callable[[int], int]], ...]:
    """Each search's name, and the function from a depth to its nodes."""
    quick, start = for_two(rules, "compare").fastest(board, exact=False)
    order, tree, most = quick.order, tree_of(quick, start), node_limit(budget)

    def by_fold(
        fold: Callable[..., Any], *stages: Callable[[Any], Tree[Any, Any]]
    ) -> Callable[[int], int]:
        return lambda depth: fold(pipe(tree, to_depth(depth), *stages), give_up_after=budget).nodes

    def by_engine(depth: int) -> int:
        one_search = attempt(Task(root_score, rules, board), depth, Budget(most), fresh())
        return nodes_in(finished(one_search, most).carry)

    # Where every score is a tie, the first move is always a best one, which is perfect ordering.
    all_tied = map_scores(lambda score: 0)
    best_first = order and with_moves(lambda node: order(node.board, node.moves))
    searches = (
        ("minimax", by_fold(minimax)),
        ("alpha_beta", by_fold(alpha_beta)),
        ("ordered", best_first and by_fold(alpha_beta, best_first)),
        ("engine", by_engine),
        ("best_possible", by_fold(alpha_beta, all_tied)),
    )
    return tuple((name, count) for name, count in searches if count)
