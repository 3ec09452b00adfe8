"""A seeded match between two strategies, to tell whether one is really the better."""

from fractions import Fraction
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from pyrsistent import pmap
from toolz import concat, countby, take, unique

from fnsearch.errors import BadInputError, whole_number
from fnsearch.fp.parallel import Mapper, mapped
from fnsearch.fp.seeds import a_seed, seed_for, split_seed
from fnsearch.games import DEFAULT_GAME
from fnsearch.playing.evidence import share_interval, sign_test
from fnsearch.playing.match_result import Effort, GameRecord, MatchResult
from fnsearch.playing.one_game import Player, moments
from fnsearch.playing.strategies import Strategy, a_strategy
from fnsearch.rules.arguments import for_two, opening
from fnsearch.rules.forward import at_random, onward
from fnsearch.rules.game import Game
from fnsearch.rules.rules_of import rules_of
from fnsearch.rules.scores import Score, add_share, unsigned_zero
from fnsearch.rules.typevars import B, M
from fnsearch.sampling.playouts import LONGEST_PLAYOUT
from fnsearch.searching.results import SearchResult
from fnsearch.text import spelled

MAX_MOVES = 100_000  # a good game of 2048 takes some thousands, and as many rolls
STALEST = 1000  # moves in a row on boards that have come up before


class Played(NamedTuple):
    """One game."""

    moves: tuple[Any, ...]
    result: Score | None  # for the first player; None if the game was stopped
    is_alone: bool  # whether the second player never had a turn
    #: The turn, the nodes and the depth of each search that a strategy told of.
    searches: tuple[tuple[int, int, int | None], ...]


class Pair(NamedTuple):
    """Two games with the sides swapped."""

    games: tuple[GameRecord, GameRecord]
    lead: Score  # the first strategy's, over the two
    fingerprint: int  # the same for pairs that went the same way from the same board
    #: As in `Played`, but with 1 for the first strategy and -1 for the second.
    searches: tuple[tuple[int, int, int | None], ...]


def play_match(
    first: Player[B, M],
    second: Player[B, M],
    *,
    game: Game[B, M] = DEFAULT_GAME,
    board: object = None,
    games: int = 100,
    opening_plies: int = 2,
    seed: int = 0,
    mapper: Mapper = map,
    max_moves: int = MAX_MOVES,
) -> MatchResult:
    """Play `games` games in pairs. A pair shares a random opening and its dice, and swaps sides.

    >>> from fnsearch import choose_space, random_strategy
    >>> play_match(choose_space, random_strategy(), games=20, opening_plies=1).losses
    0
    """
    start = opening(for_two(rules_of(game), "a match"), board, "board=...")
    players = a_strategy(first), a_strategy(second)
    if whole_number("games", games, 2) % 2:
        raise BadInputError(f"games is {games}: give an even number, so that sides can be swapped")
    plies = whole_number("opening_plies", opening_plies, 0, LONGEST_PLAYOUT)
    seeds = tuple(seed_for(a_seed(seed), pair) for pair in range(games // 2))
    longest = whole_number("max_moves", max_moves, 1)
    pairs = mapped(mapper, partial(play_pair, game, start, plies, longest, players), seeds)
    records = tuple(concat(pair.games for pair in pairs))
    points = tuple(Fraction(each.points) for each in records if each.points is not None)
    # Pure strategies play the same pair of games from the same opening, and that is one result.
    different = tuple(unique(pairs, key=lambda pair: pair.fingerprint))
    times = pmap(countby(lambda pair: pair.fingerprint, pairs))
    leads = tuple(pair.lead for pair in different)
    return MatchResult(
        wins=sum(each.outcome > 0 for each in records),
        draws=sum(each.outcome == 0 for each in records),
        losses=sum(each.outcome < 0 for each in records),
        p_value=sign_test(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)),
        stopped=len(records) - len(points),
        distinct=len(frozenset(spelled(each.moves) for each in records)),
        mean_points=sum(points, Fraction(0)) / len(points) if points else None,
        games=records,
        interval=share_interval(tuple((share(x), times[x.fingerprint]) for x in different)),
        effort=(effort(pairs, 1), effort(pairs, -1)),
    )


def play_pair(
    game: Game[B, M],
    start: B,
    plies: int,
    max_moves: int,
    players: tuple[Strategy, Strategy],
    seed: int,
) -> Pair:
    """One job: two games from one opening, with the same dice."""
    rules = rules_of(game)
    for_opening, for_dice = split_seed(seed)
    at_first = take(plies, onward(rules, at_random, start, for_opening))
    # The opening stops short of the end of the game.
    opened = tuple([moment for moment in at_first if rules.moves(moment[1])])
    board = opened[-1][1] if opened else start

    def played(sides: tuple[Strategy, ...]) -> Played:
        whole = take(max_moves, moments(rules, board, sides, for_dice))
        lively = takewhile(lambda moment: moment[2].stale <= STALEST, whole)
        line = tuple((move, after, past.answer) for move, after, past in lively)
        boards = (board, *(after for _, after, _ in line))
        turns = tuple([rules.turn(each) for each in boards])
        return Played(
            moves=tuple(moment[0] for moment in (*opened, *line)),
            result=None if rules.moves(boards[-1]) else rules.result(boards[-1]),
            is_alone=-1 not in turns,
            searches=tuple(
                (turn, answer.nodes, answer.depth)
                for turn, (_, _, answer) in zip(turns, line, strict=False)
                if isinstance(answer, SearchResult)
            ),
        )

    home, away = played(players), played(players[::-1])
    fingerprint = seed_for(0, (board, home.moves[len(opened) :] + away.moves[len(opened) :]))
    searches = home.searches + tuple((-turn, nodes, depth) for turn, nodes, depth in away.searches)
    lead = add_share(home.result or 0, -1, away.result or 0)
    if not (home.is_alone and away.is_alone):
        games = record(home.moves, 1, home.result), record(away.moves, -1, away.result)
        return Pair(games, lead, fingerprint, searches)
    # With one player, the question is whose game went better.
    margin = None if home.result is None or away.result is None else lead
    by_margin = record(home.moves, 1, margin), record(away.moves, -1, margin and -margin)
    return Pair(by_margin, margin or 0, fingerprint, searches)


def record(moves: tuple[Any, ...], side: int, result: Score | None) -> GameRecord:
    """A game with that result for the first player, as the strategy on `side` sees it."""
    if result is None:
        return GameRecord(moves, side, 0, None)
    points = unsigned_zero(side * result)
    return GameRecord(moves, side, (points > 0) - (points < 0), points)


def share(pair: Pair) -> float:
    """The first strategy's share of a pair, from 0 to 1."""
    return sum(1 + each.outcome for each in pair.games) / 4


def effort(pairs: tuple[Pair, ...], who: int) -> Effort | None:
    """The mean of the searches that one strategy told of."""
    own = tuple(search for pair in pairs for search in pair.searches if search[0] == who)
    depths = tuple(depth for _, _, depth in own if depth is not None)
    if not own:
        return None
    mean_depth = sum(depths) / len(depths) if depths else None
    return Effort(sum(nodes for _, nodes, _ in own) / len(own), mean_depth)
