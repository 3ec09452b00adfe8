"""The strategies that a command can name."""

from collections.abc import Callable
from functools import partial
from typing import Any

import fnsearch
from fnsearch import BadInputError, Game
from fnsearch.clock import after
from fnsearch.errors import whole_number
from fnsearch.rules.limits import depth_limit
from fnsearch.rules.scores import as_float, plain
from fnsearch.shell.notation import read_value
from fnsearch.shell.user_files import defined
from fnsearch.text import quoted

NAMES = "random, exact, depth:N, nodes:N, seconds:S, monte-carlo:N, or your own as file.py:NAME"


def find_strategy(name: str, game: Game[Any, Any], start: Any, seed: int) -> Callable[[Any], Any]:
    """A built-in strategy, or the function that `file.py:NAME` defines."""
    kind, _, amount = name.rpartition(":")
    # `search` tells a match of its effort, but is only for two.
    ask: Callable[..., Any] = fnsearch.search if game.players == 2 else fnsearch.choose_space
    if name == "random":
        return fnsearch.random_strategy(game=game, seed=seed)
    if name == "exact":
        return fnsearch.exact_strategy(game=game, board=start)
    if kind == "depth":
        return partial(ask, game=game, max_depth=depth_limit(read_value(amount or "0") or 0))
    if kind == "nodes":
        most = whole_number("the N of nodes:N", read_value(amount or "0"), 1)
        return partial(within_nodes, game, most)
    if kind == "seconds":
        return partial(within_seconds, ask, game, a_time(amount))
    if kind == "monte-carlo":
        return fnsearch.monte_carlo_strategy(read_value(amount or "0"), game=game, seed=seed)
    if strategy := own_strategy(name):
        return strategy
    raise BadInputError(f"there is no strategy {quoted(name)}: give {NAMES}")


def own_strategy(name: str) -> Callable[[Any], Any] | None:
    """The function that `name` stands for, if it is in a file."""
    path, _, _function = name.rpartition(":")
    return defined(name, "function", callable) if path.endswith(".py") else None


def a_time(amount: str) -> float:
    seconds = plain(read_value(amount or "0"))
    if seconds is None or seconds <= 0:
        raise BadInputError(f"the S of seconds:S is {quoted(amount)}: give a number above 0")
    return as_float(seconds)


def within_nodes(game: Game[Any, Any], most: int, board: Any) -> Any:
    if game.players == 2:
        return fnsearch.search(board, game=game, max_nodes=most, give_up_after=None)
    return fnsearch.choose_space(board, game=game, stop=lambda n: n >= most, give_up_after=None)


def within_seconds(
    ask: Callable[..., Any], game: Game[Any, Any], seconds: float, board: Any
) -> Any:
    return ask(board, game=game, stop=after(seconds), give_up_after=None)
