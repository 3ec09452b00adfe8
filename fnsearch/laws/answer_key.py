"""The positions that a search is graded on, each with the exact score of every move."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pyrsistent import PVector, pvector
from toolz import interleave, unique

from fnsearch.engine.deepening import nodes_in
from fnsearch.engine.door import Limits, answer, attempt
from fnsearch.engine.ordering import Moves
from fnsearch.engine.records import FRESH, Carry
from fnsearch.engine.root import move_scores
from fnsearch.errors import GaveUpError, RepetitionError
from fnsearch.fp.combinators import Reduced, reduce, reduced
from fnsearch.laws.exploring import explore, from_the_end, long_game
from fnsearch.rules.game import Game
from fnsearch.rules.referee import children_of, odds_of, refereed
from fnsearch.rules.scores import Score, later, outside
from fnsearch.rules.variants import current
from fnsearch.solving.solution import solution_of

MOST_POSITIONS = 10_000  # in a game that is small enough to try whole
SAMPLE_GAMES = 30
SAMPLE_NODES = 600  # a position; few enough that a plain minimax can solve it too


class Question(NamedTuple):
    """A position, and what each move on it is worth."""

    board: Any
    turn: int
    moves: Moves
    scores: tuple[Score, ...]


class AnswerKey(NamedTuple):
    """Questions, the nearest to the end of the game first."""

    questions: tuple[Question, ...]
    exhaustive: bool
    repeats: bool


def answer_key(given: Game[Any, Any], start: Any) -> AnswerKey:
    """Every position, if the game is small. Otherwise the ends of some seeded games."""
    game = current(given, estimating=False)
    rules = refereed(game)

    def position(board: Any) -> Hashable:
        # Mirror images share a key, but a search can be right on one and wrong on the other.
        return rules.identity(board), game.show(board) if game.show else repr(rules.moves(board))

    atlas = explore(start, lambda board: children_of(rules, board), position, MOST_POSITIONS)
    if atlas.complete:
        ending, looping = from_the_end(atlas)
        values, has_winner = solution_of(game, atlas)._values, rules.has_winner

        def question(number: int) -> Question | None:
            board = atlas.boards[number]
            turn, moves = rules.turn(board), rules.moves(board)
            if not moves or odds_of(rules, board, moves):
                return None
            inside = (later(turn * values[child], int(has_winner)) for child in atlas.exits[number])
            return Question(board, turn, moves, tuple(outside(each, has_winner) for each in inside))

        asked = tuple([question(number) for number in ending + looping[::-1]])
        return AnswerKey(tuple(filter(None, asked)), exhaustive=True, repeats=bool(looping))
    # The game's own knowledge would solve far harder boards.
    plain = replace(game, order=None, _hints=None)
    games = (long_game(rules, start, number) for number in range(SAMPLE_GAMES))
    ends = tuple([solved(plain, boards[::-1], SAMPLE_NODES) for boards in games])
    distinct = unique(interleave(ends), key=lambda question: position(question.board))
    return AnswerKey(tuple(distinct), exhaustive=False, repeats=False)


def solved(game: Game[Any, Any], boards: tuple[Any, ...], nodes: int) -> tuple[Question, ...]:
    """Questions on `boards`, up to the first that takes too many nodes. They share one table."""
    rules = refereed(game)
    Progress = tuple[PVector[Question], Carry]

    def solve(progress: Progress, board: Any) -> Progress | Reduced[Progress]:
        questions, carry = progress
        moves = rules.moves(board)
        if not moves or odds_of(rules, board, moves):
            return progress
        scoring = partial(attempt, partial(move_scores, moves), game, board)
        try:
            found = answer(scoring, Limits(give_up_after=nodes_in(carry) + nodes), carry)
        except (GaveUpError, RepetitionError):
            return reduced(progress)
        question = Question(board, rules.turn(board), moves, found.scores)
        return questions.append(question), found.carry

    none_yet: PVector[Question] = pvector()
    return tuple(reduce(solve, (none_yet, FRESH), boards)[0])
