"""Tying the knot: the `visit` that takes a step from a node to its child, within limits."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fnsearch.engine.records import Carry, Node, Plan, Roll, Step, Visit, lineage, path
from fnsearch.errors import GaveUpError, RepetitionError
from fnsearch.rules.scores import Score
from fnsearch.text import quoted

REPEAT_CHECK_EVERY = 32  # moves; a check reads the whole line, so it is not made at every node


class Budget(NamedTuple):
    """How far a search may go, and what to say if it has to stop."""

    allows: Callable[[int], bool]  # given the number of nodes so far
    refusal: str


UNLIMITED = Budget(lambda nodes: True, "")


def tied(plan: Plan, step: Step, budget: Budget) -> Visit:
    """The function that `step` calls on each move, and that calls `step` on the next board.

    A score is negated, and its window flipped, only when the turn changes. That one rule
    covers alternate turns, extra turns and games for one player.

    These are closures because recursion through `functools.partial` uses the C stack, which
    `sys.setrecursionlimit` does not govern.
    """
    play, turn, allows = plan.rules.play, plan.rules.turn, budget.allows

    def visit(
        node: Node, move: Any, alpha: Score, beta: Score, carry: Carry
    ) -> tuple[Score, Carry]:
        counted = Carry(carry.memory, carry.nodes + 1, carry.guessed)
        if not allows(counted.nodes):
            raise GaveUpError(budget.refusal)
        made, ply = (move.move, node.ply) if type(move) is Roll else (move, node.ply + 1)
        board = play(node.board, made)
        child = Node(board, turn(board), ply, node.height + 1, made, node)
        due = child.height % REPEAT_CHECK_EVERY == 0 and plan.max_depth is None
        if due and (repeat := first_repeat(child)):
            raise RepetitionError(
                f"the moves {quoted(path(repeat))} repeat the board {quoted(repeat.board)}, "
                "so an exact search would never end: set max_depth"
            )
        if child.turn == node.turn:
            same = step(visit, child, alpha, beta, (), counted)
            return same.score, same.carry
        other = step(visit, child, -beta, -alpha, (), counted)
        return -other.score, other.carry

    return visit


def first_repeat(node: Node) -> Node | None:
    """The first node on the way to `node` whose board has come up before."""
    nodes = lineage(node)
    boards = tuple(each.board for each in nodes)
    if len(frozenset(boards)) == len(boards):
        return None
    return next(each for each in nodes if each.board in boards[: each.height])
