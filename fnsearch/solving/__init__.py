"""The games that negamax cannot finish: boards that repeat, dice that loop, three players.

Read `walking`, then `retrograde`, then `loops` and `iteration`.
"""
