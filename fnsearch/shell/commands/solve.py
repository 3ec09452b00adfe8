"""The `solve` command."""

import json

import click

import fnsearch
from fnsearch.rules.limits import GIVE_UP_AFTER
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import as_float
from fnsearch.shell.display import in_words, say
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
from fnsearch.shell.writing import output_path, write_table
from fnsearch.solving.census import census, scored_boards
from fnsearch.text import counted, label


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
    rules = rules_of(game)
    start = given_board(rules, board).board
    with watching(game) as watched:
        solution = fnsearch.solve(start, game=watched, give_up_after=budget)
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
