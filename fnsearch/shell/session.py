"""A game at the terminal. The history is a tuple of boards, so undo is just an earlier one."""

from typing import Any, NamedTuple

from fnsearch.errors import BadInputError
from fnsearch.explaining.narration import number
from fnsearch.fp.seeds import random_move, seed_for
from fnsearch.games import CONNECT_FOUR, REVERSI, TIC_TAC_TOE, TREE
from fnsearch.rules.game import Game
from fnsearch.rules.referee import odds_of, refereed
from fnsearch.shell.display import board_text, say
from fnsearch.shell.notation import read_value
from fnsearch.shell.reading import BUILT_IN
from fnsearch.shell.thinking import Effort, think
from fnsearch.text import label, quoted, spelled

MOST_MOVES_LISTED = 20
HELP = "Type a move, or hint, undo or quit."


class Moment(NamedTuple):
    """A board, and the luck that is left. Undoing a move does not change the dice to come."""

    board: Any
    seed: int


def play_game(game: Game[Any, Any], start: Any, humans: tuple[int, ...], effort: Effort) -> None:
    """Play to the end, or until the person quits. `humans` are the turns that they take."""
    rules = refereed(game)
    now = Moment(start, seed_for(effort.seed, "dice"))
    earlier: tuple[Moment, ...] = ()  # where a person has moved
    if humans:
        meanings = (f" A move is {each.move}." for each in BUILT_IN.values() if each.game is game)
        say(HELP + next(meanings, ""))
    while moves := rules.moves(now.board):
        turn, odds = rules.turn(now.board), odds_of(rules, now.board, moves)
        seed = now.seed
        if odds:
            move, seed = random_move(moves, odds, seed)
        elif turn in humans:
            say("\n" + board_text(game, now.board, {each: label(each) for each in moves}))
            command, move = ask(game, now.board, moves, effort, can_undo=bool(earlier))
            if command == "quit":
                return
            if command == "undo":
                now, earlier = earlier[-1], earlier[:-1]
                continue
            earlier = (*earlier, now)
        else:
            say("\n" + board_text(game, now.board, {}))
            move = think(game, now.board, effort)
        after = rules.play(now.board, move)
        told = f"The dice roll {label(move)}." if odds else narrated(game, now.board, move, after)
        say(told, "bold")
        now = Moment(after, seed)
    say("\n" + board_text(game, now.board, {}))
    say(ending(game, now.board), "bold green")


def ask(
    game: Game[Any, Any], board: Any, moves: tuple[Any, ...], effort: Effort, can_undo: bool
) -> tuple[str, Any]:
    """What the person wants: ("move", a legal move), ("undo", None) or ("quit", None)."""
    listed = ", ".join(map(label, moves[:MOST_MOVES_LISTED]))
    offered = listed + (", ..." if len(moves) > MOST_MOVES_LISTED else "")
    while True:
        try:
            typed = input(f"{player(game, game.turn(board))} to move ({offered}): ").strip()
        except EOFError:
            say("")
            return "quit", None
        meant = readings(typed)
        for move in moves:
            named = typed == label(move) or (typed.lower(), move) in sides(game)
            if named or spelled(move) in meant:
                return "move", move
        command = typed.lower()
        if command in ("quit", "q"):
            return "quit", None
        if command in ("undo", "u") and can_undo:
            return "undo", None
        if command in ("undo", "u"):
            say("There is nothing to undo.")
        elif command in ("hint", "h"):
            say(f"Hint: {label(think(game, board, effort))}.")
        else:
            say(f"{quoted(typed)} is not a legal move here. {HELP}", "yellow")


def readings(typed: str) -> tuple[str, ...]:
    """The values that `typed` could loosely mean, spelled out: `1 2` is `(1, 2)`."""
    try:
        items = read_value(f"[{typed}]")
    except BadInputError:
        return ()
    return (spelled(items), spelled(items[0])) if len(items) == 1 else (spelled(items),)


def sides(game: Game[Any, Any]) -> tuple[tuple[str, int], ...]:
    return (("left", 0), ("right", 1)) if game.show is TREE.show else ()


def player(game: Game[Any, Any], turn: int) -> str:
    marked = game.show in (TIC_TAC_TOE.show, CONNECT_FOUR.show, REVERSI.show)
    first, second = ("X", "O") if marked else ("Player 1", "Player 2")
    return first if turn == 1 else second


def narrated(game: Game[Any, Any], before: Any, move: Any, after: Any) -> str:
    """A move in words. On a tree, which way it goes, and the value that it comes to."""
    who = player(game, game.turn(before))
    if game.show is not TREE.show:
        return f"{who} plays {label(move)}."
    way = sides(game)[move][0] if len(before.tree.children) <= 2 else f"down branch {move}"
    value = after.tree.value
    return f"{who} goes {way}" + ("." if value is None else f", to {number(value)}.")


def ending(game: Game[Any, Any], board: Any) -> str:
    result = refereed(game).result(board)
    if game.winner is None:
        return f"Game over: the final score is {number(result)}, counted for {player(game, 1)}."
    return f"Game over: {player(game, int(result))} wins." if result else "Game over: a draw."
