"""Stopping early and pruning."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import datasets, history_of

import mdtree
from mdtree import CostComplexity, Dataset, Decision, ErrorBased, MdtreeError, ReducedError
from mdtree.data.sample import Sample
from mdtree.extensions.c45.pruning import training_errors
from mdtree.extensions.cost_complexity import errors_when_pruned, penalties_to_try, prune_at
from mdtree.fitting.options import ALGORITHMS, PRUNERS
from mdtree.tree.nodes import decisions, leaf, leaves

METHODS = [name for name in PRUNERS if name != "none"]


def noisy(rows, seed, distract=False):
    """Simulated: the class is whether x > 0.5, with one label in six flipped."""
    random = Random(seed)
    points = [(random.random(), random.random()) for _ in range(rows)]
    if distract:  # columns that say nothing about the class
        points = [(*point, *random.choices("pqr", k=12)) for point in points]
    return Dataset(points, [(x > 0.5) != (random.random() < 1 / 6) for x, *_ in points])


def every_pruning(node):
    yield leaf(node.counts) if isinstance(node, Decision) else node
    if isinstance(node, Decision):
        for children in product(*map(every_pruning, node.children)):
            yield replace(node, children=children)


@given(data=datasets(gaps=True, rows=10), penalty=st.floats(0, 0.3))
def test_cost_complexity_finds_the_cheapest_of_all_prunings(data, penalty):
    def cost(root):
        return training_errors(root) / len(data) + penalty * len(leaves(root))

    cheapest = min(map(cost, every_pruning(mdtree.fit(data).root)))
    assert cost(mdtree.fit(data, prune=CostComplexity(penalty)).root) == pytest.approx(cheapest)


def test_the_penalties_tried_give_each_size_once():
    root = mdtree.fit(noisy(200, seed=1)).root
    sizes = [len(leaves(prune_at(root, penalty)[0])) for penalty in penalties_to_try(root)]
    assert sizes == sorted({len(leaves(prune_at(root, i / 2000)[0])) for i in range(1000)})[::-1]


def test_the_errors_at_each_penalty_are_those_of_the_pruned_tree():
    tree, test = mdtree.fit(noisy(200, seed=1)), noisy(300, seed=2)
    test = test.matched_to(tree.schema)
    penalties = [0, *penalties_to_try(tree.root), 1 / 200, 1 / 400]
    pruned = [replace(tree, exact_root=prune_at(tree.root, penalty)[0]) for penalty in penalties]
    expected = [300 * (1 - each.accuracy(test)) for each in pruned]
    assert errors_when_pruned(tree.root, Sample.of(test), penalties) == pytest.approx(expected)


@given(data=datasets(rows=20), strict=st.booleans())
def test_reduced_error_finds_the_fewest_errors_of_all_prunings(data, strict):
    train, test = data.split(0.5)
    grown = mdtree.fit(train)
    most = max(replace(grown, exact_root=root).accuracy(test) for root in every_pruning(grown.root))
    assert mdtree.fit(train, prune=ReducedError(test, strict=strict)).accuracy(test) == most


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("prune", METHODS)
def test_pruning_shrinks_a_noisy_tree_and_helps_on_new_rows(algorithm, prune):
    """Each tree is compared with itself. To overfit, c45 and omni need distracting columns."""
    distract = algorithm in ("c45", "omni")
    train, test = noisy(300, 1, distract), noisy(2000, 2, distract)
    history = history_of(train, algorithm, prune=prune, min_rows=1)
    cuts = [step for step in history.steps if step.method == prune and step.action != "keep"]
    assert cuts
    assert len(leaves(history.root)) < len(leaves(history.grown))
    grown, pruned = (mdtree.Tree(train.schema, root) for root in (history.grown, history.root))
    assert pruned.accuracy(test) > grown.accuracy(test)


@pytest.mark.parametrize("prune", ["reduced-error", "cost-complexity"])
def test_the_seed_decides_which_rows_are_held_out(prune):
    def evidence(seed):
        history = history_of(noisy(80, seed=1), prune=prune, seed=seed)
        return history.held_out, history.evidence

    assert evidence(1) == evidence(1) != evidence(2)


def test_a_lower_confidence_prunes_more():
    sizes = [mdtree.fit(noisy(300, 1), prune=ErrorBased(c)).leaf_count for c in (0.5, 0.25, 0.001)]
    assert sizes[0] > sizes[1] >= sizes[2]


def test_pruning_rows_are_matched_by_name():
    test = mdtree.read("golf-test")
    backwards = Dataset([row[::-1] for row in test.rows], test.labels, test.names[::-1])
    trees = [
        mdtree.fit(mdtree.read("golf"), prune=ReducedError(rows)) for rows in (test, backwards)
    ]
    assert trees[0] == trees[1]
    with pytest.raises(MdtreeError, match="no column 'Outlook'"):
        mdtree.fit(mdtree.read("golf"), prune=ReducedError(mdtree.read("iris")))


@pytest.mark.parametrize(("level", "size"), [(0.16, 0), (0.17, 3)])
def test_the_chi_square_stop_on_golf(level, size):
    assert mdtree.fit(mdtree.read("golf"), significance=level).decision_count == size


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(data=datasets(gaps=True, rows=25), depth=st.integers(0, 3), least=st.integers(1, 5))
def test_max_depth_and_min_rows(algorithm, data, depth, least):
    tree = mdtree.fit(data, algorithm, max_depth=depth, min_rows=least, prune="none")
    assert tree.depth <= depth
    assert all(sorted(node.sizes)[-2] > least - 1e-5 for node in decisions(tree.root))
