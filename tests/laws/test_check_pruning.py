from itertools import count

import pytest
from hypothesis import find

from fnsearch.laws import boards, check_pruning, trees
from fnsearch.laws.pruning_laws import fault_on
from tests.laws.students import pruner

CALLS, SEEN = count(), {}

FAULTY = {
    "it never prunes": (pruner(prunes=False), 3, "Too little pruned"),
    "it does not cut on equality": (pruner(strict=True), 3, "but the textbook reads 2 (A, B)"),
    "it misses deep cut-offs": (pruner(shallow=True), 3, "Too little pruned"),
    "it drops the value that cut": (pruner(drops_the_cut_off=True), 3, "A wrong value"),
    "it cuts too soon": (pruner(early=1), 3, "A wrong value"),
    "it returns nothing": (lambda tree, value: None, 1, "returned None"),
    "it crashes": (lambda tree, value: value(tree), 1, "a leaf is a str"),
    "it changes its answer": (lambda tree, value: next(CALLS), 1, "changed between calls"),
    "it keeps a cache": (lambda t, v: SEEN.setdefault(t, pruner()(t, v)), 1, "A wrong value"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_alpha_beta_is_caught_on_a_tiny_tree(name):
    search, leaves, words = FAULTY[name]
    with pytest.raises(AssertionError) as caught:
        check_pruning(search)
    assert caught.type is AssertionError
    assert words in str(caught.value)
    assert str(caught.value).splitlines()[1].count(" = ") <= leaves, caught.value


@pytest.mark.slow
def test_right_ones_pass():
    assert str(check_pruning(pruner())) == "passed on a seeded sample of 1,014 trees"
    assert check_pruning(pruner(strict=True), cut_on_equal=False).checked == 1014


def test_the_strategies_shrink_well():
    assert find(boards(), lambda board: 5 in board["board"])["board"] == [5]
    assert find(trees(), lambda tree: len(tree) == 2) == (0, 0)


def test_a_search_is_not_started_again_for_each_leaf():
    trees_asked = []

    def search(tree, value):
        trees_asked.append(tree)
        return pruner(prunes=False)(tree, value)

    assert fault_on(search, (1, 2, 3, 4, 5), cut_on_equal=True) is None
    assert len(trees_asked) == 2  # the second time is to see that it says the same


def mirrored(tree):
    return tree if isinstance(tree, str) else tuple(map(mirrored, tree[::-1]))


@pytest.mark.slow
def test_it_may_go_from_right_to_left_if_it_always_does():
    assert check_pruning(lambda tree, value: pruner()(mirrored(tree), value)).checked == 1014
    with pytest.raises(AssertionError, match="Too little pruned"):
        check_pruning(lambda t, value: pruner()(mirrored(t) if len(t) == 2 else t, value))
