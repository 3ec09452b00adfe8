"""`check_search`: grading a function from a board to a move."""

from collections.abc import Callable

from toolz import compose

from fnsearch.errors import BadInputError, a_function
from fnsearch.games import DEFAULT_GAME
from fnsearch.laws.answer_key import answer_key
from fnsearch.laws.findings import Report, drawn
from fnsearch.laws.mistakes import mark, player, right_moves
from fnsearch.laws.search_hints import hints
from fnsearch.playing.one_game import move_in
from fnsearch.rules.arguments import for_two, opening
from fnsearch.rules.game import Game
from fnsearch.rules.limits import depth_limit
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.typevars import B, M
from fnsearch.text import counted, quoted


def check_search(
    f: Callable[[B], object],
    *,
    game: Game[B, M] = DEFAULT_GAME,
    strict: bool = False,
    start: object = None,
    max_depth: int | None = None,
) -> Report:
    """Check that `f`'s moves keep the game's outcome; with `strict`, win soonest and lose latest.

    With `max_depth`, they must be the best at that depth, by the game's `estimate`.
    Any equally good move passes. A failure is an AssertionError that shows the wrong answer
    nearest the end of the game.

    >>> from fnsearch import choose_space
    >>> print(check_search(choose_space, start={"size": 3, "board": [4, 0, 8, 2]}))
    passed on all 50 positions
    """
    search = compose(move_in, a_function("the search", f, "a board"))
    rules = for_two(rules_of(game), "check_search")
    first = opening(rules, start, "start=...")
    questions, exhaustive, repeats = answer_key(rules, first, depth_limit(max_depth))
    if not questions:
        raise BadInputError(
            f"no position after {quoted(first)} has a choice that exact search can settle: "
            "give another `start`, nearer the end of a game that ends"
        )
    has_winner = rules.has_winner
    marked = tuple([mark(search, question, has_winner, strict) for question in questions])
    mistakes = tuple(filter(None, marked))
    if not mistakes:
        return Report(len(questions), exhaustive, repeats)
    worst = mistakes[0]
    tally = f"{len(mistakes):,} of {'all' if exhaustive else 'a sample of'} "
    lines = (
        f"{worst.kind}, with {player(worst.question.turn)} to move:",
        drawn(rules, worst.question.board),
        worst.told,
        *right_moves(worst.question, has_winner, strict),
        f"Wrong on {tally}{counted(len(questions), 'position')}; this one is nearest the end.",
        *(f"Hint: {hint}" for hint in hints(rules, mistakes, questions)),
    )
    raise AssertionError("\n".join(lines)) from worst.cause
