"""A program written against a release keeps working."""

import importlib
import json

import pytest

from tests.package.surface import surface
from tests.recorded import DATA


def broken(then, now, path=()):
    """What was there and has gone or changed, and what is new and cannot be left out."""
    if not isinstance(then, dict) or not isinstance(now, dict):
        return [] if then == now else [(*path, then, now)]
    added = [name for name in now if name not in then and isinstance(now[name], list)]
    return [
        *((*path, name, "is newly required") for name in added if now[name][1] == "required"),
        *(each for name in then for each in broken(then[name], now.get(name), (*path, name))),
    ]


@pytest.mark.parametrize("file", sorted(DATA.glob("released-*.json")), ids=lambda file: file.stem)
def test_every_released_name_argument_and_flag_is_still_there(file):
    released = json.loads(file.read_text(encoding="utf-8"))
    assert broken(released, surface(released["modules"])) == []


@pytest.mark.parametrize(
    "now",
    [{}, {"f": {}}, {"f": {"a": [1, "2"]}}, {"f": {"a": [0, "2"], "b": ["keyword", "required"]}}],
)
def test_a_break_is_noticed(now):
    assert broken({"f": {"a": [0, "2"]}}, now)


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("fnsearch.errors", "FnsearchError BadInputError GaveUpError RepetitionError"),
        ("fnsearch.lessons.negamax", "available_spaces place_marker"),
        ("fnsearch.lessons.alpha_beta", "place_marker"),
        ("docs.examples.chomp", "CHOMP"),
        ("docs.examples.test_submissions", "adapted check_search"),
    ],
)
def test_what_the_released_docs_imported_is_still_there(module, names):
    assert set(names.split()) <= set(vars(importlib.import_module(module)))
