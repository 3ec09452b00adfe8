"""What a game is, the checks on what its functions return, and what a score means."""
