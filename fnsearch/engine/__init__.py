"""The search to use: negamax with alpha-beta pruning, and the standard ways to make it faster.

`choose_space` reaches a ply by going down this list. To learn the engine, start with `ply`.

    deepening       iterative deepening: which depths to search, and which answer to keep
    one_search      one search, to one depth or to the end of the game
    root            what is asked at the root: its score, the best move, the best line
    null_window     an exact score, from a series of yes-or-no searches
    ply             negamax itself

The ply uses `table`, the transposition table, and `move_ordering`. For three or more players,
`max_n` takes its place. `records` has the values that these pass between them, and `results`
has the ones that callers get.
"""
