"""The checks on what a caller hands in: a game, a board, a move."""

from collections.abc import Callable
from typing import Any, TypeVar

from fnsearch.errors import BadInputError
from fnsearch.rules.game import Game
from fnsearch.rules.referee import IMMUTABLE, fault, is_hashable, is_immutable, odds_of, refereed
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import prepare_of
from fnsearch.text import quoted

T = TypeVar("T")

FEW_MOVES = 100


def a_game(game: object) -> Game[Any, Any]:
    """`game`, if it is one."""
    if isinstance(game, Game):
        return game
    raise BadInputError(f"game is {quoted(game)}: give a Game, such as one from fnsearch.games")


def prepared(game: Game[Any, Any], board: object) -> Any:
    """`board` as it is let in at the door."""
    prepare = prepare_of(a_game(game))
    ready = board if prepare is None else prepare(board)
    if is_immutable(ready):
        return ready
    if prepare is None:
        raise BadInputError(f"the board {quoted(board)} can be changed, but {IMMUTABLE}")
    raise fault("prepare", ready, board, IMMUTABLE)


def starting_board(game: Game[Any, Any], board: object) -> object:
    """`board`, or without one the game's `start`."""
    if board is None and a_game(game).start is None:
        raise BadInputError("the game has no `start`: give it one, or give a board to start from")
    return game.start if board is None else board


def opening(game: Game[Any, Any], board: object) -> Any:
    """That board, prepared."""
    return prepared(game, starting_board(game, board))


def for_two(game: Game[B, M], what: str) -> Game[B, M]:
    """`game`, if it has no more than two players."""
    if a_game(game).players == 2:
        return game
    raise BadInputError(
        f"{what} needs two players, and this game has {game.players}: "
        "use paranoid(game, player), in which all the rest oppose that one"
    )


def unfinished(game: Game[Any, Any], board: object) -> Any:
    """`board`, prepared, if a player has a move to choose on it."""
    ready = prepared(game, board)
    rules = refereed(game)
    moves = rules.moves(ready)
    if not moves:
        raise BadInputError(
            f"the game is over on {quoted(ready)}, so there is no move to choose: give an "
            "unfinished board, or if this is one, check the game's `moves`"
        )
    if odds_of(rules, ready, moves):
        raise BadInputError(
            f"the dice move on {quoted(ready)}, so there is no move to choose: chance decides. "
            "Play a roll first, or ask for the scores instead"
        )
    return ready


def legal_move(move: object, moves: tuple[T, ...], board: Any) -> T:
    """The one of `moves` that `move` names. True equals 1, but does not name it."""
    if move in moves and isinstance(move, bool) == isinstance(moves[moves.index(move)], bool):
        return moves[moves.index(move)]
    remedy = f"the legal moves are {quoted(moves)}" if moves else "the game is over, so stop there"
    raise BadInputError(f"{quoted(move)} is not a legal move on {quoted(board)}: {remedy}")


def legal_among(moves: tuple[T, ...], board: Any) -> Callable[[T], T]:
    """`legal_move`, for asking about many moves of one board in less than quadratic time."""
    known = frozenset(moves) if len(moves) > FEW_MOVES and is_hashable(moves) else ()

    def legal(move: T) -> T:
        is_known = known and is_hashable(move) and move in known
        return move if is_known else legal_move(move, moves, board)

    return legal


def mappable(moves: tuple[T, ...], board: Any) -> tuple[T, ...]:
    """`moves`, if they can be the keys of a map."""
    if is_hashable(moves):
        return moves
    raise fault("moves", moves, board, "moves must be hashable: use numbers, strings or tuples")
