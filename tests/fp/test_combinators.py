import functools
import json
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fnsearch
from fnsearch import is_reduced, max_key, reduce, reduced, reductions, unreduced, zipmap
from tests.recorded import DATA

CASES = json.loads((DATA / "clojure-reduce.json").read_text())["cases"]


def inner(wrap):
    return lambda acc, row: reduce(lambda a, y: wrap(a + y) if y == 3 else a + y, acc, row)


STEPS = {
    "add": lambda *both: both[0] + both[1] if both else 0,
    "add2": lambda acc, x: acc + x,
    "add_stop_at_3": lambda acc, x: reduced(acc + x) if x == 3 else acc + x,
    "append": lambda acc, x: [*acc, x],
    "boxed": lambda acc, x: [reduced(x)],
    "inner_double": inner(lambda x: reduced(reduced(x))),
    "inner_single": inner(reduced),
    "keep": lambda acc, x: acc,
    "last": lambda acc, x: x,
    "stop_false": lambda acc, x: reduced(False),
    "stop_now": lambda acc, x: reduced(x),
    "stop_null": lambda acc, x: reduced(None),
    "stop_twice": lambda acc, x: reduced(reduced(x)),
}


def decoded(value):
    if isinstance(value, list):
        return [decoded(each) for each in value]
    if isinstance(value, dict):
        if "$reduced" in value:
            return reduced(decoded(value["$reduced"]))
        return count(value["$naturals_from"])
    return value


def watched(items, seen):
    for item in items:
        seen.append(item)
        yield item


def run(case, calls, consumed):
    def step(*arguments):
        calls.append(arguments)
        return arguments[0][1] if case["op"] == "max-key" else STEPS[case["step"]](*arguments)

    if "arg" in case:
        name = "is_reduced" if case["op"] == "reduced?" else case["op"].replace("-", "_")
        return getattr(fnsearch, name)(decoded(case["arg"]))
    if case["op"] == "zipmap":
        return zipmap(case["keys"], decoded(case["values"]))
    if case["op"] == "max-key":
        return max_key(step, *case["args"])
    items = decoded(case["coll"])
    source = watched(items, consumed) if case["source"] == "lazy" else items
    arguments = (step, decoded(case["init"]), source) if "init" in case else (step, source)
    if case["op"] == "reduce":
        return reduce(*arguments)
    return list(islice(reductions(*arguments), case.get("take")))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_it_does_what_clojure_did(case):
    calls, consumed = [], []
    if "error" in case:
        with pytest.raises(TypeError):
            run(case, calls, consumed)
    elif case["op"] == "zipmap":
        assert run(case, calls, consumed) == dict(case["result"])
    else:
        assert repr(run(case, calls, consumed)) == repr(decoded(case["result"]))
    assert len(calls) == case.get("calls", len(calls))
    assert len(consumed) == case.get("consumed", len(consumed))


@given(st.lists(st.integers()), st.integers())
def test_without_reduced_it_is_the_reduce_of_functools(items, init):
    def step(acc, x):
        return 2 * acc - x

    assert reduce(step, init, items) == functools.reduce(step, items, init)
    assert reduce(step, [init, *items]) == functools.reduce(step, [init, *items])
    assert tuple(reductions(step, init, items))[-1] == reduce(step, init, items)


@given(st.integers(0, 50))
def test_nothing_is_consumed_after_reduced(stop):
    naturals = count()
    assert reduce(lambda acc, n: reduced(n) if n == stop else acc, None, naturals) == stop
    assert next(naturals) == stop + 1


def test_a_stream_reads_the_same_twice_even_interleaved():
    stream = reductions(lambda total, n: total + n, range(4))
    assert list(zip(stream, stream, strict=True)) == [(0, 0), (1, 1), (3, 3), (6, 6)]


def test_a_stop_iteration_from_the_step_is_not_taken_for_the_end():
    with pytest.raises(StopIteration):
        reduce(lambda acc, x: next(iter(())), 0, [1])
    with pytest.raises(RuntimeError):
        list(reductions(lambda acc, x: next(iter(())), 0, [1]))


def test_a_reduced_box_cannot_be_changed():
    box = reduced(1)
    with pytest.raises(AttributeError):
        box.value = 2
    assert is_reduced(box)
    assert unreduced(box) == 1
