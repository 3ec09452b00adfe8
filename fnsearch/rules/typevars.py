"""The two things that vary from game to game. The stub beside this file gives them defaults."""

from typing import TypeVar

B = TypeVar("B")  # a board
M = TypeVar("M")  # a move
