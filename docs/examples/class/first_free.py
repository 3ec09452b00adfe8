"""A submission that takes the first free cell."""


def best_move(board):
    return next((i, j) for i in range(3) for j in range(3) if board[i][j] is None)
