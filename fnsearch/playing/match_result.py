"""What a match returns, and the statistics behind it: a sign test, and Wilson's score interval.

Their unit is the pair of games. A pair that repeats an earlier one is no more evidence.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import comb, sqrt
from typing import Any

from fnsearch.rules.scores import Score, as_float
from fnsearch.text import counted, preformatted

Z = 1.959964  # 95% of a normal distribution lies within this many deviations of its mean
#: This much of a pair won outright, and of one lost, are imagined along with the real ones.
PSEUDOCOUNT = 0.5


@dataclass(frozen=True)
class GameRecord:
    """One game of a match."""

    #: Every move from the match's board, the random opening and any rolls included.
    moves: tuple[Any, ...]
    #: The `turn` that the first strategy played as.
    side: int
    #: For the first strategy: 1 for a win, 0 for a draw, -1 for a loss.
    outcome: int
    #: Its points; with a `winner`, the outcome; with one player, its lead over the other's game.
    #: None if the game was stopped.
    points: Score | None


@dataclass(frozen=True)
class Effort:
    """How hard a strategy searched for a move, on average."""

    nodes: float
    #: Over the searches that had a depth; None if they were all exact.
    depth: float | None

    def __str__(self) -> str:
        reach = "the end" if self.depth is None else f"depth {self.depth:.1f}"
        return f"{self.nodes:,.0f} nodes a move, to {reach}"


@dataclass(frozen=True)
class MatchResult:
    """How the first strategy did against the second."""

    wins: int
    draws: int
    losses: int
    #: How often two equal strategies would give a match this lopsided, from 0 to 1.
    p_value: float
    #: How many games were stopped before their end. They count as draws.
    stopped: int = field(default=0, compare=False)
    #: How many of the games were different from each other.
    distinct: int = field(default=0, compare=False)
    #: The mean of the games' `points`; None if none of them finished.
    mean_points: Score | None = field(default=None, compare=False)
    games: tuple[GameRecord, ...] = field(default=(), compare=False, repr=False)
    #: Where the first strategy's true share lies, 95 times in 100. A draw counts half.
    interval: tuple[float, float] = field(default=(0.0, 1.0), compare=False, repr=False)
    #: Each strategy's; None for one that gave bare moves.
    effort: tuple[Effort | None, Effort | None] = field(
        default=(None, None), compare=False, repr=False
    )

    def __str__(self) -> str:
        counts = counted(self.wins, "win"), counted(self.draws, "draw")
        chance = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        stopped = f"; {counted(self.stopped, 'game')} stopped unfinished, and counted as drawn"
        return f"{', '.join(counts)}, {counted(self.losses, 'loss', 'losses')} ({chance})" + (
            stopped if self.stopped else ""
        )

    def _repr_html_(self) -> str:
        return preformatted(f"{self}\n{evidence_text(self, 'the first', 'the second')}")


def evidence_text(result: MatchResult, first: str, second: str) -> str:
    """Say what a result rests on, in a few lines, given the strategies' names."""
    games, (low, high) = result.wins + result.draws + result.losses, result.interval
    share, mean = (result.wins + result.draws / 2) / (games or 1), result.mean_points
    efforts = zip((first, second), result.effort, strict=True)
    lines = (
        f"{first} took {share:.0%} (95% interval: {low:.0%} to {high:.0%})",
        f"{result.distinct:,} of the {games:,} games were distinct"
        + ("" if mean is None else f"; mean points {as_float(mean):.3g}"),
        *(f"{name} searched {effort}" for name, effort in efforts if effort),
    )
    return "\n".join(lines)


def sign_test(ahead: int, behind: int) -> float:
    """The chance that a fair coin would split this unevenly, either way.

    >>> sign_test(5, 0), sign_test(3, 3)
    (0.0625, 1.0)
    """
    tosses = ahead + behind
    tail = sum(comb(tosses, heads) for heads in range(min(ahead, behind) + 1))
    return min(1.0, 2 * tail / (1 << tosses))


def share_interval(pairs: Sequence[tuple[float, int]]) -> tuple[float, float]:
    """A 95% interval for a share, given each different pair's share and how often it came up.

    It is Wilson's interval, for the number of coin tosses that would tell us as much as these
    pairs. Pairs that all score alike tell us more than tosses do. A few could do that by luck, so
    half a pair won and half a pair lost are imagined too: that is the PSEUDOCOUNT.

    >>> [round(end, 2) for end in share_interval([(1, 1)] * 50)]
    [0.93, 1.0]
    >>> [round(end, 2) for end in share_interval([(1, 50)])]
    [0.21, 1.0]
    """
    played = sum(times for _, times in pairs)
    share = sum(each * times for each, times in pairs) / played
    square = sum(each**2 * times for each, times in pairs) / played
    independent = played**2 / sum(times**2 for _, times in pairs)  # Kish's effective sample size

    def with_pseudocount(mean: float) -> float:
        return (mean * independent + PSEUDOCOUNT) / (independent + 2 * PSEUDOCOUNT)

    mean = with_pseudocount(share)
    variance = with_pseudocount(square) - mean**2
    return wilson_interval(share, independent * mean * (1 - mean) / variance)


def wilson_interval(share: float, tosses: float) -> tuple[float, float]:
    """The 95% interval for a coin's bias, from the `share` of heads in that many `tosses`."""
    middle = (share * tosses + Z**2 / 2) / (tosses + Z**2)
    reach = Z * sqrt(share * (1 - share) * tosses + Z**2 / 4) / (tosses + Z**2)
    return middle - reach if share > 0 else 0.0, middle + reach if share < 1 else 1.0
