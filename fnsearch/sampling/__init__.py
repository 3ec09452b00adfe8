"""Past exhaustive search: Monte Carlo, strategies, and matches between them."""
