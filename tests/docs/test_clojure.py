"""The docs' Clojure, on real Clojure."""

import doctest
import re
import shutil
import subprocess
from fractions import Fraction
from itertools import pairwise

import pytest

from fnsearch.shell.formats import read_value
from tests.docs.pages import blocks, pages_with
from tests.recorded import ROOT, THOROUGH, positions

pytestmark = pytest.mark.skipif(
    not (shutil.which("clojure") and THOROUGH),
    reason="needs clojure, and FNSEARCH_THOROUGH=1",
)

#: A form at the prompt, with its indented lines, and then what it prints.
ENTRY = re.compile(r"^user=> (.*\n(?: .*\n)*)((?!user=> ).+\n)?", re.M)


def clojure(code):
    files = ("alpha_beta", "pipeline", "memory")
    program = "".join(f'(load-file "docs/{name}.clj")\n' for name in files) + code
    return subprocess.check_output(["clojure", "-"], input=program, cwd=ROOT, text=True)


def as_tuples(value):
    return tuple(map(as_tuples, value)) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("page", pages_with("clojure"), ids=lambda page: page.stem)
def test_each_example_prints_what_is_shown_and_what_its_twin_gives(page):
    pairs = [pair for pair in pairwise(blocks(page)) if pair[0].text.startswith("user=> ")]
    entries = [entry for block, _ in pairs for entry in ENTRY.findall(block.text)]
    printed = clojure("".join(f"(prn {form})" if shown else form for form, shown in entries))
    assert printed == "".join(shown for _, shown in entries)
    # The twins' own output is checked with the other Python examples.
    twins = [
        each.want for _, twin in pairs for each in doctest.DocTestParser().get_examples(twin.text)
    ]
    values = [eval(want, {"Fraction": Fraction, "pvector": tuple}) for want in twins if want]
    assert as_tuples(values) == read_value(f"[{printed}]")


@pytest.mark.parametrize("namespace", ["pruned", "memory"])
def test_our_alpha_beta_makes_every_recorded_choice(namespace):
    recorded = positions("post-3x3")
    forms = (
        f"(prn ({namespace}/choose-space {{:size 3 :board {board['board']}}}))"
        for board, _, _ in recorded
    )
    assert read_value(f"[{clojure(''.join(forms))}]") == tuple(choice for _, choice, _ in recorded)


def test_the_clojure_playout_passes_its_seed_along():
    last_move = "(fn [limit seed] [(dec limit) (inc seed)])"
    form = f"(pipeline/playout {last_move} (pipeline/game-tree {{:size 3 :board []}}) 0)"
    assert read_value(clojure(f"(prn {form})")) == (Fraction(1000, 7), 7)
