"""The commands that study a game: `explain`, `quiz`, `compare` and `solve`."""

import json
from pathlib import Path
from typing import Any

import click
from rich.progress import BarColumn, TaskProgressColumn, TextColumn

from fnsearch.errors import BadInputError
from fnsearch.explaining.comparison import comparison
from fnsearch.explaining.explanation import explained
from fnsearch.explaining.plot import plot
from fnsearch.explaining.quiz import quiz as quiz_sheet
from fnsearch.explaining.scene import Look
from fnsearch.rules.limits import DEEPEST, GIVE_UP_AFTER
from fnsearch.rules.scores import as_float
from fnsearch.shell.display import in_words, node_table, say
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    budget_option,
    depth_option,
    game_option,
    given_board,
    json_option,
    seed_option,
)
from fnsearch.shell.progress import progress, searching
from fnsearch.shell.reading import find_game
from fnsearch.shell.writing import output_path, write_table, write_whole
from fnsearch.solving.census import census, scored_boards
from fnsearch.solving.solution import solved_within
from fnsearch.text import counted, label

COMPARE_BUDGET = 1_000_000  # enough for all of tic-tac-toe


@click.command(cls=BoardCommand)
@board_argument
@game_option
@depth_option
@click.option("--cut-on-equal/--no-cut-on-equal", default=True, help="Whether a tie cuts off.")
@click.option("--prune/--no-prune", default=True, help="Without pruning, it is minimax.")
@click.option("--right-to-left", "mirrored", is_flag=True, help="Try the last move first.")
@click.option("--blank", is_flag=True, help="Draw only the tree, to set as a question.")
@click.option("-o", "--output", metavar="FILE", help="Write an .svg picture or an .html page.")
def explain(
    board: str | None,
    game_name: str,
    depth: int | None,
    blank: bool,
    output: str | None,
    **how: Any,
) -> None:
    """Show what alpha-beta prunes, and why."""
    path = output_path(output, ".svg", ".html")
    is_picture = path is not None and path.suffix.lower() == ".svg"
    if blank and not is_picture:
        raise BadInputError("--blank is for a picture: add -o FILE.svg")
    game = find_game(game_name)
    given = given_board(game, board)
    with searching() as watch:
        told = explained(given.board, game, depth, Look(name=given.spelling.name, **how), watch)
        text = told.to_svg(blank=blank) if is_picture else told.to_html() if path else str(told)
    if path:
        write_whole(path, text)
    else:
        say(text)


@click.command()
@click.option("--count", default=4, metavar="N", help="How many trees (4).")
@click.option("--depth", default=3, metavar="N", help="Plies in each tree (3).")
@click.option("--width", default=2, metavar="N", help="Moves at each node (2).")
@seed_option
@click.option("-o", "--output", metavar="FILE", required=True, help="The .html file to write.")
def quiz(output: str, **options: int) -> None:
    """Write a sheet of trees to prune by hand, followed by the answers."""
    write_whole(output_path(output, ".html") or Path(output), quiz_sheet(**options))


@click.command(cls=BoardCommand)
@board_argument
@game_option
@click.option(
    "--depth", type=click.IntRange(1, DEEPEST), default=4, metavar="N", help="Go to N plies (4)."
)
@budget_option(COMPARE_BUDGET, "nodes for one search")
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


@click.command(cls=BoardCommand)
@board_argument
@game_option
@budget_option(GIVE_UP_AFTER, "boards")
@json_option
@click.option("-o", "--output", metavar="FILE", help="Write every board to a .csv file.")
def solve(
    board: str | None, game_name: str, budget: int, in_json: bool, output: str | None
) -> None:
    """Score every board that can be reached, even if boards repeat."""
    path = output_path(output, ".csv")
    game = find_game(game_name)
    start = given_board(game, board).board
    with searching(counting="boards") as watch:
        solution = solved_within(game, start, budget, watch)
        counts, score = census(solution), solution.score(start)
        if path:
            rows = (
                (label(each), turn, as_float(x), in_words(game, x, None))
                for each, turn, x in scored_boards(solution)
            )
            write_table(path, ("board", "turn", "score", "words"), rows)
    words = in_words(game, score, None)
    if in_json:
        found = {"score": as_float(score), "words": words, "exact": solution.exact}
        say(json.dumps(counts._asdict() | found))
        return
    kinds = ("won", "drawn", "lost") if game.winner else ("above 0", "at 0", "below 0")
    split = ", ".join(f"{count:,} {kind}" for count, kind in zip(counts[1:4], kinds, strict=True))
    say(f"{counted(counts.boards, 'board')}. For the player to move: {split}.")
    say(f"From the start, the player to move {words}.")
    if counts.longest_win is not None:
        say(f"The longest win takes {counted(counts.longest_win, 'ply', 'plies')}.")
