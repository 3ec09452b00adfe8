"""Solving the games that negamax cannot finish, because their boards repeat.

`state_graph` lists every board, and `graph` reduces them to numbers. With no dice, `retrograde`
works back from the endings. With dice, `dice` splits the graph into strongly connected components,
and solves each by `value_iteration` or `strategy_iteration`. `solver` joins these steps, and
`solution` is the public face.
"""
