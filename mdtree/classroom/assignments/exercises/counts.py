"""Tasks on class counts: impurity, gain and picking the best. (Chapter 2)

In the mistakes, `c` is a node's class counts, `b` is a test's branches, and `i` is an impurity.
"""

from collections.abc import Callable
from math import fsum, log2
from random import Random
from statistics import fmean

from mdtree.classroom.assignments.exercises.exercise import Code, Exercise, vector
from mdtree.maths import impurity, information, ranking
from mdtree.maths.impurity import Counts, Impurity, entropy, gini, proportions
from mdtree.maths.information import Branches, expected_information, pooled

OUTLOOK = "[[2, 3], [4, 0], [3, 2]]"
OTHER_IMPURITY = Code("lambda counts: min(counts) / max(1, sum(counts))")
NODES = ["[9, 5]", "[4, 0]", "[1, 1]", "[1, 3]", "[0, 2, 2]", "[1, 2, 3]", "[2.5, 0.5]", "[7]"]
TESTS = [
    OUTLOOK,
    "[[1, 1], [1, 0]]",
    "[[1, 1], [2, 2]]",
    "[[1, 3], [0, 0], [2, 0]]",
    "[[6, 0], [0, 2], [0, 1], [0, 3]]",
    f"[[1, 3], [2, 0]], {OTHER_IMPURITY}",
]
SIZES = ["[5, 4, 5]", "[1, 1]", "[1, 3]", "[3, 0, 1]", "[7]"]
UNWEIGHTED = "an unweighted mean; each branch must count in proportion to its rows"
ALWAYS_ENTROPY = "always using entropy, whichever `impurity` is passed"
RAW_COUNTS = "using the counts as they are; the formula needs proportions"
ANY_COUNTS = "There may be any number of classes. A count may be 0, or a fraction."
EMPTY_BRANCH = "A branch with no rows adds nothing."


def counts(random: Random, classes: int = 0) -> list[float]:
    """Return random class counts, of which one is sometimes 0."""
    drawn: list[float] = [random.randint(1, 30) for _ in range(classes or random.randint(2, 4))]
    if random.random() < 0.2:
        drawn[random.randrange(len(drawn))] = 0
    return drawn


def branches(random: Random) -> list[list[float]]:
    """Return the class counts in each branch of a random test."""
    classes = random.randint(2, 3)
    return [counts(random, classes) for _ in range(random.randint(2, 4))]


def node(random: Random) -> list[object]:
    """Return the arguments of an impurity: the class counts at one node."""
    return [counts(random)]


def split(random: Random) -> list[object]:
    """Return the arguments of `gain`: some branches, and sometimes another impurity."""
    return [branches(random), OTHER_IMPURITY] if random.random() < 0.2 else [branches(random)]


def probability(random: Random) -> float:
    return random.randint(1, 999) / 1000


def shares(counts: Counts) -> list[float]:
    """Return each count's share of the total. Unlike `proportions`, keep those that are 0."""
    return [count / sum(counts) for count in counts]


ENTROPY_MISTAKES: dict[str, Callable[[Counts], float]] = {
    "taking 0 log 0; a count of 0 must add nothing": lambda c: -sum(p * log2(p) for p in shares(c)),
    RAW_COUNTS: lambda c: -sum(n * log2(n) for n in c if n),
    "not weighting each logarithm by its share": lambda c: -sum(map(log2, proportions(c))),
}


def unweighted(branches: Branches, impurity: Impurity = entropy) -> float:
    """Return the branches' mean impurity, wrongly giving each branch the same weight."""
    return fmean(map(impurity, branches))


EXERCISES = [
    Exercise(impurity.information, ["9 / 14", "5 / 14", "0.5", "1"], lambda r: [probability(r)]),
    Exercise(
        impurity.total_information,
        ["[9 / 14, 5 / 14]", "[0.5, 0.5]", "[1]"],
        lambda random: [[probability(random) for _ in range(random.randint(2, 4))]],
    ),
    Exercise(entropy, NODES, node, ENTROPY_MISTAKES, ANY_COUNTS),
    Exercise(gini, NODES, node, {RAW_COUNTS: lambda c: 1 - sum(n * n for n in c)}, ANY_COUNTS),
    Exercise(impurity.variance, NODES, node, note=ANY_COUNTS, twin="gini"),
    Exercise(
        impurity.misclassification,
        NODES,
        node,
        {"taking the rarest class's share, which suits two classes only": lambda c: min(shares(c))},
        ANY_COUNTS,
    ),
    Exercise(impurity.weak_learning, NODES, node, note=ANY_COUNTS),
    Exercise(
        expected_information,
        TESTS,
        split,
        {
            UNWEIGHTED: unweighted,
            "adding up the branches without weighting them": lambda b, i=entropy: fsum(map(i, b)),
            ALWAYS_ENTROPY: lambda b, i=entropy: expected_information(b),
        },
        EMPTY_BRANCH,
    ),
    Exercise(
        information.gain,
        TESTS,
        split,
        {
            UNWEIGHTED: lambda b, i=entropy: i(pooled(b)) - unweighted(b, i),
            "giving the impurity that is left, not that removed": expected_information,
            ALWAYS_ENTROPY: lambda b, i=entropy: information.gain(b),
            "using entropy before the test, whichever `impurity` is passed": (
                lambda b, i=entropy: entropy(pooled(b)) - expected_information(b, i)
            ),
            "not passing `impurity` on to expected_information": (
                lambda b, i=entropy: i(pooled(b)) - expected_information(b)
            ),
        },
    ),
    Exercise(information.split_information, SIZES, node, ENTROPY_MISTAKES, EMPTY_BRANCH, "entropy"),
    Exercise(
        information.gain_ratio,
        ["0.2467, [5, 4, 5]", "0.5, [1, 3]", "0.0, [7]", "0.0, [4, 0]"],
        lambda random: [probability(random), counts(random, 3)],
        {"dividing by 0 when every row goes one way": lambda g, sizes: g / entropy(sizes)},
    ),
    Exercise(
        information.gain_with_unknowns,
        [
            "[[2, 3], [3, 0], [3, 2]], 1",
            "[[1, 0], [0, 1]], 2",
            f"{OUTLOOK}, 0",
            f"[[1, 3], [2, 0]], 2, {OTHER_IMPURITY}",
        ],
        lambda random: [branches(random), random.randint(1, 20)],
        {"leaving out F": lambda b, unknown, i=entropy: information.gain(b, i)},
        "`unknown` is the number of rows that are in no branch.",
    ),
    Exercise(
        information.fractional_weights,
        ["1, [5, 3, 5]", "0.5, [1, 3]", "1, [2, 0]", "1, [0, 0]"],
        lambda random: [probability(random), counts(random)],
        {
            "forgetting the row's own weight": lambda w, s: information.fractional_weights(1, s),
            "dividing by 0 when no row is known": lambda w, s: [w * p for p in shares(s)],
            "losing a branch that has no rows; `proportions` leaves those out": (
                lambda w, s: [w * p for p in proportions(s)]
            ),
        },
    ),
    Exercise(
        ranking.highest,
        ["[1, 3, 2], float", "[2, -3, 3], abs", "[0.3, 0.1 + 0.2, 0.2], float", "[-2, -1], float"]
        + ['["no", "yes", "wet"], len', "[0.5, 0.500001], float", "[4], float", "[], float"],
        lambda random: [vector(random, random.randint(3, 7), -2, 2), Code("abs")],
        {
            "giving one item, not a list of all that tie": lambda xs, f: max(xs, key=f),
            "keeping only the first of those that tie": lambda xs, f: ranking.highest(xs, f)[:1],
            "comparing with ==, which lets rounding error break a tie": (
                lambda xs, f: [x for x in xs if f(x) == max(map(f, xs))]
            ),
        },
        "Scores within TOLERANCE of the top one tie with it. With no items, the list is empty.",
    ),
    Exercise(
        ranking.majority,
        ["[2, 5, 5]", "[9, 5]", "[1, 2]", "[3, 3]", "[0.5, 0.25, 0.75]"],
        lambda random: [[random.randint(1, 6) for _ in range(random.randint(2, 6))]],
        {
            "giving the count, not its position": max,
            "counting positions from 1, not from 0": lambda c: ranking.majority(c) + 1,
            "letting the last class win a tie": lambda c: max(zip(c, range(len(c))))[1],
        },
    ),
]
