"""The playground. Each request holds the whole game so far, so a new worker can take it up."""

import sys
from functools import lru_cache, partial, wraps
from traceback import walk_tb
from types import ModuleType

from docs.site.browser import printing
from fnsearch import FnsearchError, Game, describe, explain, games
from fnsearch.clock import after
from fnsearch.engine.questions import move_scores
from fnsearch.errors import BadInputError, Remedy, worded
from fnsearch.fp.combinators import max_key
from fnsearch.fp.seeds import random_move, seed_for
from fnsearch.rules.arguments import opening
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.viewing import player
from fnsearch.rules.wording import ending, number
from fnsearch.searching.attempt import Task
from fnsearch.searching.limits import Limits, answer
from fnsearch.shell.user_files import check_arguments
from fnsearch.text import label, spelled

FILE = "rules.py"
SECONDS = 0.6
MOST_MOVES = 500


@lru_cache(maxsize=1)
def game_named(name, rules):
    """A built-in game, or the `GAME` that the learner's rules define."""
    if name != "own":
        return getattr(games, name)
    module = sys.modules["rules"] = ModuleType("rules")
    exec(compile(rules, FILE, "exec"), vars(module))
    if not isinstance(game := vars(module).get("GAME"), Game):
        raise BadInputError("the rules define no GAME: end them with GAME = Game(...)")
    return game


def replayed(game, text, moves):
    """The board after some moves, each given by its place among the legal ones."""
    rules = rules_of(game)
    if text.strip():
        from fnsearch.shell.notation import read_board  # its parser is slow to load

        board = rules.prepare(read_board(rules, text).value)
    else:
        board = opening(rules, None)
    for place in moves:
        legal = rules.moves(board)
        if not 0 <= place < len(legal):
            raise BadInputError("the moves so far do not fit these rules: start a new game")
        board = rules.play(board, legal[place])
    return board


def at_the_table(handler):
    """A handler of a game and a board, as one of a request. Its errors become part of the reply."""

    def attempt(name, rules, text, moves, options):
        game = None
        try:
            game = game_named(name, rules)
            check_arguments(game)
            return handler(game, replayed(game, text, moves), **options)
        except BaseException as error:
            return {"error": message(error), "line": line_of(error, game)}

    @wraps(handler)
    def handle(game, rules, board, moves, **options):
        reply, printed = printing(partial(attempt, game, rules, board, moves, options))
        return reply | {"printed": printed}

    return handle


def message(error):
    if isinstance(error, FnsearchError):
        is_too_far = Remedy.MAX_DEPTH in error.remedies
        return worded(error.cause, ("look less far, or start nearer the end",) * is_too_far)
    return f"{type(error).__name__}: {getattr(error, 'msg', error)}"


def line_of(error, game):
    """The line of the rules that an error came through, or that defines the rule at fault."""
    if isinstance(error, SyntaxError):
        return error.lineno
    lines = [
        line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE
    ]
    rule = getattr(game, error.rule or "", None) if isinstance(error, FnsearchError) else None
    code = getattr(rule, "__code__", None)
    return (
        lines[-1] if lines else code.co_firstlineno if code and code.co_filename == FILE else None
    )


@at_the_table
def position(game, board, seed):
    """What to show, and which move the engine or the dice would make."""
    rules = rules_of(game)
    notation = rules.notation
    moves, turn, layout = rules.moves(board), rules.turn(board), notation.layout
    if len(moves) > MOST_MOVES:
        raise BadInputError(
            f"there are {len(moves):,} moves, and the playground shows {MOST_MOVES}"
        )
    is_late = after(SECONDS)
    limits = Limits(go_on=lambda nodes: not is_late(nodes), has_stop=True)
    found = answer(Task(partial(move_scores, moves), rules, board), limits)
    odds = rules.rolls(board, moves)
    best = moves and not odds and max(found.scores)
    roll = odds and moves.index(random_move(moves, odds, seed_for(seed, "dice"))[0])

    def row(move, score):
        shown = float(number(score)) if isinstance(score, float) else score
        return {
            "name": label(move),
            "words": describe(shown, game=game, proved=found.proved),
            "best": not odds and score == best,
            "place": layout and layout.place(board, move),
        }

    return {
        "text": str(game.show(board)) if game.show else spelled(board),
        "grid": layout and layout.rows(board),
        "example": notation.example,
        "seat": turn if game.players > 2 else (1, -1).index(turn),
        "player": player(rules, turn),
        "isRoll": bool(odds),
        "ending": "" if moves else ending(rules, board),
        "depth": None if found.proved else found.depth,
        "moves": list(map(row, moves, found.scores)),
        "choice": roll if odds else moves and max_key(found.scores.__getitem__, *range(len(moves))),
    }


@at_the_table
def steps(game, board, depth):
    """The step-through page."""
    return {"html": explain(board, game=game, max_depth=depth).to_html()}
