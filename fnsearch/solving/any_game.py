"""The engine's door, for any game: max^n for three players, and `solve` where boards repeat."""

from functools import partial
from typing import Any, TypeVar

from toolz import take

from fnsearch.engine import door
from fnsearch.engine.deepening import Answer, Unfinished, nodes_in
from fnsearch.engine.records import ASK_EVERY, FRESH, Carry, Meter, Node, Scored, Search
from fnsearch.engine.root import Question
from fnsearch.errors import GaveUpError, Remedy, RepetitionError
from fnsearch.fp.seeds import seed_for
from fnsearch.rules.forward import at_random, onward
from fnsearch.rules.game import Game
from fnsearch.rules.limits import Stop
from fnsearch.rules.referee import Rules, refereed
from fnsearch.rules.scores import Score, later
from fnsearch.rules.variants import current
from fnsearch.solving.max_n import max_n_search
from fnsearch.solving.solution import Solution, atlas_of, solution_of, solved_within

T = TypeVar("T")

MOST_BOARDS = 200_000
#: A search finds a circle only far down a line. After this many nodes, look for one by playing.
SUSPICIOUS = 64 * 1500
SAMPLE_GAMES, SAMPLE_MOVES = 8, 300


def answer(
    question: Question[T],
    game: Game[Any, Any],
    board: Any,
    limits: door.Limits,
    carry: Carry = FRESH,
) -> Answer[T]:
    """The answer to `question`, by whichever search suits the game."""
    return door.answer(partial(attempt, question, game, board), limits, carry)


def attempt(
    question: Question[T],
    game: Game[Any, Any],
    board: Any,
    max_depth: int | None,
    meter: Meter,
    carry: Carry,
) -> Answer[T] | Unfinished:
    """One search, to its end or until it is broken off."""
    if game.players > 2:
        return door.ask(question, max_n_search(game, board, max_depth, meter), carry)
    by_alpha_beta = partial(door.attempt, question, game, board, max_depth)
    if max_depth is not None:
        return by_alpha_beta(meter, carry)

    def stop_or_suspect(nodes: int) -> object:
        return meter.stop(nodes) or (nodes == SUSPICIOUS and seen_to_repeat(refereed(game), board))

    outcome = by_alpha_beta(Meter(meter.most, stop_or_suspect), carry)
    if isinstance(outcome, Answer) or not is_circling(outcome, refereed(game), board, meter):
        return outcome
    solved, walked = by_solving(question, game, board, meter, outcome.carry)
    if solved:
        return solved
    last = outcome._replace(carry=walked) if outcome.error else by_alpha_beta(meter, walked)
    if isinstance(last, Answer) or not isinstance(last.error, RepetitionError):
        return last
    cause = f"{last.error.cause}, and there are more than {MOST_BOARDS:,} boards to solve"
    return Unfinished(last.carry, RepetitionError(cause, Remedy.SOLVE, Remedy.MAX_DEPTH))


def is_circling(outcome: Unfinished, rules: Rules, board: Any, meter: Meter) -> bool:
    """Whether a search met a circle; or ran too deep, or too long, in a game that has them."""
    nodes = nodes_in(outcome.carry)
    too_long = nodes == SUSPICIOUS < meter.most and not meter.stop(nodes)
    is_suspect = too_long or outcome.error is not None
    return isinstance(outcome.error, RepetitionError) or (
        is_suspect and seen_to_repeat(rules, board)
    )


def by_solving(
    question: Question[T], game: Game[Any, Any], board: Any, meter: Meter, carry: Carry
) -> tuple[Answer[T] | Unfinished | None, Carry]:
    """The outcome, or None if there are too many boards; and the carry. Boards count as nodes."""
    table, killers, spent, guessed = carry

    def enough(found: int, opened: int) -> object:
        nodes = spent + opened
        return found > MOST_BOARDS or (
            opened < found and (nodes >= meter.most or meter.stop(nodes))
        )

    sound = current(game, estimating=False)
    atlas = atlas_of(refereed(sound), board, enough, ASK_EVERY)
    walked = table, killers, spent + len(atlas.exits), guessed
    if len(atlas.boards) > MOST_BOARDS:
        return None, walked
    if not atlas.complete:
        return Unfinished(walked, None), walked
    return door.ask(question, solved_search(solution_of(sound, atlas), board), walked), walked


def solution_if_repeating(
    game: Game[Any, Any], board: Any, watch: Stop
) -> Solution[Any, Any] | None:
    """The solution of a small game whose boards repeat. It is worth keeping from move to move."""
    if game.players > 2 or not seen_to_repeat(refereed(game), board):
        return None
    try:
        return solved_within(game, board, MOST_BOARDS, watch)
    except GaveUpError:
        return None


def seen_to_repeat(rules: Rules, board: Any) -> bool:
    """Whether a board comes up twice in any of a few random games."""
    games = (onward(rules, at_random, board, seed_for(0, n)) for n in range(SAMPLE_GAMES))
    lines = (tuple(after for _, after, _ in take(SAMPLE_MOVES, each)) for each in games)
    return any(len(frozenset(line)) < len(line) for line in lines)


def solved_search(solution: Solution[Any, Any], start: Any) -> Search:
    """A search that has every score to hand."""
    rules = refereed(solution._game)

    def value(board: Any, ply: int) -> Score:
        return later(solution._value(board), ply if rules.has_winner else 0)

    def score_node(node: Node, alpha: Score, beta: Score, carry: Carry) -> Scored:
        board, turn, ply, _height, _move, _parent = node
        return turn * value(board, ply), carry

    def score_move(
        node: Node, move: Any, plies: int, alpha: Score, beta: Score, carry: Carry
    ) -> Scored:
        board, turn, ply, _height, _move, _parent = node
        return turn * value(rules.play(board, move), ply + plies), carry

    return Search(rules, None, (start, rules.turn(start), 0, 0, None, None), score_node, score_move)
