"""Random games, each with a depth at which it can be searched."""

from dataclasses import replace

from hypothesis import strategies as st

from fnsearch.laws import random_games


@st.composite
def games(draw, **kind):
    """Half of them have an `order`, which is as likely to be bad as good."""
    game, ranks = draw(random_games(**kind)), draw(st.none() | st.permutations(range(3)))

    def order(board, moves):
        return sorted(moves, key=lambda move: ranks[(board + move) % 3])

    return replace(game, order=order) if ranks else game


DEPTHS = st.none() | st.integers(1, 12)
GAMES_AND_DEPTHS = st.one_of(
    st.tuples(games(), DEPTHS),
    st.tuples(games(chance=True), DEPTHS),
    st.tuples(games(repeating=True), st.integers(1, 6)),
    st.tuples(games(chance=True, repeating=True), st.integers(1, 3)),
)
