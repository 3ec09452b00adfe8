"""Grows two Monte Carlo trees in two processes, and then in one."""

from concurrent.futures import ProcessPoolExecutor

from fnsearch import monte_carlo
from fnsearch.games import CONNECT_FOUR


def grow(mapper):
    return monte_carlo(CONNECT_FOUR.start, game=CONNECT_FOUR, trees=2, mapper=mapper)


# A worker may start by importing this file afresh. Without the guard, it would start a pool too.
if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        print(grow(pool.map) == grow(map))
