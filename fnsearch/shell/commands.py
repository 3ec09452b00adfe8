"""The `fnsearch` command."""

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
from fnsearch.engine.root import move_scores
from fnsearch.errors import BadInputError
from fnsearch.explaining.comparison import comparison
from fnsearch.explaining.explanation import explained, with_names
from fnsearch.explaining.plot import plot
from fnsearch.fp.combinators import max_key
from fnsearch.playing.matches import MAX_MOVES
from fnsearch.rules.limits import DEEPEST
from fnsearch.rules.referee import mappable, odds_of, prepared, refereed
from fnsearch.rules.scores import as_float
from fnsearch.rules.variants import notation_of
from fnsearch.shell.display import in_words, node_table, say, score_sheet, short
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
from fnsearch.shell.reading import (
    BUILT_IN,
    Given,
    find_game,
    find_strategy,
)
from fnsearch.shell.refusals import Commands, run
from fnsearch.shell.session import play_game
from fnsearch.shell.thinking import Effort, searched, think
from fnsearch.shell.writing import output_path, write_whole
from fnsearch.text import label

PLAY_SECONDS = 1.8
COMPARE_BUDGET = 1_000_000  # enough for all of tic-tac-toe
HUMANS = {"first": (1,), "second": (-1,), "both": (1, -1), "neither": ()}


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fnsearch", message="fnsearch %(version)s")
def cli() -> None:
    """Game-tree search with no mutable state.

    A BOARD is text such as '{:size 3 :board [4]}', a file, or - for standard input.
    Without one, a command uses the game's opening board.
    """


@cli.command(cls=BoardCommand)
@board_argument
@game_option
@depth_option
@seconds_option
@simulations_option
@seed_option
@click.option("--trees", type=click.IntRange(1), default=1, metavar="N", help="Grow N trees.")
@workers_option
def choose(board: str | None, game_name: str, processes: int, **options: Any) -> None:
    """Print the best move."""
    game, effort = find_game(game_name), checked_effort(Effort(**options))
    if processes > 1 and effort.trees == 1:
        raise BadInputError("--workers shares out Monte Carlo trees: add --simulations and --trees")
    given = given_board(game, board)
    with workers(processes, game_name) as mapper:
        say(given.spelling.name(think(game, given.board, effort._replace(mapper=mapper))))


@cli.command(cls=BoardCommand)
@board_argument
@game_option
@depth_option
@seconds_option
@workers_option
@json_option
def score(
    board: str | None,
    game_name: str,
    depth: int | None,
    seconds: float | None,
    processes: int,
    in_json: bool,
) -> None:
    """Print the score of every move."""
    game = find_game(game_name)
    given = given_board(game, board)
    ready, rules = given.board, refereed(game)
    if seconds is not None and processes > 1:
        raise BadInputError("--seconds runs in one process: leave out --workers, or use --depth")
    moves = mappable(rules.moves(ready), ready)
    with workers(processes, game_name) as mapper:
        if processes > 1:
            with searching(slow="--depth N, or --seconds S in place of --workers"):
                found = fnsearch.score_spaces(ready, game=game, max_depth=depth, mapper=mapper)
            reached, scores = depth, {move: found[move] for move in moves}
        else:
            best_so_far = searched(partial(move_scores, moves), game, ready, depth, seconds)
            reached = None if seconds and best_so_far.proved else best_so_far.depth
            scores = dict(zip(moves, best_so_far.scores, strict=True))
    choosing = moves and not odds_of(rules, ready, moves)
    best = max_key(scores.get, *moves) if choosing else None
    if not in_json:
        say(score_sheet(game, ready, scores, best, reached, given.spelling.name))
        return
    rows = [
        {"move": move, "score": as_float(x), "exact": str(x), "words": in_words(game, x, reached)}
        for move, x in scores.items()
    ]
    say(json.dumps({"choice": best, "depth": reached, "scores": rows}, default=label))


@cli.command(cls=BoardCommand)
@board_argument
@game_option
@depth_option
@click.option("--cut-on-equal/--no-cut-on-equal", default=True, help="Whether a tie cuts off.")
@click.option("-o", "--output", metavar="FILE", help="Write an .svg picture or an .html page.")
def explain(
    board: str | None, game_name: str, depth: int | None, cut_on_equal: bool, output: str | None
) -> None:
    """Show what alpha-beta prunes, and why."""
    path = output_path(output, ".svg", ".html")
    game = find_game(game_name)
    given = given_board(game, board)
    with searching() as watch:
        told = explained(given.board, game, depth, cut_on_equal, watch)
    if given.spelling.name is not label:
        told = with_names(told, given.spelling.name)
    if path is None:
        say(str(told))
    else:
        write_whole(path, told.to_svg() if path.suffix.lower() == ".svg" else told.to_html())


@cli.command(cls=BoardCommand)
@board_argument
@game_option
@click.option(
    "--depth", type=click.IntRange(1, DEEPEST), default=4, metavar="N", help="Go to N plies (4)."
)
@click.option(
    "--give-up-after",
    "budget",
    type=click.IntRange(1),
    default=COMPARE_BUDGET,
    metavar="N",
    help=f"The most nodes for one search ({COMPARE_BUDGET:,}).",
)
@json_option
@click.option("-o", "--output", metavar="FILE", help="Write an .svg plot.")
def compare(
    board: str | None, game_name: str, depth: int, budget: int, in_json: bool, output: str | None
) -> None:
    """Count the nodes that each search visits, depth by depth."""
    path = output_path(output, ".svg")
    game = find_game(game_name)
    searches = comparison(game, given_board(game, board).board, depth, budget)
    with progress(TextColumn("counting"), BarColumn(), TaskProgressColumn()) as bar:
        by_depth = zip(*(series.nodes for series in searches), strict=True)
        rows = list(bar.track(by_depth, total=depth))
    if path:
        titles = (series.title for series in searches)
        write_whole(path, plot(list(zip(titles, zip(*rows, strict=True), strict=True)), budget))
    if in_json:
        names = ["depth", *(series.name for series in searches)]
        found = [dict(zip(names, (n, *row), strict=True)) for n, row in enumerate(rows, 1)]
        say(json.dumps({"give_up_after": budget, "rows": found}))
    elif not path:
        say(node_table([series.title for series in searches], rows, budget))


@cli.command(cls=BoardCommand)
@board_argument
@game_option
@click.option("--human", type=click.Choice(list(HUMANS)), default="first", help="Your side.")
@click.option("--size", type=int, metavar="N", help="Start on an empty board, N by N.")
@depth_option
@seconds_option
@simulations_option
@seed_option
def play(board: str | None, game_name: str, human: str, size: int | None, **options: Any) -> None:
    """Play against the engine, or watch it play itself."""
    game, effort = find_game(game_name), checked_effort(Effort(**options))
    if (effort.depth, effort.seconds, effort.simulations) == (None, None, None):
        effort = effort._replace(seconds=PLAY_SECONDS)
    if board == "-" and HUMANS[human]:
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
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is only a mistyped move
    play_game(game, start, HUMANS[human], effort)


@cli.command(cls=BoardCommand)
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


@cli.command()
def games() -> None:
    """List the built-in games, each with an example board."""
    for name, game in BUILT_IN.items():
        say(f"{name:14}{notation_of(game).example}")


def main() -> int:
    """Run a command, and give its exit status."""
    return run(cli)
