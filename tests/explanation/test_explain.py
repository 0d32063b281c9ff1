"""What the working says: the thesis's numbers, and its reasons."""

import re

import pytest
from working_text import missing, words

import mdtree
from mdtree import Dataset, read
from mdtree.explanation.context import name_of


def test_golf():
    assert not missing(
        words("golf"),
        "H(S) = -5/14 log₂ 5/14 - 9/14 log₂ 9/14 = 0.9403 (2.8)",
        "H_T(S) = 5/14 · 0.9710 + 4/14 · 0.0000 + 5/14 · 0.9710",
        "Gain = 0.9403 - 0.6935 = 0.2467 (2.10)",
        "0.9111 0.0292",
        "0.7885 0.1518",
        "0.8922 0.0481",
        "Outlook wins",
        "Node 2: Outlook = Sunny",
        "numbers 1, 2, 8, 9 and 11",
    )


@pytest.mark.parametrize(
    "criterion, phrase",
    [
        ("gini", "= 0.4592 (2.2)"),
        ("variance", "5/14 · 9/14 = 0.2296 (2.1)"),
        ("misclassification", "1 - 9/14 = 0.3571 (2.4)"),
        ("weak-learning", "0.9583"),
        ("gain-ratio", "GainRatio = 0.2467/1.5774 = 0.1564 (2.15)"),
    ],
)
def test_each_criterion(criterion, phrase):
    assert phrase in words("golf", criterion=criterion)


TABLE_3_1 = {
    "id3": ["The thresholds for X", "Y ≤ 2.6 (6, 1) (0, 5) 0.3451"],
    "je": ["56 tests", "(3.1)", "[0.0000] 0.0000 0.0000", "X < 2 and Y < 3 wins"],
    "lac1": ["(0.5, 0.5) to (1.5, 2.2)", "1 and 3.5 2 and 4", "16 lines", "Y + 1.1429 X ≤ 4 wins"],
    "lac2": [
        "(1, 1.2833)",
        "(1.5, 2.0548)",
        "(1.4823, 2.0274)",
        "least angle is 170.03° and its greatest is 271.93°",
    ]
    + [
        "Class 1 lies across 0°: it runs from 358.97° round to 116.37°",
        "= 264.50°",
        "= 154.03°",
        "= 2.7495",
        "ties with Y + 0.1757 X",
    ]
    + ["t_x = (1.5 - 1)/1.1667 = 0.4286", "I₁ = M₁ + 0.6019 · D = (1.4645, 2)"]
    + ["64.85° 180° 244.85°", "-1.03° 360° 358.97°", "partly reconstructed"],
    "nlac": ["x = X / 3.5", "0.0816 0.0625 0.0714", "a x² 0.0000 -2.7347 0.2707 -0.2707"]
    + ["1 3.3061 4.4900 3.2929 5.4286 6.5500 12.0000", "from 3.0000 to 0.2748", "Step 2 solves"],
}


@pytest.mark.parametrize("algorithm", TABLE_3_1)
def test_table_3_1(algorithm):
    assert not missing(words("table-3.1", algorithm), *TABLE_3_1[algorithm])


def test_evenly_spaced_angles():
    text = words("table-3.1", "lac2", angle_step=15)
    assert not missing(text, "(4.7)", "At 120.00°", "165.00°", "ties with")
    assert "bisector" not in text


def test_the_distance_criterion():
    text = words("table-4.3", "lac2")
    assert not missing(text, "1.2938", "1.146", "Z + 2.9353 X ≤", "greatest distance")


def test_empty_branches_are_shown_together():
    rows = [["a", "p"], ["a", "q"], *[["b", letter] for letter in "pqrstuvw"] * 3]
    data = Dataset(rows + [["a", "p"], ["a", "q"]] * 9, list("YN" + "M" * 24 + "YN" * 9), "AB")
    text = words(data, significance=0.9)
    assert text.count("B in {r, s, t, u, v, w}") == 4  # scores, chi-square, branches and the tree


def test_a_wider_polynomial():
    text = words("iris", "nlac", width="all", degree=3, nodes=1)
    assert not missing(text, "x₄ =", "7 of the 35 columns", "set against the rest")


def test_a_tie_is_mentioned():
    data = Dataset([[0, 0], [0, 0], [1, 1], [1, 1]], list("NNYY"), ["a", "b"])
    assert not missing(words(data), "a ≤ 0.5 wins", "ties with b ≤ 0.5", "it comes first")


def test_it_says_which_gain_ratio_rule_ran():
    data = Dataset([*map(list, ["ap", "ap", "bq", "bq", "br", "br"])], list("NNNYYY"), ["A", "B"])
    plain = words(data, criterion="gain-ratio")
    assert not missing(plain, "A wins, with a gain ratio of 0.5000", "average gain is off")
    careful = words(data, "c45", prune="none")
    assert not missing(careful, "B wins, with a gain ratio of 0.4206", "It rules out A")


def test_c45_charges_for_a_threshold():
    text = words("golf-numeric", "c45")
    assert not missing(text, "It lay at 77.5", "Charge = (log₂ 2)/5 = 0.2000", "U(5, 2) = 3.2220")
    assert "z = 0.6745" in text


def test_a_fallback():
    far = Dataset([[100, 100], [101, 102], [103, 101], [104, 103]], list("AABB"))
    assert not missing(words(far, "lac1"), "16 lines", "we fall back on ID3", "[fallback]")


def test_zero_gain():
    assert "It gains nothing" in words("xor")


def test_the_chi_square_stop():
    text = words("golf", significance=0.05)
    assert not missing(text, "3.5467", "p = 0.1698", "the test is not made", "is a leaf")
    assert "the test stands" in words("golf", significance=0.2)


def test_why_a_branch_is_a_leaf():
    assert "leaf, class N (max_depth)" in words("golf", max_depth=1)
    assert "no test can separate" in words(Dataset([[1], [1]], list("YN")))
    assert "all of one class" in words(Dataset([[1], [2]], list("YY")))
    assert "not allowed unless it sends at least 3 rows" in words("golf", min_rows=3)
    assert "not allowed unless it sends some rows" in words("table-3.1", "lac1", min_rows=0)


def test_a_threshold_that_is_not_allowed_is_never_marked_as_the_best():
    text = words("golf-numeric", min_rows=5).partition("Node 2:")[2]
    assert "0.9710 not allowed" in text and "← best" not in text


def test_an_ensemble_says_that_table_3_1_is_reconstructed():
    assert "partly reconstructed" in str(mdtree.adaboost(read("table-3.1"), trees=2).explain())


def test_a_regression_tree_shows_its_branches_and_a_rows_way_down():
    rent = read("rent", regression=True)
    assert "size ≤ 50 3 leaf, mean 500" in words(rent, "cart", max_depth=1)
    text = words(rent, "cart", prune=mdtree.CostComplexity(0.2))
    assert not missing(
        text, "The tree as grown", "2 leaves, the tree has a squared error of 160000"
    )
    text = words(rent, "cart", max_depth=1, predict=[None])
    assert not missing(text, "suppose size > 50", "y = 0.5 · 500 + 0.5 · 1100 = 800", "rent = 800,")


def test_unknown_values():
    data = Dataset([[1], [2], [3], [4], [None]], list("YYNNY"))
    assert not missing(
        words(data),
        "= 4/5 · (1.0000 - 0.0000) = 0.8000",
        "(2.16)",
        "0.5000 w (2.17)",
        "2.5 0.5 2 leaf, class N (under one row of other classes)",
    )
    assert "0.6 of row 6" in words(Dataset([[1], [2], [3], [4], [5], [None]], list("YYNNYY")))


@pytest.fixture
def dates(tmp_path):
    rows = [f"2024-03-{10 + 2 * i},1:{10 + i * 7 % 40},{'AB'[i > 5]}\n" for i in range(10)]
    (tmp_path / "dates.csv").write_text("joined,wait,class\n" + "".join(rows))
    with pytest.warns(UserWarning):
        return read(tmp_path / "dates.csv")


@pytest.mark.parametrize(
    "algorithm, phrase",
    [
        ("id3", "joined takes the values 2024-03-10, 2024-03-12"),
        ("cart", "joined ≤ 2024-03-21 wins"),
        ("c45", "It lay at 2024-03-21,"),
        ("je", "joined < 2024-03-18 and wait < 1:38 wins"),
    ],
)
def test_dates_and_durations_are_shown_as_such(dates, algorithm, phrase):
    text = words(dates, algorithm, prune="error-based")
    assert not missing(text, "1 2024-03-10 1:10 A", phrase)
    assert not re.search(r"\d{10}|e\+12| 4200", text)


def test_a_prediction_shows_dates(dates):
    text = words(dates, predict=["2024-03-15", "1:20"])
    assert not missing(text, "wait 1:20", "≤ 2024-03-21. The row has joined = 2024-03-15.")
    assert "suppose joined > 2024-03-21" in words(dates, predict=[None, "1:20"])


@pytest.mark.parametrize("options", [{}, {"predict": ["2024-03-15", "1:20"]}])
def test_a_curve_says_how_it_counts_dates(dates, options):
    units = "joined is in milliseconds since 1970; wait is in seconds"
    assert units in words(dates, "nlac", **options)


def test_a_lone_candidate_that_is_not_allowed_is_explained():
    data = Dataset([["a"], ["a"], ["b"]], list("YYN"))
    assert "not allowed unless it sends at least 2 rows" in words(data, min_rows=2)


def test_weights_are_shown():
    text = words("golf", weights=[3] + [1] * 13)
    assert not missing(text, "Row Weight Outlook", "1 3 Sunny", "sums of weights", "3 times row 1")
    assert "eight" not in words("golf")


def test_cart_shows_the_order_that_it_cuts():
    assert "class P: Sunny (0.4), Rain (0.6) and Overcast (1)." in words("golf", "cart")


def test_reduced_error_pruning_gives_figure_2_5():
    text = words("golf", prune=mdtree.ReducedError(read("golf-test")))
    assert "errors(subtree) = 3 errors(leaf) = 0 The leaf costs least" in text
    assert "It is a tie, so the subtree stays" in text
    assert text.endswith("Outlook = Rain: P (5 rows, 2 wrong)")


def test_cost_complexity_pruning():
    text = words("golf", prune=mdtree.CostComplexity(0.1))
    assert "cost(subtree) = 0/14 + 0.1 · 5 = 0.5 cost(leaf) = 5/14 + 0.1 · 1 = 0.4571" in text
    assert "← chosen" in words("iris", prune="cost-complexity")


def test_omni_fits_a_line_and_pays_for_it():
    """The standardised coefficients solve [[1.001, 0.3739], [0.3739, 1.001]] c = r."""
    assert not missing(
        words("table-3.1", "omni"),
        "X 1.5833 0.9317 0.6261 0.3735 0.4009",
        "Y 2.1833 1.1044 0.8149 0.6746 0.6108",
        "Y + 0.6563 X ≤ 3.1563 wins",  # 0.4009 / 0.6108
        "Bits = 1 + 2 = 3 Score = 1.0000 - 3/12 = 0.7500",
    )


def test_omni_pays_for_a_curve():
    ring = [(x, y) for x in range(-5, 6) for y in range(-5, 6)]
    text = words(Dataset(ring, [x * x + y * y < 15 for x, y in ring]), "omni", prune="none")
    assert "Bits = 1 + 2 + 2 log₂ 121 = 16.8377" in text


def test_omni_pays_for_a_category():
    text = words("golf", "omni", prune="none")
    assert not missing(text, "Bits = 1 + 2 = 3 Score = 0.2467 - 3/14 = 0.0325", "Outlook wins")
    assert "The line in" not in text


def test_omni_with_gaps_tells_its_method_once():
    text = words("penguins", "omni")
    assert not missing(text, "unknown value taken as the mean", "Score = 0.9369 - 3/344")
    assert text.count("To find a line") == 1 < text.count("The best line here")
    assert "≤ −19.8656 wins, with a score of 0.7555: no other" in text  # found for two classes


def test_omni_with_a_wide_line_and_another_criterion():
    text = words("iris", "omni", width="all", criterion="gini")
    assert not missing(text, "One bit is worth 0.5", "= 0.4608 - 0.5 · 5/100 = 0.4358", "2 more")


def test_omni_names_the_moved_cut_as_the_winner():
    data = Dataset([[i] for i in range(16)], list("AAAAAABABABBBBBB"), ["n"])
    text, root = words(data, "omni", prune="none"), mdtree.fit(data, "omni", prune="none").root
    test = name_of(root.printed, data.schema)
    assert not missing(text, f"moves the test to {test}.", f"{test} wins", "before its cut was")


def test_refitting_shows_a_second_pass_only_if_it_differs():
    assert words("table-3.1", "omni").count("the test becomes Y + 0.7303 X") == 1
    assert "Node 1 again" in words("iris", "omni", width="all")


def test_a_tie_between_pairs_is_put_down_to_distance():
    text = words("iris", "lac2", nodes=1)
    assert "The greatest distance d is that of petal_length and petal_width" in text
    assert "Of those that tie, it comes first" not in text  # it is the last pair


def test_a_regression_trees_diagram_names_no_class(monkeypatch):
    monkeypatch.setattr("mdtree.show.picture.Picture.render", lambda self, format: [self.dot()])
    last = mdtree.explain(read("rent", regression=True), max_depth=1).blocks[-1]
    assert "Each leaf: the mean rent." in last.draw("svg")
