"""The `match` command."""

import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

import click
from rich.progress import BarColumn, TaskProgressColumn, TextColumn

import fnsearch
from fnsearch.playing.match_result import grounds
from fnsearch.playing.matches import MAX_MOVES
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import as_float
from fnsearch.shell.display import say
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    game_option,
    given_board,
    json_option,
    seed_option,
    workers_option,
)
from fnsearch.shell.processes import with_stack, workers
from fnsearch.shell.progress import progress
from fnsearch.shell.reading import find_game
from fnsearch.shell.strategies import find_strategy
from fnsearch.text import label


@click.command(cls=BoardCommand)
@click.argument("first")
@click.argument("second")
@board_argument
@game_option
@click.option("--games", default=100, metavar="N", help="How many games; an even number.")
@click.option("--opening-plies", default=2, metavar="N", help="Random moves to open each pair.")
@click.option(
    "--max-moves", default=MAX_MOVES, metavar="N", help=f"Stop a game there ({MAX_MOVES:,})."
)
@seed_option
@workers_option
@json_option
def match(
    first: str,
    second: str,
    board: str | None,
    game_name: str,
    processes: int,
    in_json: bool,
    **options: Any,
) -> None:
    """Play two strategies against each other.

    A strategy is random, exact, depth:N, nodes:N, seconds:S, monte-carlo:N, or your own function
    as file.py:NAME.
    """
    game = find_game(game_name)
    start = given_board(rules_of(game), board).board
    players = [find_strategy(name, game, start, options["seed"]) for name in (first, second)]
    columns = TextColumn("playing"), BarColumn(), TaskProgressColumn()
    with workers(processes, game_name, first, second) as mapper, progress(*columns) as bar:

        def tracked(job: Callable[[Any], Any], items: tuple[Any, ...]) -> Iterable[Any]:
            return bar.track(mapper(partial(with_stack, job), items), total=len(items))

        result = fnsearch.play_match(*players, game=game, board=start, mapper=tracked, **options)
    if in_json:
        mean = None if result.mean_points is None else as_float(result.mean_points)
        say(json.dumps(asdict(result) | {"mean_points": mean}, default=label))
        return
    say(f"{first} against {second}: {result}")
    if sys.stdout.isatty():  # programs get one line, or --json
        say(grounds(result, first, second))
