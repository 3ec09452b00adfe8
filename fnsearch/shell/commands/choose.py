"""The `choose` command."""

from typing import Any

import click

from fnsearch.errors import BadInputError
from fnsearch.rules.rules_of import rules_of
from fnsearch.shell.display import say
from fnsearch.shell.engine_move import Thinking, engine_move
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    checked_thinking,
    depth_option,
    game_option,
    given_board,
    seconds_option,
    seed_option,
    simulations_option,
    workers_option,
)
from fnsearch.shell.processes import workers
from fnsearch.shell.reading import find_game


@click.command(cls=BoardCommand)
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
    game, thinking = find_game(game_name), checked_thinking(Thinking(**options))
    if processes > 1 and thinking.trees == 1:
        raise BadInputError("--workers shares out Monte Carlo trees: add --simulations and --trees")
    given = given_board(rules_of(game), board)
    with workers(processes, game_name) as mapper:
        say(given.spelling.name(engine_move(game, given.board, thinking._replace(mapper=mapper))))
