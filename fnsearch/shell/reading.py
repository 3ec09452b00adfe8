"""Finding the board, the game and the strategies that a command names."""

import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import click

import fnsearch
from fnsearch import games
from fnsearch.errors import BadInputError
from fnsearch.rules.game import Game
from fnsearch.rules.referee import opening, prepared
from fnsearch.shell.notation import GRID, read_grid, read_value
from fnsearch.shell.user_files import check_arguments, defined
from fnsearch.text import quoted

LONGEST_TEXT = 1_000_000  # characters


class Listing(NamedTuple):
    game: Game[Any, Any]
    example: str  # how a board is written
    move: str  # what a move is


BUILT_IN = {
    "tic-tac-toe": Listing(games.TIC_TAC_TOE, "{:size 3 :board [4]}", "a space"),
    "connect-four": Listing(games.CONNECT_FOUR, "{:width 7 :height 6 :board [3 3]}", "a column"),
    "nim": Listing(games.NIM, "{:heaps [3 4 5]}", "a heap, and how many to take"),
    "kalah": Listing(games.KALAH, "{:pits 6 :seeds 4 :board [2]}", "a pit, from your own left"),
    "reversi": Listing(games.REVERSI, "{:size 8 :board [19]}", "a cell, or pass"),
    "shut-the-box": Listing(games.SHUT_THE_BOX, "{:open [1 2 3 9] :roll 3}", "the tiles to shut"),
    "tree": Listing(games.TREE, "[[3 5] [2 9]]", "a branch: 0 is left, and 1 is right"),
    "solo-tree": Listing(games.SOLO_TREE, "[[20 4] [2 3]]", "a branch: 0 is left, and 1 is right"),
}


def find_game(name: str) -> Game[Any, Any]:
    """A built-in game, or the one that `rules.py:NAME` defines."""
    if found := BUILT_IN.get(name.lower().replace("_", "-")):
        return found.game
    if ":" not in name:
        raise BadInputError(
            f"there is no game {quoted(name)}: give one of {', '.join(BUILT_IN)}, "
            "or your own as rules.py:NAME"
        )
    game: Game[Any, Any] = defined(name, "Game", lambda value: isinstance(value, Game))
    check_arguments(game)
    return game


def find_strategy(name: str, game: Game[Any, Any], seed: int) -> Callable[[Any], Any]:
    """A built-in strategy, or the function that `file.py:NAME` defines."""
    kind, _, amount = name.rpartition(":")
    if name == "random":
        return fnsearch.random_strategy(game=game, seed=seed)
    if name == "exact":
        return partial(fnsearch.choose_space, game=game)
    if kind == "depth":
        return fnsearch.depth_strategy(read_value(amount or "0"), game=game)
    if kind == "monte-carlo":
        return fnsearch.monte_carlo_strategy(read_value(amount or "0"), game=game, seed=seed)
    if not kind.endswith(".py"):
        raise BadInputError(
            f"there is no strategy {quoted(name)}: give random, exact, depth:N, monte-carlo:N, "
            "or your own as file.py:NAME"
        )
    strategy: Callable[[Any], Any] = defined(name, "function", callable)
    return strategy


def find_board(game: Game[Any, Any], source: str | None) -> Any:
    """The board that is given as text, in a file or on standard input; or the game's start."""
    if source is None:
        return opening(game, None)
    text = read_file(source) if source == "-" or is_file_name(game, source) else source
    if len(text) > LONGEST_TEXT:
        raise BadInputError(f"the board is over {LONGEST_TEXT:,} characters: give a smaller one")
    return prepared(game, read_grid(text) if is_grid(game, text) else read_value(text))


def is_grid(game: Game[Any, Any], text: str) -> bool:
    return game.prepare is games.TIC_TAC_TOE.prepare and bool(GRID.fullmatch(text.strip()))


def is_file_name(game: Game[Any, Any], source: str) -> bool:
    """Whether `source` is a file, or was meant to be one: a bare word with an extension."""
    if os.path.exists(source):
        return not (os.path.isdir(source) and is_grid(game, source))
    return bool(re.fullmatch(r"[^\s\[({\"']*\.[a-zA-Z]{2,}", source)) and not is_grid(game, source)


def read_file(path: str) -> str:
    name = "standard input" if path == "-" else quoted(path)
    try:
        with click.open_file(path, encoding="utf-8-sig") as file:
            return str(file.read(LONGEST_TEXT + 1))
    except UnicodeDecodeError:
        raise BadInputError(f"{name} is not UTF-8 text: save it again as UTF-8") from None
    except OSError as error:
        raise BadInputError(f"cannot read {name} ({error.strerror}): check the path") from None
