"""Asking a person for a move, which they may type in words or as a value."""

import re
from collections.abc import Callable
from typing import Any

from fnsearch.errors import BadInputError
from fnsearch.rules.referee import Rules
from fnsearch.rules.typevars import B, M
from fnsearch.rules.viewing import move_words, player
from fnsearch.shell.display import say
from fnsearch.shell.notation import read_value
from fnsearch.text import label, quoted, spelled

MOST_MOVES_LISTED = 20
HELP = "Type a move, or hint, undo or quit."


def ask(
    rules: Rules[B, M],
    board: B,
    name: Callable[[M], str],
    hint: Callable[[], M],
    can_undo: bool,
) -> tuple[str, Any]:
    """What the person wants: ("move", a legal move), ("undo", None) or ("quit", None)."""
    question = f"{player(rules, rules.turn(board))} to move ({offered(rules, board)}): "
    while True:
        try:
            typed = input(question).strip()
        except EOFError:
            say("")
            return "quit", None
        meant, command = moves_meant(typed, rules, board, name), typed.lower()
        if len(meant) == 1:
            return "move", meant[0]
        if meant:
            say(f"That could be {' or '.join(map(label, meant))}: type one of those.", "yellow")
        elif command in ("quit", "q"):
            return "quit", None
        elif command in ("undo", "u") and can_undo:
            return "undo", None
        elif command in ("undo", "u"):
            say("There is nothing to undo.")
        elif command in ("help", "?"):
            say(HELP)
        elif command in ("hint", "h"):
            say(f"Hint: {move_words(rules, board, hint())}.")
        else:
            say(f"{quoted(typed)} is not a legal move here. {HELP}", "yellow")


def offered(rules: Rules[B, M], board: B) -> str:
    """The moves, or the first of them."""
    moves = rules.moves(board)
    words = [move_words(rules, board, move) for move in moves[:MOST_MOVES_LISTED]]
    are_phrases = rules.view.move and any(" " in each for each in words)
    return ("; " if are_phrases else ", ").join(words + ["..."] * (len(moves) > len(words)))


def moves_meant(typed: str, rules: Rules[B, M], board: B, name: Callable[[M], str]) -> list[M]:
    """The moves that have those words; or failing that, the one that has that value."""
    moves = rules.moves(board)
    by_value = list(filter(is_meant_by(typed, rules, name), moves))[:1]
    if rules.view.move is None:
        return by_value
    words = [move_words(rules, board, move) for move in moves]
    if said := said_in_words(typed, moves, words):
        return said if len(said) == 1 else by_value or said
    # Words that are only numbers, as columns from 1 are, would be mistaken for the values.
    are_other_numbers = all(map(is_numbers, words)) and words != list(map(name, moves))
    return [] if are_other_numbers else by_value


def said_in_words(typed: str, moves: tuple[M, ...], words: list[str]) -> list[M]:
    """The moves with these words: just so; or in any case and spacing; or up to a comma."""
    loose = loosely(typed)
    ways: tuple[tuple[Callable[[str], str], str], ...] = (
        (str, typed),
        (loosely, loose),
        (first_clause, loose),
    )
    for way, target in ways:
        if said := [move for move, each in zip(moves, words, strict=True) if way(each) == target]:
            return said
    return []


def first_clause(words: str) -> str:
    """What names a move, without what it leads to: the "f5" of "f5, flipping 1"."""
    return loosely(words if is_numbers(words) else words.partition(",")[0])


def loosely(words: str) -> str:
    return re.sub(r"[\s,()\[\]]+", " ", words).strip().removesuffix(".").casefold()


def is_numbers(words: str) -> bool:
    return bool(re.fullmatch(r"[\d\s,()\[\]]+", words))


def is_meant_by(
    typed: str, rules: Rules[B, M], name: Callable[[Any], str]
) -> Callable[[Any], bool]:
    """The test of whether `typed` is a move's value."""
    if name is not label:  # the move's own number would be another column, so only its name counts
        return lambda move: typed.lower() == name(move).lower()
    meant, aliases = readings(typed), rules.notation.aliases
    return lambda move: (
        typed == label(move) or (typed.lower(), move) in aliases or spelled(move) in meant
    )


def readings(typed: str) -> tuple[str, ...]:
    """The values that `typed` could loosely mean, spelled out: `1 2` is `(1, 2)`."""
    try:
        items = read_value(f"[{typed}]")
    except BadInputError:
        return ()
    return (spelled(items), spelled(items[0])) if len(items) == 1 else (spelled(items),)
