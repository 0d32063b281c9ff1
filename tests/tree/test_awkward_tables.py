"""Small tables that tree programs are known to get wrong, and trees at the depth limit."""

import copy
import pickle

import pytest
from strategies import THESIS_FIVE

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.data.sample import Sample
from mdtree.fitting.options import ALGORITHMS, PRUNERS
from mdtree.fitting.supervisor import DEPTH_LIMIT
from mdtree.tree.nodes import decisions


def table(*columns, labels):
    return Dataset(list(zip(*columns)), list(labels), list("abc")[: len(columns)])


def test_an_unseen_category_is_unknown():
    assert mdtree.fit(table("rrg", labels="YYN")).predict([["b"]]) == ["Y"]


def test_the_earlier_of_two_equal_columns_wins():
    assert mdtree.fit(table([0, 0, 1, 1], [0, 0, 1, 1], labels="NNYY")).root.split.attribute == 0


def test_the_order_of_summing_does_not_break_a_tie():
    assert mdtree.fit(table("ppprrqqq", "pppqqrrr", labels="YNNYNYNN")).root.split.attribute == 0


@pytest.mark.parametrize("algorithm", THESIS_FIVE)
def test_a_constant_column_is_never_tested(algorithm):
    data = table([7] * 4, [0, 1, 0, 1], [0, 0, 1, 1], labels="NYYN")
    tree = mdtree.fit(data, algorithm)
    assert tree.accuracy(data) == 1
    assert all(0 not in node.split.attributes for node in mdtree.tree.nodes.decisions(tree.root))
    assert str(mdtree.fit(table([1, 1], labels="YN"), algorithm)) == "Y (2 rows, 1 wrong)"


def test_c45_passes_over_a_test_of_below_average_gain():
    data = table("aabbbb", "ppqqrr", labels="NNNYYY")
    assert mdtree.fit(data, criterion="gain-ratio").root.split.attribute == 0
    assert mdtree.fit(data, "c45", prune="none").root.split.attribute == 1


def test_an_unknown_value_explores_every_branch():
    tree = mdtree.fit(table("aaaaabbbb", labels="YYYNNNNNN"))
    assert tree.predict([[None]]) == ["N"]
    assert tree.predict_proba([[None]])[0]["Y"] == pytest.approx(1 / 3)


def test_an_unknown_value_in_training():
    data = table([1, 2, 3, 4, None], labels="YYNNY")
    tree, sample = mdtree.fit(data), Sample.of(data)
    assert (tree.decision_count, tree.root.split.value) == (1, 2.5)
    assert [child.counts for child in tree.root.children] == [(2.5, 0), (0.5, 2)]
    assert mdtree.ID3().chooser(sample)(sample).winner.score == pytest.approx(0.8)


@pytest.mark.parametrize("algorithm", THESIS_FIVE)
@pytest.mark.parametrize("x", [[1.0000000000000002, 1.0000000000000004], [1e308, 1.7e308]])
@pytest.mark.parametrize("copies", [1, 2])
def test_values_at_the_edge_of_floating_point(algorithm, x, copies):
    data = table(*[x] * copies, labels="NY")
    assert mdtree.fit(data, algorithm).predict(data) == ["N", "Y"]


def test_a_tiny_threshold_is_printed_whole():
    assert str(mdtree.fit(table([0.000001, 0.000003], labels="NY"))).startswith("a <= 2e-06: N")


def test_numbers_as_classes_stay_as_they_were_given():
    tree = mdtree.fit(table([1, 2], labels=[0, 1]))
    assert [repr(label) for label in tree.predict([[1], [2]])] == ["0", "1"]
    assert str(tree) == "a <= 1.5: 0 (1 row)\na > 1.5: 1 (1 row)"


@pytest.mark.parametrize("algorithm", ["nlac", "omni"])
def test_a_diagonal_needs_one_test(algorithm):
    data = table([0, 1, 2, 1, 2, 3], [1, 2, 3, 0, 1, 2], labels="YYYNNN")
    tree = mdtree.fit(data, algorithm, prune="none")
    assert (tree.decision_count, tree.accuracy(data)) == (1, 1)
    assert tree.root.split.attributes == (0, 1)


@pytest.mark.parametrize("algorithm", THESIS_FIVE)
@pytest.mark.parametrize(
    "data",
    [
        table([1, 2, 3, 4], [2, 4, 6, 8], labels="NYYN"),
        table([1, 2, 5], [3, 1, 4], labels="NYN"),
        table([-1, 1, 0, 0], [0, 0, -1, 1], labels="NNYY"),
    ],
    ids=["collinear", "three points", "equal means"],
)
def test_degenerate_geometry(algorithm, data):
    assert mdtree.fit(data, algorithm).accuracy(data) == 1


def test_an_empty_branch_takes_its_parents_majority():
    tree = mdtree.fit(table("ppppqqqq", "stttuutt", labels="NYYYNNNN"))
    assert "b = u: Y (no rows)" in str(tree)
    assert tree.predict_proba([["p", "u"]]) == [{"N": 0.25, "Y": 0.75}]


def staircase(depth):
    """Alternating classes: every test can only peel off one row."""
    return table(range(depth + 1), labels=[i % 2 for i in range(depth + 1)])


def test_a_tree_past_the_depth_limit_is_refused():
    with pytest.raises(MdtreeError, match="max_depth"):
        mdtree.fit(staircase(DEPTH_LIMIT + 1))
    assert mdtree.fit(staircase(DEPTH_LIMIT + 1), max_depth=DEPTH_LIMIT).depth == DEPTH_LIMIT


def test_a_tree_at_the_depth_limit_works(tmp_path):
    data = staircase(DEPTH_LIMIT)
    tree = mdtree.fit(data)
    assert (tree.depth, tree.accuracy(data)) == (DEPTH_LIMIT, 1)
    assert sum(tree.predict_proba([[None]])[0].values()) == pytest.approx(1)
    assert all([str(tree), repr(tree), tree.rules(), tree.to_dot(), tree.to_python()])
    tree.save(tmp_path / "deep.json")
    tree.draw(tmp_path / "deep.svg")
    assert mdtree.load(tmp_path / "deep.json") == tree
    assert pickle.loads(pickle.dumps(tree)) == copy.deepcopy(tree) == tree


def test_too_many_branches_are_refused_with_the_column_to_blame(monkeypatch):
    golf, searched = mdtree.read("golf"), []  # its tree has 3 branches, and then 2 and 2
    monkeypatch.setattr("mdtree.fitting.supervisor.MOST_BRANCHES", 6)
    with pytest.raises(mdtree.MdtreeError, match="over 6 branches; leave out 'Outlook'"):
        mdtree.fit(golf, progress=searched.append)
    assert searched == [1]  # the first subtree was enough to tell
    monkeypatch.setattr("mdtree.fitting.supervisor.MOST_BRANCHES", 20)
    assert mdtree.fit(golf, prune="cost-complexity")  # each fold's tree is counted by itself


def test_one_large_subtree_among_small_ones_is_not_refused(monkeypatch):
    monkeypatch.setattr("mdtree.fitting.supervisor.MOST_BRANCHES", 500)  # the tree has 125
    rows = [["large", x] for x in range(40)] + [[f"g{i // 2}", 0] for i in range(92)]
    labels = ["A", "B"] * 20 + [f"c{i // 2 + i % 2}" for i in range(92)]
    assert mdtree.fit(mdtree.Dataset(rows, labels)).leaf_count == 40 + 46


def test_too_many_pieces_are_refused_before_they_are_made():
    rows = [[f"town {i}"] for i in range(6_000)] * 2 + [[None]] * 9_000
    with pytest.raises(mdtree.MdtreeError, match="pieces; leave out 'x1'.* 6,000 values"):
        mdtree.fit(mdtree.Dataset(rows, ["P", "N"] * 10_500))


@pytest.mark.parametrize("prune", PRUNERS)
def test_a_tree_at_the_depth_limit_can_be_pruned(prune):
    assert mdtree.fit(staircase(DEPTH_LIMIT), prune=prune).depth <= DEPTH_LIMIT


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("prune", ["none", "cost-complexity", "error-based"])
def test_a_single_row(algorithm, prune):
    assert mdtree.fit(table([1], [2], labels="Y"), algorithm, prune=prune).predict([[0, 0]]) == [
        "Y"
    ]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_allowance_for_rounding_is_not_printed(algorithm):
    assert "e-" not in str(mdtree.fit(mdtree.read("xor"), algorithm))


def test_no_test_only_sets_aside_a_piece_of_a_row():
    data = table([1, 2, 3, 7, 8, 9, None], [20, 60, 40, 20, 40, 60, 40], labels="AAABBBA")
    assert mdtree.fit(data).decision_count == 1


@pytest.mark.parametrize("algorithm", THESIS_FIVE)
def test_penguins_has_no_test_for_less_than_a_row(algorithm):
    tests = decisions(mdtree.fit(mdtree.read("penguins"), algorithm).root)
    assert len(tests) == 12 or algorithm != "id3"
    assert all(sum(node.counts) - max(node.counts) > 0.999 for node in tests)
