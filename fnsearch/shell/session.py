"""A game at the terminal. The history is a tuple of boards, so undo is just an earlier one."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fnsearch.fp.seeds import random_move, seed_for
from fnsearch.playing.one_game import move_in
from fnsearch.playing.strategies import Lucky, Strategy
from fnsearch.rules.arguments import legal_move
from fnsearch.rules.game import Game
from fnsearch.rules.referee import Rules
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.typevars import B, M
from fnsearch.rules.viewing import board_text, is_for_one, move_words, player
from fnsearch.rules.wording import ending, move_told
from fnsearch.shell.display import marked_board, say
from fnsearch.shell.engine_move import Thinking, engine_move
from fnsearch.shell.processes import with_stack
from fnsearch.shell.progress import watching
from fnsearch.shell.prompt import HELP, ask, first_clause
from fnsearch.shell.reading import Given, as_spelled
from fnsearch.text import one_line

LONGEST_MARK = 3


class Moment(NamedTuple):
    """A board, and the luck that is left. Undoing a move does not change the dice to come."""

    board: Any
    seed: int


def play_game(
    game: Game[Any, Any],
    start: Given,
    humans: tuple[int, ...],
    thinking: Thinking,
    opponent: Strategy | None,
) -> None:
    """Play to the end, or until the person quits. `humans` are the turns that they take.

    The rest are the `opponent`'s, or with none the engine's. Hints are always the engine's.
    """
    rules, (meaning, name) = rules_of(as_spelled(game, start.spelling)), start.spelling
    now = Moment(start.board, seed_for(thinking.seed, "dice"))
    earlier: tuple[Moment, ...] = ()  # where a person has moved
    met: Counter[object] = Counter()  # how often the opponent has had each board
    if humans:
        say(f"{HELP} A move is {meaning}." if meaning else HELP)
    if about := introduction(rules, humans):
        say(about)
    while moves := rules.moves(now.board):
        turn, odds = rules.turn(now.board), rules.rolls(now.board, moves)
        seed = now.seed
        if odds:
            move, seed = random_move(moves, odds, seed)
        elif turn in humans:
            say("\n" + marked_board(rules, now.board, marks(rules, now.board, name)))
            hint = partial(engine_move, game, now.board, thinking)
            command, move = ask(rules, now.board, name, hint, can_undo=bool(earlier))
            if command == "quit":
                return
            if command == "undo":
                now, earlier = earlier[-1], earlier[:-1]
                continue
            earlier = (*earlier, now)
        else:
            say("\n" + board_text(rules, now.board))
            move = (
                strategy_move(opponent, game, now.board, met[now.board])
                if opponent
                else engine_move(game, now.board, thinking)
            )
            met[now.board] += 1
        say(move_told(rules, now.board, move, name), "bold")
        now = Moment(rules.play(now.board, move), seed)
    say("\n" + board_text(rules, now.board))
    say(ending(rules, now.board), "bold green")


def introduction(rules: Rules[B, M], humans: tuple[int, ...]) -> str:
    """Whose side is whose, and what the scores mean."""
    has_sides = len(humans) == 1 and not is_for_one(rules)
    side = f"You are {player(rules, humans[0])}." if has_sides else ""
    return f"{side} {one_line(rules.view.scale or '')}".strip()


def marks(rules: Rules[B, M], board: B, name: Callable[[M], str]) -> dict[M, str]:
    """What to type for each move, to write in its cell: its words, if those are short."""
    names = {move: name(move) for move in rules.moves(board)}
    words = {move: first_clause(move_words(rules, board, move)) for move in names}
    short = {each for each in words.values() if len(each) <= LONGEST_MARK}
    return words if rules.view.move and len(short) == len(words) else names


def strategy_move(strategy: Strategy, game: Game[B, M], board: B, times_before: int) -> M:
    """A strategy's move, if it is legal. A random one gets new luck on a board that it has seen."""
    fresh = (
        strategy.afresh(times_before) if times_before and isinstance(strategy, Lucky) else strategy
    )
    with watching(game):
        return legal_move(move_in(with_stack(fresh, board)), rules_of(game).moves(board), board)
