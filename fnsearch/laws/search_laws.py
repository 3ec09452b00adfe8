"""`check_search`: grading a function from a board to a move."""

from collections.abc import Callable

from toolz import compose

from fnsearch.errors import BadInputError, require_function
from fnsearch.games import DEFAULT_GAME
from fnsearch.laws.answer_key import Question, answer_key, question_at_depth
from fnsearch.laws.findings import Report, board_listing
from fnsearch.laws.mistakes import Mistake, is_good_enough, mark_move, right_moves, which_player
from fnsearch.playing.one_game import move_in
from fnsearch.rules.arguments import prepared_start, require_two_players
from fnsearch.rules.checked_rules import Rules
from fnsearch.rules.game import Game
from fnsearch.rules.limits import depth_limit
from fnsearch.rules.scores import TOP_SCORE
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import rules_of
from fnsearch.text import counted, quoted

FEWEST_FOR_A_PATTERN = 3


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
    search = compose(move_in, require_function("the search", f, "a board"))
    rules = require_two_players(rules_of(game), "check_search")
    first = prepared_start(rules, start, "start=...")
    questions, exhaustive, repeats = answer_key(rules, first, depth_limit(max_depth))
    if not questions:
        raise BadInputError(
            f"no position after {quoted(first)} has a choice that exact search can settle: "
            "give another `start`, nearer the end of a game that ends"
        )
    has_winner = rules.has_winner
    marked = tuple([mark_move(search, question, has_winner, strict) for question in questions])
    mistakes = tuple(filter(None, marked))
    if not mistakes:
        return Report(len(questions), exhaustive, repeats)
    worst = mistakes[0]
    tally = f"{len(mistakes):,} of {'all' if exhaustive else 'a sample of'} "
    lines = (
        f"{worst.kind}, with {which_player(worst.question.turn)} to move:",
        board_listing(rules, worst.question.board),
        worst.told,
        *right_moves(worst.question, has_winner, strict),
        f"Wrong on {tally}{counted(len(questions), 'position')}; this one is nearest the end.",
        *(f"Hint: {hint}" for hint in hints_for(rules, mistakes, questions)),
    )
    raise AssertionError("\n".join(lines)) from worst.cause


def hints_for(
    rules: Rules[B, M], mistakes: tuple[Mistake, ...], questions: tuple[Question, ...]
) -> tuple[str, ...]:
    """What may be behind `mistakes`."""
    if len(mistakes) < FEWEST_FOR_A_PATTERN or any(each.score is None for each in mistakes):
        return ()
    turn, depth = mistakes[0].question.turn, mistakes[0].question.depth
    testing = tuple(each for each in questions if is_testing(each, rules.has_winner))
    is_one_sided = all(each.question.turn == turn for each in mistakes) and any(
        question.turn != turn for question in testing
    )
    affected = sum(each.turn == turn or not is_one_sided for each in testing)
    worst = sum(each.score == min(each.question.scores) for each in mistakes)
    is_upside_down = worst == len(mistakes) >= affected
    is_slow = all(each.kind in ("A slow win", "A quick loss") for each in mistakes)
    sight = min(map(foresight, mistakes)) - 1 if rules.has_winner and not depth else 0
    other_depths = (n for n in (depth - 1, depth + 1) if n > 0) if depth else ()
    patterns = (
        (is_one_sided, f"it is wrong for one player only, {which_player(turn)}."),
        (
            is_upside_down,
            f"{'for that player, its move' if is_one_sided else 'its move'} is always the worst "
            "move there is. Check the sign of the score, and which player it is for.",
        ),
        (
            sight >= 2 and not is_slow,
            f"it is right only near the end, when the result is within {sight} plies. Check for a "
            "depth limit, or for a cached or pruned score that is used as if it were exact.",
        ),
        (
            is_slow,
            "it always keeps the outcome. Make an ending count for more the sooner it comes.",
        ),
        *(
            (True, f"every wrong move is right at depth {n}. Check how the plies are counted.")
            for n in other_depths
            if all(is_right_at(rules, mistake, n) for mistake in mistakes)
        ),
    )
    return tuple(hint for holds, hint in patterns if holds)


def is_testing(question: Question, has_winner: bool) -> bool:
    """Whether a search can get it wrong."""
    return not is_good_enough(min(question.scores), question, has_winner, strict=False)


def foresight(mistake: Mistake) -> int:
    """How many plies a search must see to avoid a mistake: to the win missed, or the loss met."""
    won, lost = max(mistake.question.scores), -(mistake.score or 0)
    return int(TOP_SCORE / max(won, lost, -won))


def is_right_at(rules: Rules[B, M], mistake: Mistake, depth: int) -> bool:
    """Whether the move would have passed at another depth."""
    question = question_at_depth(rules, mistake.question.board, depth) or mistake.question
    score = question.scores[question.moves.index(mistake.move)]
    return is_good_enough(score, question, rules.has_winner, strict=False)
