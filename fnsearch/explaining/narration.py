"""A trace as an indented tree."""

from typing import Any, TypeAlias

from fnsearch.explaining.scene import Look, verdict, window
from fnsearch.explaining.tracing import Trace
from fnsearch.text import one_line, outline

#: A move, and the node that it leads to, unless that was pruned.
Line: TypeAlias = tuple[str, Trace | None]


def as_text(trace: Trace, look: Look) -> str:
    """The nodes in the order of the search, with windows, values and cut-offs."""

    def name(line: Line) -> str:
        move, node = line
        if node is None:
            return f"{move} pruned"
        role = node.role if node.children else ""
        bounds = f"[{window(node, look)}]" if node.children and look.prune else ""
        cut_off = f", cut-off at {'β' if node.role == 'MAX' else 'α'}" if node.skipped else ""
        title = one_line(look.title(node.board))
        return " ".join(filter(None, (move, title, role, bounds, verdict(node, look) + cut_off)))

    def below(line: Line) -> tuple[Line, ...]:
        _, node = line
        if node is None:
            return ()
        tried = ((child.path[-1], child) for child in node.children)
        every: tuple[tuple[Any, Trace | None], ...] = (
            *tried,
            *((move, None) for move in node.skipped),
        )
        return tuple([(f"{look.name(node.board, move)}:", child) for move, child in every])

    root: Line = "", trace
    return outline(root, name, below)
