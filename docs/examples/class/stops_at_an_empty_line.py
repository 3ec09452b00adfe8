"""A submission whose `winner` takes three empty cells for a line, and looks no further."""


def winner(board):
    diagonals = [board[n][n] for n in range(3)], [board[n][2 - n] for n in range(3)]
    for a, b, c in (*board, *zip(*board, strict=True), *diagonals):
        if a == b == c:
            return a
    return None


def minimax(board):
    return None
