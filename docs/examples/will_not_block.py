"""A learner's search, with one mistake in it. `fnsearch debug` finds it."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(board, player):
    return any(all(board[space] == player for space in line) for line in LINES)


def negamax(board, player):
    other = "O" if player == "X" else "X"
    if " " not in board:
        return 0, None
    if has_won(board, other):
        return -1, None
    scores = []
    for space in range(9):
        if board[space] == " ":
            board[space] = player
            scores.append((-negamax(board, other)[0], space))
            board[space] = " "
    return max(scores)
