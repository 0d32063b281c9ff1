"""CART, against a textbook, scikit-learn, R's rpart, and a search of every subset."""

import shutil
import subprocess
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import score
from sklearn.tree import DecisionTreeClassifier

import mdtree
from mdtree import CART, Dataset, Subset
from mdtree.data.sample import Sample
from mdtree.fitting.job import root_step
from mdtree.maths.impurity import gini
from mdtree.maths.information import expected_information, gain
from mdtree.tree.grow import visit

NAMES = {"Sunny": "youth", "Overcast": "middle_aged", "Rain": "senior"}
NAMES |= {"Hot": "high", "Mild": "medium", "Cool": "low"}


def test_han_and_kambers_computer_buyers():
    golf = mdtree.read("golf")  # their table is this one, with other names
    rows = [[NAMES.get(value, value) for value in row] for row in golf.rows]
    choice = root_step(Dataset(rows, golf.labels), "cart").choice
    age, income = choice.candidates[:2]
    assert choice.winner == age
    assert (age.split.left, income.split.left) == (("youth", "senior"), ("medium", "low"))
    left = [expected_information(test.branches, gini) for test in (age, income)]
    assert left == pytest.approx([0.357, 0.443], abs=0.0005)


@pytest.mark.parametrize("classes", [2, 4])
@given(seed=st.integers(0, 10**6))
def test_the_best_of_all_subsets_is_found(classes, seed):
    random = Random(seed)
    values, labels = random.choices("abcdefg", k=40), random.choices(range(classes), k=40)
    subsets = [s for size in range(1, 7) for s in combinations(sorted(set(values))[1:], size)]
    expected = max(score([v in subset for v in values], labels, "gini") for subset in subsets)
    winner = root_step(Dataset([[v] for v in values], labels), "cart").choice.winner
    assert winner.score == pytest.approx(expected)


def test_many_values_and_many_classes():
    rows = [[f"v{i % 30}"] for i in range(300)]
    tree = mdtree.fit(Dataset(rows, [i % 30 % 3 for i in range(300)], categorical=["x1"]), "cart")
    assert (tree.decision_count, len(tree.root.split.right)) == (2, 10)


def test_a_value_that_a_node_never_saw_goes_both_ways():
    rows = ["pa", "pa", "pa", "pb", "qa", "qa", "qa", "qb", "qc"]
    tree = mdtree.fit(Dataset(list(map(list, rows)), list("YYYNZZZZZ")), "cart")
    assert tree.root.children[0].split == Subset(1, ("a",), ("b",))
    assert tree.predict_proba([["p", "c"]]) == [{"Y": 0.75, "N": 0.25, "Z": 0}]
    program = {}
    exec(tree.to_python(), program)
    assert program["predict"]({"x1": "p", "x2": "c"}) == "Y"


def test_the_working_has_the_table_of_subsets():
    working = " ".join(str(mdtree.explain(mdtree.read("golf"), "cart")).split())
    assert "The subsets of Temperature" in working
    assert "Temperature in {Mild, Cool} (3, 7) (2, 2) 0.4429 0.0163 ← best" in working


def same_partitions(data, theirs):
    """Walk our tree and theirs together, for as long as they agree. Return the nodes that did.

    `theirs` maps a node's row numbers to those of one of its branches. Where the two trees part,
    the tests must tie, and we go on with their subtrees by fitting their branches afresh.
    """
    agreed, waiting = 0, [Sample.of(data)]
    learner = CART()
    while waiting:
        rows = waiting.pop()
        root = mdtree.fit(data.take([number - 1 for number in rows.numbers]), "cart").root
        skipped = ()
        for path, node, here in visit(root, rows):
            if any(path[: len(top)] == top for top in skipped):
                continue
            side = theirs.get(frozenset(here.numbers))
            if side is None:  # their leaf, so no test can gain anything
                assert not node.children or gain([c.counts for c in node.children], gini) < 1e-9
                skipped = (*skipped, path)
                continue
            ours = here.divide(node.split)
            if side in [frozenset(part.numbers) for part in ours]:
                agreed += 1
                continue
            parts = [
                here.take(
                    [i for i, number in enumerate(here.numbers) if (number in side) == wanted]
                )
                for wanted in (True, False)
            ]
            scores = [learner.judge.score(tuple(p.counts for p in each)) for each in (ours, parts)]
            assert scores[0] == pytest.approx(scores[1], abs=1e-9), "they differ, and do not tie"
            skipped, waiting = (*skipped, path), waiting + parts
    return agreed


def scikit_learns_partitions(data):
    points = np.array(data.rows)
    model = DecisionTreeClassifier(random_state=0).fit(points, data.labels)
    paths = model.decision_path(points).tocsc()
    rows = [frozenset((paths[:, node].indices + 1).tolist()) for node in range(paths.shape[1])]
    return {
        rows[node]: rows[left] for node, left in enumerate(model.tree_.children_left) if left > 0
    }


def test_iris_agrees_with_scikit_learn():
    data = mdtree.read("iris")
    assert same_partitions(data, scikit_learns_partitions(data)) >= 5


def test_public_numeric_files_agree_with_scikit_learn(reference):
    for path in sorted((reference / "data" / "numeric").glob("*.csv")):
        data = mdtree.read(path)
        theirs = scikit_learns_partitions(data)
        assert same_partitions(data, theirs) > len(theirs) / 2, path.name


RPART = """
data <- read.csv(commandArgs(TRUE)[1], colClasses = "factor")
tree <- rpart::rpart(data[[ncol(data)]] ~ ., data[-ncol(data)], method = "class",
                     minsplit = 2, minbucket = 1, cp = -1, xval = 0, maxsurrogate = 0)
cat(rownames(tree$frame)[tree$where])
"""


@pytest.mark.parametrize("name", ["car", "contact-lenses", "tic-tac-toe", "titanic"])
def test_public_categorical_files_agree_with_rpart(reference, name, tmp_path):
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    path, script = reference / "data" / "mixed" / f"{name}.csv", tmp_path / "tree.R"
    script.write_text(RPART)
    rows = {}  # rpart numbers the children of node n as 2n and 2n + 1
    for number, leaf in enumerate(subprocess.check_output(["Rscript", script, path]).split(), 1):
        for shift in range(int(leaf).bit_length()):
            rows.setdefault(int(leaf) >> shift, set()).add(number)
    theirs = {frozenset(rows[n]): frozenset(rows[2 * n]) for n in rows if 2 * n in rows}
    assert same_partitions(mdtree.read(path), theirs) > len(theirs) / 2
