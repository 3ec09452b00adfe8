"""Three short modules to read from top to bottom: `minimax`, `negamax`, then `alpha_beta`.

They share board rules and combinators with the engine, and no search code.
"""
