"""What a game is, and what every search needs to know about one.

Start with `game`, which users fill in. `checked_rules` wraps its functions so that a mistake in
them gets a clear error, and `scores` says what a score means.
"""
