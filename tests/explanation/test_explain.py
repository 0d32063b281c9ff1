"""What the working says: the thesis's numbers, its reasons, and that it describes the real tree."""

import random
import re
from dataclasses import dataclass, replace
from unittest.mock import ANY

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import MODERATE, WILD, datasets, history_of

import mdtree
from mdtree import Dataset, MdtreeError, explain, read
from mdtree.explanation.blocks import Heading, Paragraph, Preformatted, Strong, spans
from mdtree.explanation.context import name_of
from mdtree.fitting.digits import with_printed_forms
from mdtree.fitting.options import ALGORITHMS, PRUNERS, configure
from mdtree.tree.judge import CRITERIA
from mdtree.tree.nodes import Decision, walk


def words(data, algorithm="id3", **options):
    """The text form, with its spacing and line breaks set aside."""
    data = read(data) if isinstance(data, str) else data
    return " ".join(str(explain(data, algorithm, **options)).split())


def missing(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]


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


@pytest.mark.parametrize("algorithm", ["je", "lac1", "lac2", "nlac"])
def test_any_pair_can_be_worked(algorithm):
    heading = "sepal_length and sepal_width ---"
    asked = explain(read("iris"), algorithm, nodes=1, pair=["sepal_width", "sepal_length"])
    plain = explain(read("iris"), algorithm, nodes=1)
    assert heading in " ".join(str(asked).split()) and heading not in " ".join(str(plain).split())
    assert str(asked.section("The tree")) == str(plain.section("The tree"))
    assert "do best" not in str(asked) and "reconstructed" not in str(asked)


@pytest.mark.parametrize(
    "arguments", ["--pair X,Y", "-a je --pair X", "-a je --pair X,X", "-a lac2 --pair X,W"]
)
def test_a_wrong_pair_is_refused(arguments, cli):
    status, _, messages = cli("explain", "table-4.3", *arguments.split())
    assert (status, messages.count("\n")) == (2, 1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_thesis_numbers_can_be_turned_off(algorithm):
    citation = re.compile(r"   \(\d\.\d+\)$|[Ee]quations?\s|Section|Yildiz", re.MULTILINE)
    for options in {"significance": 0.9, "prune": "reduced-error"}, {"predict": [None] * 3}:
        off = explain(read("table-4.3"), algorithm, equation_numbers=False, **options)
        assert not citation.search(str(off))
    assert citation.search(str(explain(read("table-4.3"), algorithm)))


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


def test_a_students_own_stop_is_not_put_down_to_pieces_of_rows():
    class Impatient(mdtree.ID3):
        def stops_early(self, sample, depth):
            return len(sample) < 6

    assert "leaf, class N (the algorithm stops early)" in words("golf", Impatient())


def test_a_threshold_that_is_not_allowed_is_never_marked_as_the_best():
    text = words("golf-numeric", min_rows=5).partition("Node 2:")[2]
    assert "0.9710 not allowed" in text and "← best" not in text


def test_id3s_thresholds_are_not_shown_for_a_subclass_that_chooses_otherwise():
    class Lowest(mdtree.ID3):
        def candidates(self, sample):
            yield self.judge.try_split(self.tests_of(0, sample)[0], sample)

    text = words(Dataset([[1], [2], [3], [4]], list("AABB")), Lowest(max_depth=1))
    assert "≤ 1.5 wins" in text and "midway" not in text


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


def test_a_prediction_through_a_line():
    text = words("table-3.1", "lac2", predict={"X": 2, "Y": 3})
    assert not missing(text, "(3) + 0.4872 (2) = 3.9744", "The tree answers 1.")


def test_a_prediction_does_no_sum_for_an_upright_line():
    text = words("penguins", "lac2", predict=["Biscoe", None, 18, 190, 3800, "male", 2008])
    assert not missing(text, "flipper_length_mm = 190. So it", "the yes branch", "is on island")


def test_a_prediction_with_an_unknown_value():
    text = words("golf", predict=[None, "Hot", "High", "False"])
    assert not missing(text, "5, 4 and 5", "0.2857 · 4/4 + 0.3571 · 3/3 = 0.6429", "answers P.")


def test_large_data_is_cut_short_and_says_how_to_see_more():
    text = words("penguins", "lac2")
    assert not missing(text, "8 of 344 rows", "--rows all")
    assert not missing(text, "Row island bill_length_mm", "sex year species")  # in two parts
    text = words("iris", nodes=2, top=3, rows=4)
    assert not missing(text, "top 2 of 8 nodes", "best 3 of", "4 of 150 rows", "--nodes all")
    assert "Node 3" not in text
    assert "Shown:" not in words("iris", nodes="all", top="all", rows="all")


def test_a_very_wide_or_deep_tree_stays_short():
    wide = Dataset([[f"day {i}"] for i in range(500)], [i % 2 for i in range(500)])
    deep = Dataset([[i] for i in range(200)], [i % 2 for i in range(200)])
    assert "top 60 of 500 branches" in words(wide)
    assert "top 60 of 398 branches" in words(deep)
    assert "20 of 399 steps" in words(deep, predict=[None])


def test_a_shortened_tree_keeps_every_branch_of_the_root():
    """Pieces of rows give many tiny branches, which the tree's text counts and does not list."""
    choice = random.Random(0).choice
    values = [None] * 3 + [f"v{i}" for i in range(22)]
    rows = [[choice(values), choice(values)] for _ in range(200)]
    data = Dataset(rows, [choice("AB") for _ in rows])
    assert "more branches" in str(mdtree.fit(data))
    shown = str(explain(data, nodes=1).section("The tree"))
    assert len(re.findall(r"^    x\d = v", shown, re.MULTILINE)) == 22


@dataclass(frozen=True)
class Odd(mdtree.Split):
    attributes = (0,)

    def branch(self, row):
        return None if row[0] is None else int(row[0]) % 2

    def conditions(self, names):
        return [f"{names[0]} is even", f"{names[0]} is odd"]


class Homework(mdtree.Algorithm):
    def candidates(self, sample):
        yield self.judge.try_split(mdtree.Threshold(0, 2), sample)
        yield self.judge.try_split(Odd(), sample, "a construction of its own")._replace(score=7)


def test_a_students_algorithm():
    data = Dataset([[1], [2], [3], [4]], list("ABAB"), ["n"])
    text = words(data, Homework())
    assert not missing(text, "chosen by Homework", "n is even wins, with a score of 7", "n ≤ 2")
    assert "midway" not in text
    assert "takes the branch n is odd" in words(data, Homework(), predict=[5])


def test_a_students_algorithm_may_have_the_name_of_ours():
    class JE(mdtree.Algorithm):
        def candidates(self, sample):
            yield self.judge.try_split(mdtree.Quadrant(0, 1, (1.75, 2.6)), sample)

    class CART(mdtree.Algorithm):
        def candidates(self, sample):
            yield self.judge.try_split(mdtree.Category(3, ("False", "True")), sample)

    assert "X < 1.75 and Y < 2.6 wins" in words("table-3.1", JE())
    assert "Windy wins" in words("golf", CART())


def test_the_largest_nodes_are_searched_only_once():
    sizes = []

    class Counting(mdtree.ID3):
        def candidates(self, sample):
            sizes.append(len(sample))
            return super().candidates(sample)

    explain(read("iris"), Counting(prune="cost-complexity"))
    assert sizes.count(150) == 1


def test_a_grid_of_long_numbers_fits_the_page():
    data = Dataset([[i / 7, i * 5 % 9 / 11] for i in range(9)], list("AAABABBBB"))
    grid = str(explain(data, "je", nodes=1)).partition("in brackets")[2].partition("The scores")
    assert 60 < max(map(len, grid[0].splitlines())) <= 88


def test_one_section():
    notes = explain(read("golf"))
    assert str(notes.section("The tree")).endswith("Windy = True: N (2 rows)")
    assert "Node 3" not in str(notes.section("Node 2: Outlook = Sunny"))
    with pytest.raises(MdtreeError, match="did you mean 'The tree'"):
        notes.section("the trees")


def test_predicting_on_the_command_line(cli):
    status, output, messages = cli("explain", "golf", "--predict", "sunny, Hot, Damp, ?")
    assert (status, output.splitlines()[-1]) == (0, "The tree answers N.")
    assert "'Damp'" in messages
    assert "--predict needs" in cli("explain", "golf", "--predict", "Sunny")[2]


def test_the_command(cli, tmp_path):
    assert cli("explain", "golf") == (0, f"{explain(read('golf'))}\n", "")
    assert cli("explain", "golf", "--title", "Week 3", "-o", tmp_path / "a.txt")[:2] == (0, "")
    assert (tmp_path / "a.txt").read_text(encoding="utf-8").startswith("Week 3\n======\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "a.pdf"],
        ["--nodes", "0"],
        ["--top", "some"],
        ["--degree", "2"],
        ["--predict", "Sunny"],
    ],
)
def test_a_mistake_is_one_line(cli, arguments):
    status, output, messages = cli("explain", "golf", *arguments)
    assert (status, output, messages.count("\n")) == (2, "", 1)


def test_the_input_is_never_overwritten(cli, tmp_path):
    table = tmp_path / "table.txt"
    table.write_text("x,class\n1.5,a\n2.5,b\n")
    assert cli("explain", table, "-o", table)[0] == 2
    assert table.read_text().startswith("x,class")


def verdicts_in(document):
    """What the working says in bold: each node's winner, and (node, act) for each pruning."""
    winners, acts, number = {}, [], None
    for block in document.blocks:
        if isinstance(block, Heading) and (found := re.match(r"Node (\d+)", block.text)):
            number = int(found[1])
        parts = list(spans(block.text)) if isinstance(block, Paragraph) else []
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
