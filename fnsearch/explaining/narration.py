"""A trace as an indented tree."""

from fnsearch.explaining.scene import Look, verdict, window
from fnsearch.explaining.tracing import Trace
from fnsearch.text import one_line, outline


def as_text(trace: Trace, look: Look) -> str:
    """The nodes in the order of the search, with windows, values and cut-offs."""

    def name(line: Trace | str) -> str:
        if isinstance(line, str):
            return f"{line}: pruned"
        move = f"{look.name(line.path[-1])}:" if line.path else ""
        role = line.role if line.children else ""
        bounds = f"[{window(line)}]" if line.children and look.prune else ""
        cut_off = f", cut-off at {'β' if line.role == 'MAX' else 'α'}" if line.skipped else ""
        words = (
            move,
            one_line(look.title(line.board)),
            role,
            bounds,
            verdict(line, look) + cut_off,
        )
        return " ".join(filter(None, words))

    def below(line: Trace | str) -> tuple[Trace | str, ...]:
        return () if isinstance(line, str) else (*line.children, *map(look.name, line.skipped))

    root: Trace | str = trace
    return outline(root, name, below)
