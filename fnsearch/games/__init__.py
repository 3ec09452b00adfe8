"""Games that are ready to search. Each file starts with its game's rules, as plain functions."""

from typing import Any

from fnsearch.games.connect_four import CONNECT_FOUR
from fnsearch.games.kalah import KALAH
from fnsearch.games.nim import NIM
from fnsearch.games.reversi import REVERSI
from fnsearch.games.shut_the_box import SHUT_THE_BOX
from fnsearch.games.tic_tac_toe import TIC_TAC_TOE
from fnsearch.games.tree import SOLO_TREE, TREE
from fnsearch.games.written_trees import node
from fnsearch.rules.game import Game

DEFAULT_GAME: Game[Any, Any] = TIC_TAC_TOE

__all__ = (
    "CONNECT_FOUR",
    "KALAH",
    "NIM",
    "REVERSI",
    "SHUT_THE_BOX",
    "SOLO_TREE",
    "TIC_TAC_TOE",
    "TREE",
    "node",
)
