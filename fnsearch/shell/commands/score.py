"""The `score` command."""

import json

import click

import fnsearch
from fnsearch.errors import BadInputError
from fnsearch.fp.combinators import max_key
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import as_float
from fnsearch.shell.display import in_words, say, score_sheet
from fnsearch.shell.engine_move import searched
from fnsearch.shell.options import (
    BoardCommand,
    board_argument,
    depth_option,
    game_option,
    given_board,
    json_option,
    seconds_option,
    workers_option,
)
from fnsearch.shell.processes import workers
from fnsearch.shell.progress import watching
from fnsearch.shell.reading import as_spelled, find_game
from fnsearch.text import label


@click.command(cls=BoardCommand)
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
    rules = rules_of(game)
    given = given_board(rules, board)
    ready = given.board
    if seconds is not None and processes > 1:
        raise BadInputError("--seconds runs in one process: leave out --workers, or use --depth")
    with workers(processes, game_name) as mapper:
        if processes > 1:
            with watching(game, slow="--depth N, or --seconds S in place of --workers"):
                found = fnsearch.assess(ready, game=game, max_depth=depth, mapper=mapper)
        else:
            found = searched(fnsearch.assess, game, ready, depth, seconds)
    moves, reached = rules.moves(ready), None if seconds and found.proved else found.depth
    scores = {move: found.scores[move] for move in moves}
    choosing = moves and not rules.rolls(ready, moves)
    best = max_key(scores.get, *moves) if choosing else None
    if not in_json:
        say(
            score_sheet(
                as_spelled(game, given.spelling), ready, scores, best, reached, given.spelling.name
            )
        )
        return
    rows = [
        {"move": move, "score": as_float(x), "exact": str(x), "words": in_words(game, x, reached)}
        for move, x in scores.items()
    ]
    told = {"choice": best, "depth": reached, "scores": rows, "proved": found.proved}
    say(json.dumps(told, default=label))
