"""Tasks that add up to a whole learner, and each algorithm's search."""

from random import Random
from statistics import fmean, mode

from mdtree.classroom.assignments.exercises.counts import UNWEIGHTED
from mdtree.classroom.assignments.exercises.exercise import Exercise
from mdtree.classroom.assignments.solutions import learner, searches
from mdtree.classroom.assignments.solutions.learner import Row, Rows, Test, Tree, grow
from mdtree.maths.impurity import entropy
from mdtree.maths.pivot import pivot

DAYS = "[('sun', 1, 'no'), ('rain', 2, 'no'), ('sun', 4, 'yes')]"
XOR = "[('a', 'a', 'no'), ('a', 'b', 'yes'), ('b', 'a', 'yes'), ('b', 'b', 'no')]"
ALIKE = "[('sun', 1, 'yes'), ('sun', 1, 'no')]"
STUMP = grow([("sun", "yes"), ("rain", "no")])
# None of these is midway between two others, so no row is level with a pivot. If one were,
# rounding error would decide its side.
COORDINATES = [0.1, 0.2, 0.4, 0.5, 1.0, 1.1, 1.3, 1.4, 2.8, 2.9, 3.1, 3.2, 3.7, 3.8, 4.0, 4.1]
LESS_THAN = "`<` for `<=`; a value equal to the threshold takes the branch `<=`"
ZERO_GAIN = "stopping at a gain of 0; a test that gains nothing may lead to tests that do"
CUT_ON_A_TIE = "cutting on a tie; the thesis cuts only if the leaf makes fewer errors"
SQUARES = "[(1, 2), (2, 1), (3, 5), (5, 4)], [0, 0, 1, 1]"


def rows(random: Random, most: int = 7) -> list[Row]:
    """Return a few rows, each with a category, a number and one of three classes."""
    columns = [["sun", "rain", "fog"], range(-2, 7), ["yes", "no", "yes", "no", "maybe"]]
    return [tuple(random.choice(list(c)) for c in columns) for _ in range(random.randint(3, most))]


def any_test(random: Random) -> Test:
    return random.choice([(0, None), (1, random.randint(-2, 8) / 2)])


def tree_and_rows(random: Random) -> list[object]:
    """Return a tree, and rows of which some are like those that it was grown from."""
    training = rows(random, 6)
    return [grow(training), random.sample(training, 3) + rows(random, 3)]


def tree_and_pruning_rows(random: Random) -> list[object]:
    """Return a tree, and rows that cut only a part of it. So doing all or nothing earns nothing."""
    while True:
        training = rows(random, 6)
        tree, pruning = grow(training), random.sample(training, 3) + rows(random, 5)
        if learner.prune(tree, pruning) not in (tree, {"class": tree["class"]}):
            return [tree, pruning]


def labelled_points(random: Random, width: int = 2, size: int = 6) -> list[object]:
    """Return some points with no value in common, and the class of each."""
    columns = [random.sample(COORDINATES, size) for _ in range(width)]
    return [list(zip(*columns)), random.sample([0, 1] * (size // 2), size)]


def impurity(rows: Rows) -> float:
    return entropy(list(learner.class_counts(rows).values()))


def unweighted_gain(rows: Rows, test: Test) -> float:
    """Return a test's gain, wrongly giving each branch the same weight."""
    return impurity(rows) - fmean(map(impurity, learner.divide_rows(rows, test).values()))


def just_below(test: Test) -> Test:
    """Return a test whose threshold is a little lower, so that `<=` acts as `<` would."""
    attribute, threshold = test
    return attribute, None if threshold is None else threshold - 1e-9


def best_test_if_it_gains(rows: Rows) -> Test | None:
    """Return the best test, or wrongly None if it gains nothing."""
    test = learner.best_test(rows)
    return test if test and learner.gain_of(rows, test) > 1e-9 else None


def grow_while_gaining(rows: Rows) -> Tree:
    """Return a tree that wrongly has a leaf wherever no test gains anything."""
    if not (test := best_test_if_it_gains(rows)):
        return {"class": learner.commonest_class(rows)}
    parts = learner.divide_rows(rows, test).items()
    return {**grow(rows), "branches": {name: grow_while_gaining(part) for name, part in parts}}


def prune_ties_too(tree: Tree, rows: Rows) -> Tree:
    """Return a tree that is wrongly cut wherever a leaf is just as accurate."""
    leaf = {"class": tree["class"]}
    if "test" not in tree:
        return leaf
    parts, children = learner.divide_rows(rows, tree["test"]), tree["branches"].items()
    branches = {name: prune_ties_too(child, parts.get(name, [])) for name, child in children}
    return max(leaf, {**tree, "branches": branches}, key=lambda t: learner.accuracy(t, rows))


def midway_between_means(points: searches.Points, labels: searches.Labels) -> tuple[float, float]:
    """Return a wrong pivot, which is found from the means and not from the inner points."""
    return pivot(*(searches.class_mean(searches.of_class(c, points, labels)) for c in (0, 1)))


EXERCISES = [
    Exercise(learner.class_counts, [DAYS, "[('sun', 'yes')]", "[]"], lambda random: [rows(random)]),
    Exercise(
        learner.commonest_class,
        [DAYS, ALIKE],
        lambda random: [rows(random)],
        {"letting the first row's class win a tie": lambda r: mode(row[-1] for row in r)},
    ),
    Exercise(
        learner.branch_of,
        [f"('sun', 0, 'no'), {test}" for test in [(0, None), (1, 2.5), (1, -0.5), (1, 0)]],
        lambda random: [rows(random)[0], any_test(random)],
        {LESS_THAN: lambda row, test: learner.branch_of(row, just_below(test))},
    ),
    Exercise(
        learner.divide_rows,
        [f"{DAYS}, {test}" for test in [(0, None), (1, 1.5), (1, 2), (1, 9)]],
        lambda random: [rows(random, 5), any_test(random)],
        {LESS_THAN: lambda rows, test: learner.divide_rows(rows, just_below(test))},
    ),
    Exercise(
        learner.gain_of,
        [f"{DAYS}, {test}" for test in [(0, None), (1, 3), (1, 9)]],
        lambda random: [rows(random), any_test(random)],
        {UNWEIGHTED: unweighted_gain},
    ),
    Exercise(
        learner.best_threshold,
        [f"{DAYS}, 1", f"{ALIKE}, 1", "[(3, 'no'), (2, 'yes'), (1, 'no')], 0"],
        lambda random: [rows(random), 1],
    ),
    Exercise(
        learner.best_test,
        [DAYS, XOR, ALIKE],
        lambda random: [rows(random)],
        {ZERO_GAIN: best_test_if_it_gains},
    ),
    Exercise(
        grow,
        ["[('sun', 'no')]", DAYS, XOR, ALIKE],
        lambda random: [rows(random)],
        {ZERO_GAIN: grow_while_gaining},
    ),
    Exercise(
        learner.classify,
        [f"{STUMP}, ('{value}', 1)" for value in ["sun", "rain", "fog"]],
        lambda random: [grow(rows(random, 6)), rows(random)[0][:-1]],
    ),
    Exercise(learner.accuracy, [f"{STUMP}, {DAYS}", f"{STUMP}, []"], tree_and_rows),
    Exercise(
        learner.prune,
        [f"{STUMP}, {each}" for each in ["[('sun', 'yes')]", "[('sun', 'no')]", DAYS, "[]"]],
        tree_and_pruning_rows,
        {CUT_ON_A_TIE: prune_ties_too},
    ),
    Exercise(searches.best_corner, [SQUARES], labelled_points),
    Exercise(searches.best_intercept_line, [SQUARES], labelled_points),
    Exercise(
        searches.find_pivot,
        [SQUARES],
        labelled_points,
        {"going midway between the means, and not between the inner points": midway_between_means},
    ),
    Exercise(searches.best_pivot_line, [SQUARES], labelled_points),
    Exercise(searches.fit_conic, [SQUARES], lambda random: labelled_points(random, size=8)),
    Exercise(searches.best_conic, [SQUARES], lambda random: labelled_points(random, 3, 12)),
]
