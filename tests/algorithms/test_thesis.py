"""The thesis's worked examples, recomputed: golf, Table 2.1, Table 3.1 and Table 4.3."""

import pytest

import mdtree
from mdtree import ID3, JE, LAC1, LAC2, NLAC, Quadrant, Threshold
from mdtree.data.sample import Sample
from mdtree.maths import chi_square, impurity, information
from mdtree.maths.polynomial import polynomial, polynomial_terms, predicted_class
from mdtree.tree.candidates import FIRST


def near(expected, places=4):
    return pytest.approx(expected, abs=0.51 * 10**-places)


def sample(name):
    return Sample.of(mdtree.read(name))


def root_choice(name, algorithm):
    return algorithm.chooser(sample(name))(sample(name))


def left_over(candidate):
    return information.expected_information(candidate.branches)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (impurity.entropy, 0.9403),
        (impurity.variance, 0.2296),
        (impurity.gini, 0.4592),
        (impurity.misclassification, 0.3571),
        (impurity.weak_learning, 0.9583),
    ],
)
def test_golf_impurity(measure, expected):
    assert measure(sample("golf").counts) == near(expected)


@pytest.mark.parametrize(
    ("attribute", "expected"),
    [
        (0, [0.6935, 0.2467, 1.5774, 0.1564]),
        (1, [0.9111, 0.0292, 1.5567, 0.0188]),
        (2, [0.7885, 0.1518, 1.0000, 0.1518]),
        (3, [0.8922, 0.0481, 0.9852, 0.0488]),
    ],
)
def test_golf_attributes(attribute, expected):
    test = root_choice("golf", ID3()).candidates[attribute]
    ratio = root_choice("golf", ID3(criterion="gain-ratio")).candidates[attribute].score
    spent = information.split_information([sum(counts) for counts in test.branches])
    assert [left_over(test), test.score, spent, ratio] == near(expected)


def test_golf_gives_figure_2_3():
    tree = mdtree.fit(mdtree.read("golf"))
    assert str(tree).splitlines() == [
        "Outlook = Sunny",
        "|   Humidity = High: N (3 rows)",
        "|   Humidity = Normal: P (2 rows)",
        "Outlook = Overcast: P (4 rows)",
        "Outlook = Rain",
        "|   Windy = False: P (3 rows)",
        "|   Windy = True: N (2 rows)",
    ]
    assert (tree.decision_count, tree.leaf_count, tree.depth) == (3, 5, 2)
    assert tree.accuracy(mdtree.read("golf-test")) == 1 / 4


def test_golf_pruned_gives_figure_2_5b():
    golf, test = mdtree.read("golf"), mdtree.read("golf-test")
    tree = mdtree.fit(golf, prune=mdtree.ReducedError(test))
    assert str(tree).splitlines()[-1] == "Outlook = Rain: P (5 rows, 2 wrong)"
    assert (tree.decision_count, tree.accuracy(test), tree.accuracy(golf)) == (2, 1, 12 / 14)


def test_the_textbook_rule_removes_humidity_too():
    loose = mdtree.ReducedError(mdtree.read("golf-test"), strict=False)
    assert mdtree.fit(mdtree.read("golf"), prune=loose).decision_count == 1


def test_chi_square_of_outlook():
    branches = root_choice("golf", ID3()).winner.branches
    statistic, degrees = chi_square.chi_square(branches), chi_square.degrees_of_freedom(branches)
    assert [statistic, degrees, chi_square.p_value(statistic, degrees)] == near([3.5467, 2, 0.1698])


def test_humidity_threshold():
    test = root_choice("golf-numeric", ID3()).candidates[2]
    assert (test.split.value, test.score) == (82.5, near(0.1022))
    assert "Humidity <= 75" in str(mdtree.fit(mdtree.read("golf-numeric"), "c45"))


def test_table_2_1_and_xor():
    assert mdtree.fit(mdtree.read("table-2.1")).decision_count == 1
    assert root_choice("xor", ID3()).winner.score == 0
    assert mdtree.fit(mdtree.read("xor")).decision_count == 3


def test_table_3_1_id3():
    root = mdtree.fit(mdtree.read("table-3.1")).root
    assert (root.split, root.children[0].split) == (Threshold(1, 2.6), Threshold(0, 2.25))
    assert left_over(root_choice("table-3.1", ID3()).winner) == near(0.3451)
    assert [len(ID3().tests_of(attribute, sample("table-3.1"))) for attribute in (0, 1)] == [6, 7]


def test_table_3_1_je():
    choice = root_choice("table-3.1", JE())
    assert (choice.winner.split, choice.reason) == (Quadrant(0, 1, (2, 3)), FIRST)
    assert [sum(counts) for counts in choice.winner.branches] == [6, 2, 1, 3]
    assert len(choice.candidates) == 7 * 8
    perfect = [test.split.corner for test in choice.candidates if left_over(test) == 0]
    assert perfect == [(2, 3), (2.5, 3), (3, 3)]


def test_table_3_1_lac1():
    choice = root_choice("table-3.1", LAC1())
    assert len(choice.candidates) == 16
    assert [test for test in choice.candidates if left_over(test) == 0] == [choice.winner]
    line, drawn = choice.winner.split, choice.winner.construction
    assert [line.a, line.b, line.c] == near([1.143, 1, 4], 3)
    assert drawn.point == (3.5, 4)
    assert drawn.rectangles == [((0.5, 0.5), (1.5, 2.2)), ((1, 2), (3.5, 4))]


def test_table_3_1_lac2():
    choice = root_choice("table-3.1", LAC2())
    line, (drawn, angle) = choice.winner.split, choice.winner.construction
    assert drawn.means == [near((1, 1.2833)), near((2.1667, 3.0833))]
    assert drawn.inner_points == [near((1.5, 2.0548)), near((1.4645, 2))]
    assert drawn.pivot == near((1.4823, 2.0274))
    assert drawn.angles == near([264.50, 154.03, 170.03, 271.93, 36.12, 358.97], 2)
    assert angle == drawn.angles[1]
    assert [line.a, line.b, line.c] == near([0.4872, 1, 2.7495])
    perfect = [test.construction.angle for test in choice.candidates if left_over(test) == 0]
    assert perfect == near([154.03, 170.03], 2)


def test_table_3_1_lac2_in_steps_of_15_degrees():
    choice = root_choice("table-3.1", LAC2(angle_step=15))
    perfect = [test.construction.angle for test in choice.candidates if left_over(test) == 0]
    assert (perfect, choice.winner.construction.angle) == ([120, 135, 150, 165], 120)


def test_table_3_1_nlac():
    fit = root_choice("table-3.1", NLAC()).winner.construction
    assert fit.scales == [3.5, 4]
    assert fit.coefficients == near([-0.2707, 0.9984, -1.1105, 1.7868, 0.5527, -0.6042])


@pytest.mark.parametrize(
    ("name", "algorithm", "decisions"),
    [
        ("table-3.1", "id3", 2),
        *[("table-3.1", algorithm, 1) for algorithm in ("je", "lac1", "lac2", "nlac")],
        ("table-4.3", "id3", 3),
        ("table-4.3", "lac2", 2),
    ],
)
def test_sizes(name, algorithm, decisions):
    tree = mdtree.fit(mdtree.read(name), algorithm)
    assert (tree.decision_count, tree.fallback_count) == (decisions, 0)
    assert tree.accuracy(mdtree.read(name)) == 1


def test_table_4_3_is_decided_by_distance():
    choice = root_choice("table-4.3", LAC2())
    tied = [test for test in choice.candidates if left_over(test) == near(0.3451)]
    distances = {test.split.attributes: test.construction.through.distance for test in tied}
    assert distances == {(0, 1): near(-1.1460), (0, 2): near(-1.2938)}
    assert choice.reason != mdtree.tree.candidates.HIGHEST_SCORE
    assert choice.winner.split.attributes == (0, 1)  # where the classes overlap less


def test_table_4_3_gives_the_shape_of_figure_4_4():
    lines = str(mdtree.fit(mdtree.read("table-4.3"), "lac2")).splitlines()
    assert lines[0] == "Y + 0.5492 X <= 2.9394"
    assert lines[1].startswith("|   Z + 0.3613 Y <= 4.5601: ")
    assert lines[3].startswith("Y + 0.5492 X > 2.9394: 1 ")


def test_table_5_1():
    a_to_k = [-2.97, -4.16, 3.52, 3.63, 2.5, -1.72]
    points = [(1, 0.58), (0.8, 0.67), (0.6, 0.17), (0.5, 0.83)]
    values = [polynomial(a_to_k, polynomial_terms([0, 1], 2), point) for point in points]
    assert values == near([1.03, 0.98, 0.05, 0.02], 2)
    assert list(map(predicted_class, values)) == [1, 1, 0, 0]
