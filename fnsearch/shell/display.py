"""Boards and scores on the terminal. Nothing of the user's is ever read as markup."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from rich.console import Console
from rich.text import Text

from fnsearch.rules.game import Game
from fnsearch.rules.referee import Rules
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import Score, as_float
from fnsearch.rules.typevars import B, M
from fnsearch.rules.viewing import board_text, cells_of, grid_of, move_words
from fnsearch.rules.wording import describe, number
from fnsearch.text import one_line, printable, table


def say(text: str, style: str = "") -> None:
    """Print `text` as it is: in colour only on a terminal, and never wrapped."""
    console = Console(soft_wrap=True)
    console.print(Text(printable(text), "" if console.no_color else style))


def marked_board(rules: Rules[B, M], board: B, marks: Mapping[M, str]) -> str:
    """The board with each move's mark in place, if each has a free cell to itself."""
    grid = grid_of(rules, board)
    if not grid or rules.rolls(board, rules.moves(board)):
        return board_text(rules, board)
    places = [(cells, marks[m]) for m in marks if (cells := cells_of(rules, board, m, grid))]
    at = {cells[0]: mark for cells, mark in places if len(cells) == 1}
    if not at or len(at) < len(places) or any(grid[row][column] != "." for row, column in at):
        return board_text(rules, board)
    width = max(map(len, at.values()))
    rows = [
        [at.get((row, column), cell).rjust(width) for column, cell in enumerate(cells)]
        for row, cells in enumerate(grid)
    ]
    return table(rows, gap=" ")


def in_words(game: Game[Any, Any], score: Score, depth: int | None) -> str:
    """A score in words. Under a depth limit, anything short of a win or a loss is a guess."""
    if game.winner is None:
        is_an_average = game.chance and not game._dice_optional
        is_a_fraction = is_an_average and isinstance(score, Fraction) and score.denominator > 1
        average = " on average" if is_an_average else ""
        rough = f" (about {as_float(score):.4g})" if is_a_fraction else ""
        return f"scores {number(score)}{average}{rough}" + (f" at depth {depth}" if depth else "")
    if depth is not None and -1 < score < 1:
        return f"no forced win or loss within depth {depth}"
    return describe(score)


def score_sheet(
    game: Game[Any, Any],
    board: Any,
    scores: Mapping[Any, Score],
    best: Any,
    depth: int | None,
    name: Callable[[Any], str],
) -> str:
    """The board with its scores in place, a line for each move, and what the scores measure."""
    rules, marks = rules_of(game), {move: short(score) for move, score in scores.items()}
    moves_width = max((len(name(move)) for move in scores), default=0)
    marks_width = max(map(len, marks.values()), default=0)

    def line(move: Any) -> str:
        words = move_words(rules, board, move)
        notes = [words] * (words != name(move)) + ["chosen"] * (move == best)
        return (
            f"{name(move):>{moves_width}}: {marks[move]:>{marks_width}}  "
            + in_words(game, scores[move], depth)
            + "".join(f"  ({note})" for note in notes)
        )

    bracketed = {move: f"[{mark}]" for move, mark in marks.items()}  # or 0 would pass for O
    lines = list(map(line, scores)) or ["The game is over."]
    scale = rules.view.scale if scores and (depth or not rules.has_winner) else None
    notes = ["", one_line(scale)] if scale else []
    return "\n".join([marked_board(rules, board, bracketed), "", *lines, *notes])


def short(score: Score) -> str:
    """A score that fits in a cell."""
    text = str(score)
    return text if len(text) <= len("-1000/30") else f"{as_float(score):.3g}"
