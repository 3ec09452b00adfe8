"""The `explain` command."""

from typing import Any

import click

import fnsearch
from fnsearch.errors import BadInputError
from fnsearch.rules.rules_of import rules_of
from fnsearch.shell.display import say
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    depth_option,
    game_option,
    given_board,
)
from fnsearch.shell.progress import watching
from fnsearch.shell.reading import as_spelled, find_game
from fnsearch.shell.writing import output_path, write_whole


@click.command(cls=BoardCommand)
@board_argument
@game_option
@depth_option
@click.option("--cut-on-equal/--no-cut-on-equal", default=True, help="Whether a tie cuts off.")
@click.option("--prune/--no-prune", default=True, help="Without pruning, it is minimax.")
@click.option("--right-to-left", is_flag=True, help="Try the last move first.")
@click.option("--blank", is_flag=True, help="Draw only the tree, to set as a question.")
@click.option("--boards/--no-boards", default=True, help="Without them, a picture is narrow.")
@click.option("-o", "--output", metavar="FILE", help="Write an .svg picture or an .html page.")
def explain(
    board: str | None,
    game_name: str,
    depth: int | None,
    blank: bool,
    boards: bool,
    output: str | None,
    **how: Any,
) -> None:
    """Show what alpha-beta prunes, and why."""
    path = output_path(output, ".svg", ".html")
    is_picture = path is not None and path.suffix.lower() == ".svg"
    if (blank or not boards) and not is_picture:
        option = "--blank" if blank else "--no-boards"
        raise BadInputError(f"{option} is for a picture: add -o FILE.svg")
    game = find_game(game_name)
    given = given_board(rules_of(game), board)
    with watching(as_spelled(game, given.spelling)) as watched:
        told = fnsearch.explain(given.board, game=watched, max_depth=depth, **how)
        if is_picture:
            text = told.to_svg(blank=blank, boards=boards)
        else:
            text = told.to_html() if path else str(told)
    if path:
        write_whole(path, text)
    else:
        say(text)
