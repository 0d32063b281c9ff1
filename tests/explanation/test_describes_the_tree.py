"""The working's winners, prunings and answers are those of the tree that `fit` gives."""

import re
from dataclasses import replace
from unittest.mock import ANY

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import MODERATE, WILD, datasets, history_of
from working_text import words

import mdtree
from mdtree import MdtreeError, explain, read
from mdtree.explanation.blocks import Heading, Paragraph, Preformatted, Strong
from mdtree.explanation.context import name_of
from mdtree.fitting.digits import with_printed_forms
from mdtree.fitting.options import ALGORITHMS, PRUNERS, configure
from mdtree.tree.judge import CRITERIA
from mdtree.tree.nodes import Decision, walk


def verdicts_in(document):
    """What the working says in bold: each node's winner, and (node, act) for each pruning."""
    winners, acts, number = {}, [], None
    for block in document.blocks:
        if isinstance(block, Heading) and (found := re.match(r"Node (\d+)", block.text)):
            number = int(found[1])
        parts = block.text if isinstance(block, Paragraph) and isinstance(block.text, list) else []
        for before, part, after in zip(["", *parts], parts, parts[1:]):
            if isinstance(part, Strong) and after.startswith(" wins"):
                winners[number] = part.text
            if isinstance(part, Strong) and before.endswith(", so "):
                acts.append((number, part.text))
        if parts and "This node is a leaf" in str(parts[0]):
            winners.pop(number, None)
    return winners, acts


def skeleton(node, numbers, path=()):
    """A tree as nested lists, [number, test, *children], with None for each leaf."""
    if not isinstance(node, Decision):
        return None
    children = [skeleton(child, numbers, (*path, i)) for i, child in enumerate(node.children)]
    return [numbers.get(path), node.split, *children]


def outcomes(tree, number, act):
    """The trees that an act could leave. The words do not say which branch is raised."""
    if tree is None:
        return []
    if tree[0] == number and act.startswith("the test becomes"):
        return [[number, ANY, *tree[2:]]]
    if tree[0] == number:
        return [tree] if "stays" in act else [None] if "a leaf" in act else tree[2:]
    return [
        [*tree[:i], changed, *tree[i + 1 :]]
        for i in range(2, len(tree))
        for changed in outcomes(tree[i], number, act)
    ]


def unnumbered(tree):
    return tree and [None, tree[1], *map(unnumbered, tree[2:])]


def check_against_the_tree(data, algorithm):
    history = history_of(data, algorithm)
    grown = with_printed_forms(history.grown, history.sample)
    document = explain(data, algorithm, nodes="all")
    winners, acts = verdicts_in(document)
    least = 0 if algorithm.name == "c45" else 0.999999  # of the classes other than the commonest
    mixed = [(p, n) for p, n in walk(grown) if sum(sorted(n.counts)[:-1]) > least]
    searched = sorted((p for p, _ in mixed if len(p) != algorithm.max_depth), key=len)
    numbers = {path: number for number, path in enumerate(searched, 1)}
    tests = {numbers[p]: name_of(n.printed, data.schema) for p, n in mixed if n.children}
    assert winners == tests
    trees = [skeleton(grown, numbers)]
    for number, act in acts:
        trees = [changed for tree in trees for changed in outcomes(tree, number, act)]
    fitted = mdtree.fit(data, algorithm)
    assert any(unnumbered(tree) == skeleton(fitted.root, {}) for tree in trees)
    assert [b.text for b in document.blocks if isinstance(b, Preformatted)][-1] == str(fitted)
    return document, acts


OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "prune": st.sampled_from(list(PRUNERS)),
        "significance": st.just(0.3),
        "max_depth": st.integers(0, 2),
        "min_rows": st.sampled_from([0, 1, 2]),
    },
)


@pytest.mark.parametrize("name", ALGORITHMS)
@settings(max_examples=settings().max_examples // 4)
@given(
    data=datasets(MODERATE, gaps=True, rows=20) | datasets(MODERATE, width=3) | datasets(WILD),
    options=OPTIONS,
    criterion=st.sampled_from(list(CRITERIA)),
)
def test_the_working_describes_the_tree(name, data, options, criterion):
    algorithm = configure(name, **options)
    algorithm = algorithm if name == "c45" else replace(algorithm, criterion=criterion)
    try:
        mdtree.fit(data, algorithm)
    except MdtreeError:  # too few rows to hold any out
        return
    document, _ = check_against_the_tree(data, algorithm)
    assert not re.search(r"-0\.0+(?![0-9])|\bnan\b", str(document))
    assert document.render("md") and document.render("tex")


@given(data=datasets(gaps=True), name=st.sampled_from(list(ALGORITHMS)))
def test_the_answer_is_the_trees(data, name):
    row = data.rows[-1]
    tree = mdtree.fit(data, name)
    text = words(data, name, predict=row)
    assert f"The tree answers {tree.predict([row])[0]}" in text
    assert f"= {max(tree.predict_proba([row])[0].values()):.4f}" in text


@pytest.mark.parametrize("name", ["mixed/labor", "numeric/vehicle"])
def test_raised_branches_keep_their_numbers(reference, name):
    _, acts = check_against_the_tree(read(reference / "data" / f"{name}.csv"), mdtree.C45())
    assert any("largest branch" in act for _, act in acts)
