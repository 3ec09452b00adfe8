"""A trace in words: as an indented tree, and as a sentence for each thing that happened."""

from math import inf
from typing import NamedTuple

from toolz import concat

from fnsearch.explaining.tracing import Moves, Trace, best_child
from fnsearch.fp.combinators import reductions
from fnsearch.rules.scores import Score, add_share
from fnsearch.text import label, outline

Address = tuple[int, ...]  # a node, by which child to take at each level


class Event(NamedTuple):
    """One step of the story."""

    address: Address
    holds: str  # what the node shows from now on
    sentence: str


def number(score: Score) -> str:
    """A score, short enough for a picture."""
    if score in (inf, -inf):
        return "∞" if score > 0 else "-∞"
    return f"{score:.6g}" if isinstance(score, float) else str(score)


def window(trace: Trace) -> str:
    """The window that the node was entered with."""
    return f"α={number(trace.alpha)} β={number(trace.beta)}"


def verdict(trace: Trace) -> str:
    """The node's value, with ≥ or ≤ where pruning left it only a bound, and ≈ for a guess."""
    if trace.role == "guess":
        return f"≈ {number(trace.value)}"
    if not trace.children:
        return number(trace.value)
    exact = trace.complete or trace.odds or trace.alpha < trace.value < trace.beta
    return f"{'=' if exact else '≥' if trace.value >= trace.beta else '≤'} {number(trace.value)}"


def as_text(trace: Trace) -> str:
    """The indented tree, with windows, values and cut-offs."""

    def name(line: Trace | str) -> str:
        if isinstance(line, str):
            return f"{line}: pruned"
        move = f"{label(line.path[-1])}: " if line.path else ""
        if not line.children:
            return move + verdict(line)
        cut_off = f", cut-off at {'β' if line.role == 'MAX' else 'α'}" if line.skipped else ""
        return f"{move}{line.role} [{window(line)}] {verdict(line)}{cut_off}"

    def below(line: Trace | str) -> tuple[Trace | str, ...]:
        return () if isinstance(line, str) else (*line.children, *map(label, line.skipped))

    root: Trace | str = trace
    return outline(root, name, below)


def story(trace: Trace, address: Address = ()) -> tuple[Event, ...]:
    """Everything that happened at and below a node, in order."""
    if not trace.children:
        return (Event(address, verdict(trace), scored(trace)),)
    held = accumulators(trace)
    folding = (
        (*story(child, (*address, n)), Event(address, *folded(trace, n, held[n], held[n + 1])))
        for n, child in enumerate(trace.children)
    )
    entering = Event(address, number(held[0]), entered(trace, held[0]))
    return (entering, *concat(folding), Event(address, verdict(trace), returned(trace)))


def accumulators(trace: Trace) -> tuple[Score, ...]:
    """What the fold held at the start, and after each child."""
    values = tuple(child.value for child in trace.children)
    if trace.odds:
        shares = zip((p for _, p in trace.odds), values, strict=True)
        nothing: Score = 0
        return tuple(reductions(lambda total, share: add_share(total, *share), nothing, shares))
    return tuple(reductions(max if trace.role == "MAX" else min, (start(trace), *values)))


def start(trace: Trace) -> Score:
    """The worst that the mover could do."""
    return -inf if trace.role == "MAX" else inf


def place(path: Moves) -> str:
    """Where a node is."""
    return f"After {' → '.join(map(label, path))}" if path else "At the root"


def scored(trace: Trace) -> str:
    """On reaching a leaf."""
    why = "the game is over, and is worth" if trace.role == "leaf" else "the depth limit gives"
    guess = "" if trace.role == "leaf" else "an estimate of "
    return f"{place(trace.path)}, {why} {guess}{number(trace.value)}."


def entered(trace: Trace, held: Score) -> str:
    """On entering an inner node."""
    who = "the dice move" if trace.odds else f"{trace.role} moves, with {window(trace)}"
    return f"{place(trace.path)}, {who}. The fold's accumulator starts at {number(held)}."


def folded(trace: Trace, n: int, before: Score, after: Score) -> tuple[str, str]:
    """On taking in the `n`th child: what the node shows, and why."""
    child, holds = trace.children[n], number(after)
    move, value = label(child.path[-1]), number(child.value)
    if trace.odds:
        share = f"Roll {move} is worth {value}, with probability {number(trace.odds[n][1])}"
        return holds, f"{share}, which brings the accumulator to {holds}."
    maximising, gives = trace.role == "MAX", f"Move {move} gives {trace.role} {value}"
    if trace.cut and n == len(trace.children) - 1:
        return f"reduced({holds})", f"{gives}, {cut_off(trace)}"
    if after == before:
        return holds, f"{gives}, which is no better, so the accumulator still holds {holds}."
    narrows = after > trace.alpha if maximising else after < trace.beta
    edge = f", and {'α rises' if maximising else 'β falls'} to {holds}" if narrows else ""
    return holds, f"{gives}, the best so far, so the accumulator now holds {holds}{edge}."


def cut_off(trace: Trace) -> str:
    """Why the fold stops early."""
    edge, bound, rival = (
        ("β", trace.beta, "MIN") if trace.role == "MAX" else ("α", trace.alpha, "MAX")
    )
    lost = ", ".join(map(label, trace.skipped))
    pruned = f"move {lost} is" if len(trace.skipped) == 1 else f"moves {lost} are"
    return (
        f"which {'reaches' if trace.value == bound else 'passes'} {edge}={number(bound)}: {rival} "
        f"is sure of {number(bound)} elsewhere, and gains nothing by coming here. The accumulator "
        f"becomes reduced({number(trace.value)}), "
        + (f"and {pruned} pruned." if trace.skipped else "though no moves are left to prune.")
    )


def returned(trace: Trace) -> str:
    """On leaving an inner node."""
    how = "stops at the reduced value" if trace.cut else "has seen every move"
    sentence = f"{place(trace.path)}, the fold {how}, and returns {number(trace.value)}."
    best = best_child(trace)
    if trace.path or best is None:
        return sentence
    return f"{sentence} The first move to reach that was {label(best.path[-1])}."
