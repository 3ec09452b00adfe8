"""Games whose boards repeat: telling one, and answering from its solution."""

from fnsearch.engine.records import Carry, Node, Scored, Search
from fnsearch.rules.forward import random_game
from fnsearch.rules.referee import Rules
from fnsearch.rules.scores import Score, later
from fnsearch.rules.typevars import B, M
from fnsearch.solving.graph import placing
from fnsearch.solving.scores import (
    Scores,
    board_value,
    move_values,
    value_of,
)

MOST_BOARDS = 200_000
SAMPLE_GAMES, SAMPLE_MOVES = 8, 300


def seen_to_repeat(rules: Rules[B, M], board: B) -> bool:
    """Whether a board comes up twice in any of a few random games."""
    lines = (random_game(rules, board, number, SAMPLE_MOVES) for number in range(SAMPLE_GAMES))
    return any(len(frozenset(line)) < len(line) for line in lines)


def solved_search(rules: Rules[B, M], solved: Scores[B]) -> Search[B, M]:
    """A search that has every score to hand."""
    start = solved.atlas.boards[0]
    at_the_root, place = move_values(rules, solved, start), placing(rules.moves(start))

    def value(board: B, ply: int) -> Score:
        return later(value_of(rules, solved, board), ply if rules.has_winner else 0)

    def negamax(node: Node[B, M], alpha: Score, beta: Score, carry: Carry[M]) -> Scored[M]:
        board, _turn, ply, _height, _move, _parent = node
        return later(board_value(rules, solved, board), ply if rules.has_winner else 0), carry

    def score_move(
        node: Node[B, M], move: M, plies: int, alpha: Score, beta: Score, carry: Carry[M]
    ) -> Scored[M]:
        board, turn, ply, _height, _move, parent = node
        if parent is None:
            return at_the_root[place(move)], carry
        score = turn * value(rules.play(board, move), ply + plies)
        if not solved.tolerance:
            return score, carry
        # Further down a line, the question is only whether the move ties with the best.
        return beta if score >= turn * value(board, ply) - solved.tolerance else alpha, carry

    return Search(rules, start, None, negamax, score_move)
