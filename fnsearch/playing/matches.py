"""A seeded match between two strategies, to tell whether one is really the better."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from math import comb
from typing import Any

from toolz import take

from fnsearch.errors import BadInputError, whole_number
from fnsearch.fp.parallel import Mapper, mapped
from fnsearch.fp.seeds import a_seed, seed_for, split_seed
from fnsearch.games import DEFAULT_GAME
from fnsearch.playing.one_game import a_strategy, play_out
from fnsearch.rules.forward import at_random, onward
from fnsearch.rules.game import Game
from fnsearch.rules.referee import Rules, opening, refereed
from fnsearch.rules.scores import Score
from fnsearch.rules.typevars import B, M
from fnsearch.sampling.playouts import LONGEST_PLAYOUT
from fnsearch.text import counted

Strategy = Callable[[Any], Any]


@dataclass(frozen=True)
class MatchResult:
    """How the first strategy did against the second."""

    wins: int
    draws: int
    losses: int
    #: How often two equal strategies would give a match this lopsided, from 0 to 1.
    p_value: float

    def __str__(self) -> str:
        counts = counted(self.wins, "win"), counted(self.draws, "draw")
        chance = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        return f"{', '.join(counts)}, {counted(self.losses, 'loss', 'losses')} ({chance})"


def play_match(
    first: Callable[[B], M],
    second: Callable[[B], M],
    *,
    game: Game[B, M] = DEFAULT_GAME,
    board: object = None,
    games: int = 100,
    opening_plies: int = 2,
    seed: int = 0,
    mapper: Mapper = map,
) -> MatchResult:
    """Play `games` games in pairs. A pair shares a random opening and its dice, and swaps sides.

    >>> from fnsearch import choose_space, random_strategy
    >>> play_match(choose_space, random_strategy(), games=20, opening_plies=1).losses
    0
    """
    start, players = opening(game, board), (a_strategy(first), a_strategy(second))
    if whole_number("games", games, 2) % 2:
        raise BadInputError(f"games is {games}: give an even number, so that sides can be swapped")
    plies = whole_number("opening_plies", opening_plies, 0, LONGEST_PLAYOUT)
    seeds = tuple(seed_for(a_seed(seed), pair) for pair in range(games // 2))
    pairs = mapped(mapper, partial(play_pair, game, start, plies, players), seeds)
    results = tuple(result for _, both in pairs for result in both)
    # Pure strategies play the same pair of games from the same opening, and that is one result.
    leads = tuple(sum(both) for _, both in frozenset(pairs))
    return MatchResult(
        wins=sum(result > 0 for result in results),
        draws=sum(result == 0 for result in results),
        losses=sum(result < 0 for result in results),
        p_value=sign_test(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)),
    )


def play_pair(
    game: Game[Any, Any], start: Any, plies: int, players: tuple[Strategy, Strategy], seed: int
) -> tuple[int, tuple[Score, Score]]:
    """One job: a number that stands for the games played, and the first strategy's results."""
    rules = refereed(game)
    for_opening, for_dice = split_seed(seed)
    board = varied(rules, start, plies, for_opening)

    def record(sides: tuple[Strategy, ...]) -> tuple[tuple[Any, Any], ...]:
        plays = play_out(board, *sides, game=game, seed=for_dice)
        return ((None, board), *take(LONGEST_PLAYOUT, plays))

    home, away = record(players), record(players[::-1])
    ours, theirs = final(rules, home[-1][1]), final(rules, away[-1][1])
    played = seed_for(0, (board, tuple(move for move, _ in home + away)))
    if all(rules.turn(each) == 1 for _, each in home + away):
        return played, (ours - theirs, ours - theirs)  # one player: whose game went better?
    return played, (ours, -theirs)


def final(rules: Rules, board: Any) -> Score:
    """The first player's result. A game that was stopped for running too long is a draw."""
    return 0 if rules.moves(board) else rules.result(board)


def varied(rules: Rules, board: Any, plies: int, seed: int) -> Any:
    """`board` after up to `plies` random moves, stopping short of the end of the game."""
    boards = (after for _, after, _ in take(plies, onward(rules, at_random, board, seed)))
    return (board, *takewhile(rules.moves, boards))[-1]


def sign_test(ahead: int, behind: int) -> float:
    """The chance that a fair coin would split this unevenly, either way.

    >>> sign_test(5, 0), sign_test(3, 3)
    (0.0625, 1.0)
    """
    tosses = ahead + behind
    tail = sum(comb(tosses, heads) for heads in range(min(ahead, behind) + 1))
    return min(1.0, 2 * tail / (1 << tosses))
