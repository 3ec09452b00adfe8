"""Monte Carlo tree search, for games too big to search in full. `uct` has the algorithm."""
