"""`check_game`: the laws that the engine relies on a game's rules to keep."""

from collections.abc import Callable, Set
from dataclasses import replace
from typing import Any

from toolz import concat, identity, unique

from fnsearch.errors import BadInputError
from fnsearch.laws.exploring import LONGEST_GAME, explore, from_the_end, long_game
from fnsearch.laws.findings import Crash, Report, attempt, read_out
from fnsearch.laws.key_laws import collisions, first_clash, followed
from fnsearch.rules.arguments import mappable, starting_board
from fnsearch.rules.forward import random_game
from fnsearch.rules.game import OPTIONAL, REQUIRED, Game, a_game
from fnsearch.rules.referee import Rules, fault, is_hashable, refereed
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.rules.variants import current, view_of
from fnsearch.rules.viewing import cells_of, grid_of, move_words, player
from fnsearch.text import quoted, spelled

MOST_BOARDS = 6000
SAMPLE_BOARDS = 1000
RANDOM_GAMES = 20


def check_game(game: Game[B, M], start: object = None) -> Report:
    """Check a game's rules on every board, or if there are too many, on a seeded sample.

    A failure is an AssertionError that names the function and the board.

    >>> from fnsearch.games import NIM
    >>> print(check_game(NIM, {"heaps": [1, 2]}))
    passed on all 8 boards
    """
    under_watch = watched(current(a_game(game)))
    rules = refereed(under_watch)._replace(view=view_of(game))
    given = starting_board(rules, start, "start=...")
    try:
        return checked(under_watch, rules, given)
    except BadInputError as finding:
        raise AssertionError(str(finding)) from finding.__cause__


def checked(game: Game[B, M], rules: Rules[B, M], start: object) -> Report:
    """The report on a game; or its first fault, nearest the start, as a BadInputError."""
    first = rules.prepare(start)
    if not rules.moves(first):
        raise fault("moves", (), first, "a game cannot be over at its start, so check `moves`")

    def examine(board: B) -> tuple[B, ...]:
        return examined(game, rules, board)

    atlas = explore(first, examine, None, MOST_BOARDS)
    games = () if atlas.complete else sample_games(rules, first)
    opened, played = tuple(atlas.boards[: len(atlas.exits)]), tuple(unique(concat(games)))
    reached = tuple(unique(concat(examine(board) for board in played)))
    # Long games pass by the quick wins, so those are examined here.
    ends = tuple(board for board in reached if not (rules.moves(board) or examine(board)))
    if game.key is not None:
        pairs = collisions(rules, tuple(unique((*atlas.boards, *reached))))
        if clash := first_clash(rules, pairs if atlas.complete else followed(rules, pairs)):
            raise BadInputError(clash)
    repeats = bool(from_the_end(atlas)[1]) or any(len(frozenset(g)) < len(g) for g in games)
    seen = tuple(unique(opened + played + ends))
    lengths = game_lengths(rules, first, games)
    outcomes = tuple(
        sorted(frozenset(rules.result(each) for each in seen if not rules.moves(each)))
    )
    return Report(
        len(seen),
        atlas.complete,
        repeats,
        "board",
        lengths=(min(lengths), max(lengths)) if lengths else None,
        outcomes=outcomes,
        warnings=warnings(rules, seen, outcomes),
    )


def game_lengths(
    rules: Rules[B, M], start: B, long_games: tuple[tuple[B, ...], ...]
) -> tuple[int, ...]:
    """The moves in each game that ends: some played at random, and some that put off the end."""
    quick = (random_game(rules, start, number, LONGEST_GAME) for number in range(RANDOM_GAMES))
    games = (*quick, *(long_games or (long_game(rules, start, 0),)))
    return tuple(len(boards) - 1 for boards in games if not rules.moves(boards[-1]))


def warnings(
    rules: Rules[B, M], boards: tuple[B, ...], outcomes: tuple[Score, ...]
) -> tuple[str, ...]:
    """What the laws allow, but is more often a slip."""
    turns = frozenset(rules.turn(board) for board in boards)
    signs = (
        (not outcomes, "no game was seen to end, so check that `moves` is empty when one does"),
        (len(turns) == 1, "the turn never changes, which is right only in a game for one"),
    )
    return tuple(warning for holds, warning in signs if holds)


def sample_games(rules: Rules[B, M], start: B) -> tuple[tuple[B, ...], ...]:
    """Some long games: the shorter that they turn out, the more of them."""
    count = SAMPLE_BOARDS // len(long_game(rules, start, 0))
    return tuple(long_game(rules, start, number) for number in range(count))


def watched(game: Game[B, M]) -> Game[B, M]:
    """`game`, with each function's crashes and changes to its board turned into faults."""

    def watch(name: str, rule: Callable[..., object]) -> Any:
        read = read_out if name in ("moves", "chance", "order") else identity

        def watching(board: Any, *move: object) -> object:
            before = hash(board) if is_hashable(board) else spelled(board)
            answer = attempt(lambda: read(rule(board, *move)))
            if isinstance(answer, Crash):
                playing = f", playing {quoted(*move)}" if name == "play" else ""
                raise BadInputError(
                    f"`{name}` raised {answer} for {quoted(board)}{playing}: it must work on "
                    "every board that the game can reach"
                ) from answer.error
            if before != (hash(board) if is_hashable(board) else spelled(board)):
                raise fault(name, answer, board, "it changed that board, and must leave it alone")
            return answer

        return watching

    names = (name for name in REQUIRED + OPTIONAL if getattr(game, name) is not None)
    return replace(
        game,
        **{name: watch(name, getattr(game, name)) for name in names},
    )


def examined(game: Game[B, M], rules: Rules[B, M], board: B) -> tuple[B, ...]:
    """The boards that follow `board`, once every function has behaved on it."""
    if isinstance(game.moves(board), Set):
        raise fault("moves", game.moves(board), board, "a set has no fixed order, so sort it")
    moves = mappable(repeated("moves", rules.moves, board), board)
    if len(frozenset(moves)) < len(moves):
        raise fault("moves", moves, board, "list each move once")
    ending = "winner" if rules.has_winner else "points"
    others = (
        ("turn", rules.turn),
        ("estimate", rules.estimate) if moves else (ending, rules.result),
        ("key", rules.identity),
        ("order", lambda each: rules.order and moves and rules.order(each, moves)),
        ("chance", lambda each: rules.rolls(each, moves)),
        ("prepare", lambda each: unchanged(rules, each)),
        ("show", lambda each: shown(rules, each)),
        ("view.players", lambda each: moves and player(rules, rules.turn(each))),
        ("view.grid", lambda each: grid_of(rules, each)),
        ("view.cells", lambda each: clicks(rules, each, moves)),
        ("view.move", lambda each: rules.view.move and worded(rules, each, moves)),
        ("play", rules.children),
    )
    children: tuple[B, ...] = tuple([repeated(name, rule, board) for name, rule in others])[-1]
    return children


def repeated(name: str, rule: Callable[[Any], Any], board: Any) -> Any:
    """`rule(board)`, if it says the same twice."""
    first, second = rule(board), rule(board)
    if first == second:
        return first
    remedy = f"asked again, it gave {quoted(second)}; it must be repeatable, so keep no state"
    raise fault(name, first, board, remedy)


def unchanged(rules: Rules[B, M], board: B) -> B:
    """`board`, if `prepare` lets it back in as it is."""
    if (ready := rules.prepare(board)) == board:
        return board
    raise fault("prepare", ready, board, "give back unchanged any board that `play` returns")


def shown(rules: Rules[B, M], board: B) -> str:
    """The board as text, if `show` gives text."""
    text: object = rules.show(board) if rules.show else ""
    if isinstance(text, str):
        return text
    raise fault("show", text, board, "return the text as one string")


def worded(rules: Rules[B, M], board: B, moves: tuple[M, ...]) -> tuple[str, ...]:
    """The words for each move or roll."""
    return tuple([move_words(rules, board, move) for move in moves])


def clicks(rules: Rules[B, M], board: B, moves: tuple[M, ...]) -> tuple[object, ...]:
    """The cells for each move. Nobody clicks for the dice."""
    if rules.view.cells is None or rules.rolls(board, moves):
        return ()
    grid = grid_of(rules, board)
    return tuple([cells_of(rules, board, move, grid) for move in moves])
