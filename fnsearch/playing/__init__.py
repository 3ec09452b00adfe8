"""Games played forward: one game, the strategies that play it, and matches between them."""
