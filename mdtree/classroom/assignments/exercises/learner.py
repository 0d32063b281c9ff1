"""Tasks that add up to a whole learner, and each algorithm's search."""

from random import Random
from statistics import mode

from mdtree.classroom.assignments.exercises.counts import UNWEIGHTED
from mdtree.classroom.assignments.exercises.exercise import Exercise, edited
from mdtree.classroom.assignments.solutions import learner, searches
from mdtree.classroom.assignments.solutions.learner import Row, Test, grow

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
BETWEEN_MEANS = "going midway between the means, and not between the inner points"
ONLY_IF_IT_GAINS = "max([test for test in tests if gain_of(rows, test) > 1e-9],"
SQUARES = "[(1, 2), (2, 1), (3, 5), (5, 4)], [0, 0, 1, 1]"


def rows(random: Random, most: int = 7) -> list[Row]:
    """Return a few rows, each with a category, a number and one of three classes."""
    columns = [["sun", "rain", "fog"], range(-2, 7), ["yes", "no", "yes", "no", "maybe"]]
    return [tuple(random.choice(list(c)) for c in columns) for _ in range(random.randint(3, most))]


def any_test(random: Random) -> Test:
    """Return a test on the category or on the number. A threshold is often equal to a value."""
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
        {LESS_THAN: edited(learner.branch_of, "<= threshold", "< threshold")},
    ),
    Exercise(
        learner.divide_rows,
        [f"{DAYS}, {test}" for test in [(0, None), (1, 1.5), (1, 2), (1, 9)]],
        lambda random: [rows(random, 5), any_test(random)],
        {LESS_THAN: edited(learner.divide_rows, "<= threshold", "< threshold")},
    ),
    Exercise(
        learner.gain_of,
        [f"{DAYS}, {test}" for test in [(0, None), (1, 3), (1, 9)]],
        lambda random: [rows(random), any_test(random)],
        {UNWEIGHTED: edited(learner.gain_of, "len(part) *", "len(rows) / len(parts) *")},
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
        {ZERO_GAIN: edited(learner.best_test, "max(tests,", ONLY_IF_IT_GAINS)},
    ),
    Exercise(
        grow,
        ["[('sun', 'no')]", DAYS, XOR, ALIKE],
        lambda random: [rows(random)],
        {ZERO_GAIN: edited(grow, "max(tests,", ONLY_IF_IT_GAINS)},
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
        {CUT_ON_A_TIE: edited(learner.prune, "> accuracy(pruned", ">= accuracy(pruned")},
    ),
    Exercise(searches.best_corner, [SQUARES], labelled_points),
    Exercise(searches.best_intercept_line, [SQUARES], labelled_points),
    Exercise(
        searches.find_pivot,
        [SQUARES],
        labelled_points,
        {BETWEEN_MEANS: edited(searches.find_pivot, "inner[0], inner[1]", "means[0], means[1]")},
    ),
    Exercise(searches.best_pivot_line, [SQUARES], labelled_points),
    Exercise(searches.fit_conic, [SQUARES], lambda random: labelled_points(random, size=8)),
    Exercise(searches.best_conic, [SQUARES], lambda random: labelled_points(random, 3, 12)),
]
