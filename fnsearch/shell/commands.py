"""The `fnsearch` command."""

import json
from functools import partial
from typing import Any

import click

import fnsearch
from fnsearch.engine.root import move_scores
from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import max_key
from fnsearch.rules.arguments import mappable
from fnsearch.rules.referee import odds_of, refereed
from fnsearch.rules.scores import as_float
from fnsearch.rules.variants import notation_of
from fnsearch.shell import contests, grading, studies
from fnsearch.shell.display import in_words, say, score_sheet
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    checked_effort,
    depth_option,
    game_option,
    given_board,
    json_option,
    seconds_option,
    seed_option,
    simulations_option,
    workers_option,
)
from fnsearch.shell.processes import workers
from fnsearch.shell.progress import searching
from fnsearch.shell.reading import BUILT_IN, find_game
from fnsearch.shell.refusals import Commands, run
from fnsearch.shell.thinking import Effort, searched, think
from fnsearch.text import label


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


@cli.command()
def games() -> None:
    """List the built-in games, each with an example board."""
    for name, game in BUILT_IN.items():
        say(f"{name:14}{notation_of(game).example}")


for command in (
    studies.explain,
    studies.quiz,
    studies.compare,
    studies.solve,
    contests.play,
    contests.match,
    grading.grade,
):
    cli.add_command(command)


def main() -> int:
    """Run a command, and give its exit status."""
    return run(cli)
