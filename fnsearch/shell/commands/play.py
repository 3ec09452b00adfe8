"""The `play` command."""

import io
import sys
from typing import Any

import click

from fnsearch.errors import BadInputError
from fnsearch.playing.strategies import solution_if_repeating
from fnsearch.rules.game import Game
from fnsearch.rules.rules_of import rules_of
from fnsearch.shell.engine_move import Thinking
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    checked_thinking,
    depth_option,
    game_option,
    given_board,
    say_note,
    seconds_option,
    seed_option,
    simulations_option,
)
from fnsearch.shell.progress import watching
from fnsearch.shell.reading import Given, find_game
from fnsearch.shell.session import play_game
from fnsearch.shell.strategies import find_strategy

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
@click.option(
    "--against", metavar="STRATEGY", help="Your opponent, as in `match`: file.py:NAME, say."
)
@depth_option
@seconds_option
@simulations_option
@seed_option
def play(
    board: str | None,
    game_name: str,
    human: str,
    size: int | None,
    against: str | None,
    **options: Any,
) -> None:
    """Play against the engine, or watch it play itself."""
    game, thinking = find_game(game_name), checked_thinking(Thinking(**options))
    rules = rules_of(game)
    if board == "-" and seats(game, human):
        raise BadInputError("standard input is for your moves: give the board as text or a file")
    if size is not None and board is not None:
        raise BadInputError("--size makes a board, and you gave one too: leave one out")
    empty = {"size": size, "width": size, "height": size, "board": ()}
    start = (
        given_board(rules, board)
        if size is None
        else Given(rules.prepare(empty), rules.notation.spelling)
    )
    is_unlimited = (thinking.depth, thinking.seconds, thinking.simulations) == (None, None, None)
    if against and not is_unlimited:
        raise BadInputError("--against names the whole strategy: leave out the other limits")
    opponent = find_strategy(against, game, start.board, thinking.seed) if against else None
    say_note()
    if is_unlimited:
        with watching(game) as watched:
            solution = None if against else solution_if_repeating(watched, start.board)
        thinking = thinking._replace(seconds=PLAY_SECONDS, solution=solution)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is only a mistyped move
    play_game(game, start, seats(game, human), thinking, opponent)
