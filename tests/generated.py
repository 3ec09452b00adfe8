"""Random games, each with a depth at which it can be searched."""

from hypothesis import strategies as st

from fnsearch.laws import random_games

DEPTHS = st.none() | st.integers(1, 12)
GAMES_AND_DEPTHS = st.one_of(
    st.tuples(random_games(), DEPTHS),
    st.tuples(random_games(chance=True), DEPTHS),
    st.tuples(random_games(repeating=True), st.integers(1, 6)),
    st.tuples(random_games(chance=True, repeating=True), st.integers(1, 3)),
)
