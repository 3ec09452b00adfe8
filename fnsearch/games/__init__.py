"""Games that are ready to search. Each rules file is written to be copied as a start for yours."""

from fnsearch.games._connect_four_speed import CONNECT_FOUR
from fnsearch.games._tic_tac_toe_speed import TIC_TAC_TOE
from fnsearch.games.kalah import KALAH
from fnsearch.games.nim import NIM
from fnsearch.games.reversi import REVERSI
from fnsearch.games.shut_the_box import SHUT_THE_BOX
from fnsearch.games.tree import SOLO_TREE, TREE, node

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
