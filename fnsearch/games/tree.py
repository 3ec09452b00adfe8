"""Games given as a whole tree: nested lists of numbers, or `node(value, *children)`.

The moves are 0, 1, ... from the left, and a leaf is the first player's points.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from toolz import concat

from fnsearch.errors import BadInputError
from fnsearch.games.board_maps import is_list
from fnsearch.rules.game import Game
from fnsearch.rules.notation import Notation, Spelling
from fnsearch.rules.scores import Score, plain
from fnsearch.rules.variants import built_in
from fnsearch.text import outline, quoted

DEEPEST = 200
MOST_NODES = 2_000_000
SIDES = ("left", "right")


class Tree(NamedTuple):
    """A node and all that is below it. Make one with `node`."""

    value: Any  # a score, or None on an inner node that has no value
    children: "tuple[Tree, ...]"
    kind: type  # 1 equals 1.0, but a tree of one must not be taken for a tree of the other

    def __repr__(self) -> str:
        below = (repr(child if child.children else child.value) for child in self.children)
        return f"node({', '.join((repr(self.value), *below))})"


class Position(NamedTuple):
    """A prepared board: what is left of the tree, and whose turn it is."""

    tree: Tree
    turn: int


def node(value: Score | None, *children: object) -> Tree:
    """A node with a value of its own, which serves as the estimate at a depth limit.

    A child is a number, a nested list or another node.

    >>> node(3, -8, [7, 1])
    node(3, -8, node(None, 7, 1))
    """
    own = plain(value)
    if own is None and not (value is None and children):
        raise BadInputError(f"a node's value is {quoted(value)}: give a finite number")
    below = (child if isinstance(child, Tree) else as_tree(child) for child in children)
    return Tree(own, tuple(below), type(own))


def as_tree(given: object) -> Tree:
    """A checked tree, from nested lists, a node or a prepared board."""
    return given.tree if isinstance(given, Position) else _converted(_within_limits(given), ())


def _converted(given: object, path: tuple[int, ...]) -> Tree:
    if isinstance(given, Tree):
        return given
    if (score := plain(given)) is not None:
        return Tree(score, (), type(score))
    if is_list(given) and len(given):
        below = tuple([_converted(child, (*path, move)) for move, child in enumerate(given)])
        return Tree(None, below, type(None))
    where = f"the tree at path {path}" if path else "the tree"
    what = "empty" if is_list(given) else quoted(given)
    raise BadInputError(f"{where} is {what}: give a finite number, or a list of one or more trees")


def _within_limits(tree: object) -> object:
    """`tree`, measured a level at a time, so that one without end is refused quickly."""

    def measured(level: tuple[object, ...], depth: int, nodes: int) -> object:
        below = tuple(filter(None, map(_branches, level)))
        total = nodes + sum(map(len, below))
        if not below:
            return tree
        if depth < DEEPEST and total <= MOST_NODES:
            return measured(tuple(concat(below)), depth + 1, total)
        size = f"{DEEPEST} nested levels" if depth == DEEPEST else f"{MOST_NODES:,} nodes"
        raise BadInputError(
            f"the tree contains itself or has more than {size}: "
            "give a smaller tree, or write its rules as a Game"
        )

    return measured((tree,), 0, 1)


def _branches(given: object) -> Sequence[object]:
    if isinstance(given, Tree):
        return given.children
    return tuple(given) if is_list(given) else ()


def prepare(given: object) -> Position:
    """A board with the first player to move, unless it is prepared already."""
    return given if isinstance(given, Position) else Position(as_tree(given), 1)


def prepare_alone(given: object) -> Position:
    """A board for a single player."""
    return Position(as_tree(given), 1)


def moves(board: Position) -> tuple[int, ...]:
    """One move for each child."""
    return tuple(range(len(board.tree.children)))


def play(board: Position, move: int) -> Position:
    """Go down to a child, and hand over the turn."""
    return Position(board.tree.children[move], -board.turn)


def play_alone(board: Position, move: int) -> Position:
    """Go down to a child, and keep the turn."""
    return Position(board.tree.children[move], board.turn)


def turn(board: Position) -> int:
    """Whose turn it is."""
    return board.turn


def value(board: Position) -> Score:
    """The node's own value, or 0 if it has none."""
    own: Score | None = board.tree.value
    return 0 if own is None else own


def tree_text(tree: Tree) -> str:
    """The tree as indented text. A `*` is a node with no value.

    >>> print(tree_text(node(None, node(1, 20, 4), 10)))
    *
    ├─ 1
    │  ├─ 20
    │  └─ 4
    └─ 10
    """
    return outline(
        tree,
        lambda each: "*" if each.value is None else str(each.value),
        lambda each: each.children,
    )


def show(board: Position) -> str:
    """What is left of the tree."""
    return tree_text(board.tree)


def narrate(before: Position, move: int, after: Position, name: str) -> str:
    """Which way a move goes, and the value that it comes to."""
    way = SIDES[move] if len(before.tree.children) <= len(SIDES) else f"down branch {name}"
    reached = after.tree.value
    if reached is None:
        return f"goes {way}"
    return f"goes {way}, to {format(reached, '.6g') if isinstance(reached, float) else reached}"


NOTATION = Notation(
    example="[[3 5] [2 9]]",
    spelling=Spelling("a branch: 0 is left, and 1 is right"),
    aliases=tuple((side, move) for move, side in enumerate(SIDES)),
    narrate=narrate,
    on_cards=False,  # all that is below a node is drawn already
)

# The games of the article "Implementing Minimax Tree Search", by mokenyon.
# Its text gives no value for the leaf beside the 20; the 4 is ours.
ONE_PLAYER = node(None, node(1, 20, 4), node(10, 2, 3))
TWO_PLAYERS = node(
    None,
    node(-2, node(3, -8, 7), node(20, 15, 14)),
    node(10, node(-8, 8, -5), node(-1, 1, 0)),
)

RULES = Game(
    moves=moves,
    play=play,
    turn=turn,
    points=value,
    estimate=value,
    start=prepare(TWO_PLAYERS),
    prepare=prepare,
    show=show,
)
TREE = built_in(RULES, notation=NOTATION)
SOLO_TREE = built_in(
    replace(RULES, play=play_alone, prepare=prepare_alone, start=prepare(ONE_PLAYER)),
    notation=NOTATION._replace(example="[[20 4] [2 3]]"),
)
