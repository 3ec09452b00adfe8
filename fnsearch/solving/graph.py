"""A game with its rules boiled away: all that is left is numbered boards."""

from collections import Counter
from itertools import accumulate, chain, pairwise, repeat
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from fnsearch.rules.referee import Rules, odds_of
from fnsearch.rules.scores import Score
from fnsearch.solving.walking import Atlas

Edges: TypeAlias = tuple[tuple[int, ...], ...]


class Graph(NamedTuple):
    """Each field has an item for each board."""

    #: Where the moves lead; nowhere, if the game is over.
    exits: Edges
    turns: tuple[int, ...]
    #: For the first player, where the game is over; otherwise None.
    results: tuple[Score | None, ...]
    #: `(board, probability)` pairs where the dice move; otherwise empty.
    odds: tuple[tuple[tuple[int, Score], ...], ...]


def graph_of(rules: Rules, atlas: Atlas) -> Graph:
    """The graph of a complete atlas."""
    exits = atlas.exits
    boards = tuple(zip(atlas.boards, exits, strict=True))

    def odds(board: Any, leads: tuple[int, ...]) -> tuple[tuple[int, Score], ...]:
        moves = rules.moves(board)
        return tuple([(leads[moves.index(roll)], p) for roll, p in odds_of(rules, board, moves)])

    return Graph(
        exits,
        tuple([rules.turn(board) for board in atlas.boards]),
        tuple([None if leads else rules.result(board) for board, leads in boards]),
        tuple([odds(board, leads) for board, leads in boards])
        if rules.odds
        else ((),) * len(exits),
    )


def entrances(exits: Edges) -> Edges:
    """The edges turned round: for each board, a parent for each move that leads to it.

    >>> entrances(((1, 2), (2,), ()))
    ((), (0,), (0, 1))
    """
    heads = tuple(chain.from_iterable(exits))
    tails = tuple(chain.from_iterable(map(repeat, range(len(exits)), map(len, exits))))
    by_head = tuple(sorted(range(len(heads)), key=heads.__getitem__))
    parents = tuple(map(tails.__getitem__, by_head))
    arriving = MappingProxyType(Counter(heads))
    edges = accumulate(map(arriving.get, range(len(exits)), repeat(0)), initial=0)
    return tuple([parents[start:end] for start, end in pairwise(edges)])
