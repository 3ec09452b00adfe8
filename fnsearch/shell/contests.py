"""The commands that play a game: `play` and `match`."""

import io
import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

import click
from rich.progress import BarColumn, TaskProgressColumn, TextColumn

import fnsearch
from fnsearch.errors import BadInputError
from fnsearch.playing.matches import MAX_MOVES
from fnsearch.rules.arguments import prepared
from fnsearch.rules.game import Game
from fnsearch.rules.scores import as_float
from fnsearch.rules.variants import notation_of
from fnsearch.shell.display import say, short
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    checked_effort,
    depth_option,
    game_option,
    given_board,
    json_option,
    say_note,
    seconds_option,
    seed_option,
    simulations_option,
    workers_option,
)
from fnsearch.shell.processes import with_stack, workers
from fnsearch.shell.progress import progress, searching
from fnsearch.shell.reading import Given, find_game, find_strategy
from fnsearch.shell.session import play_game
from fnsearch.shell.thinking import Effort
from fnsearch.solving.any_game import solution_if_repeating
from fnsearch.text import label

PLAY_SECONDS = 1.8
SEATS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def seats(game: Game[Any, Any], human: str) -> tuple[int, ...]:
    """The turns that `--human` takes."""
    turns = (1, -1) if game.players == 2 else tuple(range(game.players))
    if human in SEATS[len(turns) :]:
        raise BadInputError(f"the game has no {human} player: give --human {SEATS[len(turns) - 1]}")
    if human in SEATS:
        return (turns[SEATS.index(human)],)
    return () if human == "neither" else turns


@click.command(cls=BoardCommand)
@board_argument
@game_option
@click.option(
    "--human",
    type=click.Choice([*SEATS, "both", "all", "neither"]),
    default="first",
    help="Your side.",
)
@click.option("--size", type=int, metavar="N", help="Start on an empty board, N by N.")
@depth_option
@seconds_option
@simulations_option
@seed_option
def play(board: str | None, game_name: str, human: str, size: int | None, **options: Any) -> None:
    """Play against the engine, or watch it play itself."""
    game, effort = find_game(game_name), checked_effort(Effort(**options))
    if board == "-" and seats(game, human):
        raise BadInputError("standard input is for your moves: give the board as text or a file")
    if size is not None and board is not None:
        raise BadInputError("--size makes a board, and you gave one too: leave one out")
    empty = {"size": size, "width": size, "height": size, "board": ()}
    start = (
        given_board(game, board)
        if size is None
        else Given(prepared(game, empty), notation_of(game).spelling)
    )
    say_note()
    if (effort.depth, effort.seconds, effort.simulations) == (None, None, None):
        with searching(counting="boards") as watch:
            solution = solution_if_repeating(game, start.board, watch)
        effort = effort._replace(seconds=PLAY_SECONDS, solution=solution)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is only a mistyped move
    play_game(game, start, seats(game, human), effort)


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

    A strategy is random, exact, depth:N, monte-carlo:N, or your own function as file.py:NAME.
    """
    game = find_game(game_name)
    start = given_board(game, board).board
    players = [find_strategy(name, game, options["seed"]) for name in (first, second)]
    columns = TextColumn("playing"), BarColumn(), TaskProgressColumn()
    with workers(processes, game_name, first, second) as mapper, progress(*columns) as bar:

        def tracked(job: Callable[[Any], Any], items: tuple[Any, ...]) -> Iterable[Any]:
            return bar.track(mapper(partial(with_stack, job), items), total=len(items))

        result = fnsearch.play_match(*players, game=game, board=start, mapper=tracked, **options)
    if in_json:
        mean = result.mean_points
        say(json.dumps(asdict(result) | {"mean_points": mean and as_float(mean)}, default=label))
        return
    say(f"{first} against {second}: {result}")
    if sys.stdout.isatty():  # programs get one line, or --json
        mean_points = (
            "" if result.mean_points is None else f"; mean points {short(result.mean_points)}"
        )
        say(f"{result.distinct:,} of the {len(result.games):,} games were distinct{mean_points}")
