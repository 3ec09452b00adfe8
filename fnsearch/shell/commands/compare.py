"""The `compare` command."""

import json

import click

import fnsearch
from fnsearch.explaining.comparison import BUDGET, TITLES
from fnsearch.rules.limits import DEEPEST
from fnsearch.rules.rules_of import rules_of
from fnsearch.shell.display import say
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    budget_option,
    game_option,
    given_board,
    json_option,
)
from fnsearch.shell.progress import watching
from fnsearch.shell.reading import find_game
from fnsearch.shell.writing import output_path, write_whole


@click.command(cls=BoardCommand)
@board_argument
@game_option
@click.option(
    "--depth", type=click.IntRange(1, DEEPEST), default=4, metavar="N", help="Go to N plies (4)."
)
@budget_option(BUDGET, "nodes for one search")
@json_option
@click.option("-o", "--output", metavar="FILE", help="Write an .svg plot.")
def compare(
    board: str | None, game_name: str, depth: int, budget: int, in_json: bool, output: str | None
) -> None:
    """Count the nodes that each search visits, depth by depth."""
    path = output_path(output, ".svg")
    game = find_game(game_name)
    start = given_board(rules_of(game), board).board
    with watching(game, counting="plies deep") as watched:
        found = fnsearch.compare(start, game=watched, max_depth=depth, give_up_after=budget)
    if path:
        write_whole(path, found.to_svg())
    if in_json:
        names = ("depth", *(name for name, _ in TITLES))
        rows = [{name: row[name] for name in names if name in row} for row in found.rows]
        say(json.dumps({"give_up_after": budget, "rows": rows}))
    elif not path:
        has_given_up = any(None in row.values() for row in found.rows)
        say(str(found) + ": allow it more nodes with --give-up-after" * has_given_up)
