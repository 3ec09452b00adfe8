"""How much a match shows. Its unit is the pair of games, and a pair that repeats shows no more."""

from collections.abc import Sequence
from math import comb, sqrt

Z = 1.959964  # 95% of a normal distribution lies within this many deviations of its mean
DOUBT = 0.5  # of a pair won outright, and of one lost, that are imagined along with the real ones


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

    It is Wilson's interval, for as many tosses of a coin as would tell us what these pairs do.
    Pairs that all score alike tell us more than tosses; a few could do that by luck, hence `DOUBT`.

    >>> [round(end, 2) for end in share_interval([(1, 1)] * 50)]
    [0.93, 1.0]
    >>> [round(end, 2) for end in share_interval([(1, 50)])]
    [0.21, 1.0]
    """
    played = sum(times for _, times in pairs)
    share = sum(each * times for each, times in pairs) / played
    square = sum(each**2 * times for each, times in pairs) / played
    independent = played**2 / sum(times**2 for _, times in pairs)  # Kish's effective sample size

    def with_doubt(mean: float) -> float:
        return (mean * independent + DOUBT) / (independent + 2 * DOUBT)

    mean = with_doubt(share)
    variance = with_doubt(square) - mean**2
    return wilson(share, independent * mean * (1 - mean) / variance)


def wilson(share: float, tosses: float) -> tuple[float, float]:
    """The 95% interval for a coin's bias, from the `share` of heads in that many `tosses`."""
    middle = (share * tosses + Z**2 / 2) / (tosses + Z**2)
    reach = Z * sqrt(share * (1 - share) * tosses + Z**2 / 4) / (tosses + Z**2)
    return middle - reach if share > 0 else 0.0, middle + reach if share < 1 else 1.0
