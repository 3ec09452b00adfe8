from dataclasses import dataclass
from typing import NamedTuple

import pytest
from pyrsistent import pmap

from fnsearch.games import TREE
from fnsearch.text import quoted


class Pair(NamedTuple):
    letters: frozenset


@dataclass(frozen=True)
class Record:
    counts: object


class Plain:
    def __init__(self):
        self.size = 1


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Pair(frozenset("bca")), "Pair(letters={'a', 'b', 'c'})"),
        (Record(pmap({"b": 1, "a": (2,)})), "Record(counts={'a': (2,), 'b': 1})"),
        (Plain(), "Plain(size=1)"),
        (TREE.prepare([1, 2]), "Position(tree=node(None, 1, 2), turn=1)"),
        ("x" * 999, "'" + "x" * 199 + "..."),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_is_quoted_briefly_and_the_same_on_every_run(value, text):
    assert quoted(value) == text
