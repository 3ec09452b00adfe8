"""How time and memory grow with the size of a search."""

from contextlib import suppress
from dataclasses import replace

from fnsearch import FnsearchError, monte_carlo, negamax
from fnsearch.games import CONNECT_FOUR, KALAH
from tests.benchmarks.harness import alone

#: With no key, the table holds whole board maps, as it does for a user's game that has none.
GAMES = {"Connect Four": CONNECT_FOUR, "Kalah with no key": replace(KALAH, key=None)}


def until_it_gives_up(name, nodes):
    with suppress(FnsearchError):
        negamax(GAMES[name].start, game=GAMES[name], give_up_after=nodes)
        raise AssertionError("it was meant to run out of nodes")


def simulate(simulations):
    monte_carlo(CONNECT_FOUR.start, game=CONNECT_FOUR, simulations=simulations)


def growth():
    for name in GAMES:
        for nodes in (20_000, 200_000, 2_000_000):
            seconds, megabytes = alone(until_it_gives_up, name, nodes)
            print(
                f"{name}, {nodes:,} nodes: {seconds / nodes * 1e6:.0f} µs each, {megabytes:.0f} MB"
            )
    for simulations in (1000, 10_000, 100_000):
        _, megabytes = alone(simulate, simulations)
        print(f"Monte Carlo, {simulations:,} simulations: {megabytes:.0f} MB")
