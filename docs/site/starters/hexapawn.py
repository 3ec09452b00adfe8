"""Hexapawn. Pawns step ahead, and capture aslant. Cross the board, or leave no move, to win."""

from fnsearch import Game, View

SIZE = 3
PAWN = {1: "W", -1: "B"}


def moves(board):
    # The legal moves, each from one cell to another. Cells are counted along the rows.
    cells, player = board
    if "W" in cells[:SIZE] or "B" in cells[-SIZE:]:
        return ()
    return tuple(
        (here, there)
        for here in range(len(cells))
        for aside, needs in ((-1, PAWN[-player]), (0, "."), (1, PAWN[-player]))
        if cells[here] == PAWN[player] and 0 <= here % SIZE + aside < SIZE
        if cells[there := here - player * SIZE + aside] == needs
    )


def play(board, move):
    # The whole of the next board. The old one is left alone.
    (cells, player), (here, there) = board, move
    changes = {here: ".", there: PAWN[player]}
    return "".join(changes.get(n, cell) for n, cell in enumerate(cells)), -player


def turn(board):
    # 1 for White, who starts at the bottom, and -1 for Black.
    _, player = board
    return player


def winner(board):
    # Of a finished game. Either way that it ends, the last to move has won.
    return -turn(board)


def name(cell):
    # As in chess: a1 is at the bottom left.
    return f"{'abcdefgh'[cell % SIZE]}{SIZE - cell // SIZE}"


# How people see it: names, a move in words, the rows, and the cells to click in order.
VIEW = View(
    players=("White", "Black"),
    move=lambda board, move: f"{name(move[0])} to {name(move[1])}",
    grid=lambda board: [board[0][n : n + SIZE] for n in range(0, SIZE**2, SIZE)],
    cells=lambda board, move: [divmod(cell, SIZE) for cell in move],
)
START = "B" * SIZE + "." * SIZE * (SIZE - 2) + "W" * SIZE, 1
GAME = Game(moves=moves, play=play, turn=turn, winner=winner, start=START, view=VIEW)
