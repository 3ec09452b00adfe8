"""Past exhaustive search: Monte Carlo."""
