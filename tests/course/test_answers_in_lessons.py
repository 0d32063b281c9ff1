"""Each question's answer, and each usual mistake, worked out again. The right answer is first."""

from math import log, log10
from statistics import mean, median, pvariance

import pytest
from course_tools import LESSONS, questions

import mdtree
from mdtree.algorithms.id3 import ID3
from mdtree.data.folds import folds
from mdtree.data.sample import Sample
from mdtree.extensions.cart import every_subset
from mdtree.extensions.forest import out_of_bag
from mdtree.maths.gauss_newton import cost, gauss_newton, jacobian
from mdtree.maths.geometry import intercepts, line_between
from mdtree.maths.impurity import entropy, gini, information, total_information
from mdtree.maths.information import expected_information, fractional_weights, gain, gain_ratio
from mdtree.maths.matrix import times, transpose
from mdtree.maths.pivot import pivot, polar_angle, six_angles
from mdtree.playground.template import Mine

GOLF = mdtree.read("golf")
TREE = mdtree.fit(GOLF)
WINDY = [[6, 2], [3, 3]]


def unweighted(branches):
    return mean(map(entropy, branches))


def one_column(values, labels, **options):
    return mdtree.Dataset([[value] for value in values], list(labels), **options)


def lesson_1():
    rain, sunny = ["Rain", "Hot", "Normal", "True"], ["Sunny", "Hot", "Normal", "True"]
    yield TREE.predict([rain, sunny])
    yield sum(TREE.root.children[2].counts), len(GOLF), [row[3] for row in GOLF.rows].count("True")
    yield TREE.depth, TREE.decision_count


def lesson_2():
    yield information(1 / 8), -information(1 / 8), log(8)
    bits = entropy([6, 2])
    yield bits, total_information([6 / 8, 2 / 8]), bits * log(2), bits * log10(2)
    yield gain(WINDY), expected_information(WINDY), entropy([9, 5]) - unweighted(WINDY)
    yield gini([2, 3]), 1 - gini([2, 3]), entropy([2, 3])


def lesson_3():
    rain = [[3, 0], [0, 2]]
    yield gain(rain), entropy([9, 5]), gain(WINDY), expected_information(rain)
    nodes = TREE.decision_count + TREE.leaf_count
    yield nodes, TREE.decision_count, nodes - 1
    [label] = mdtree.fit(one_column("aaa", "NPP")).predict([["a"]])
    yield f"It makes a leaf {label}", "It makes a leaf N", "It never stops"
    rows = [list(row) for row in zip("yyynnnn", "ynnyynn", "nnyynyn")]
    patients = mdtree.fit(mdtree.Dataset(rows, list("iiiiwww")))
    assert round(gain([child.counts for child in patients.root.children]), 3) == 0.522
    yield patients.decision_count, patients.decision_count - 1, patients.leaf_count


def lesson_4():
    sample = Sample.of(one_column([1, 2, 2, 2, 4, 7], "ababab"))
    yield len(ID3().tests_of(0, sample)), len(sample) - 1, len(sample.values(0))
    humidity = [70, 70, 85, 90, 95]
    yield mdtree.fit(one_column(humidity, "PPNNN")).root.split.value, min(humidity), mean(humidity)
    sides, _ = Sample.of(mdtree.read("table-3.1")).count_branches(mdtree.Threshold(0, 1.75))
    yield gain(sides), expected_information(sides), 1 - unweighted(sides)


def lesson_5():
    accuracy = TREE.accuracy(mdtree.read("golf-test"))
    yield accuracy, 1 - accuracy, TREE.accuracy(GOLF)
    training, test = folds("ab" * 50, 5, seed=0)[0]
    yield len(training), len(test), len(training + test)
    yield 10 / 100 + 0.02 * 6, 10 + 0.02 * 6, 0.02 * 6


def lesson_6():
    yield gain_ratio(0.6, [1] * 4), 0.6 / 4, 0.6 * entropy([1] * 4)
    yield [fractional_weights(1, sizes)[0] for sizes in ([6, 2], [1, 1], [6, 2, 1])]
    subsets = list(every_subset(list("abcd")))
    yield len(subsets), 2 * len(subsets), sum(len(each) != 2 for each in subsets)


def lesson_7():
    quadrants = [[4, 0], [1, 1], [0, 2], [1, 1]]
    yield expected_information(quadrants), unweighted(quadrants), gain(quadrants)
    yield line_between(4, 2)[0], line_between(2, 4)[0], -line_between(4, 2)[0]
    slopes = [-line_between(*pair)[0] for pair in intercepts(((1, 2), (3, 4)), ((2, 5), (6, 7)))]
    yield "Only down" if max(slopes) < 0 else "", "Up or down", "Only up"


def lesson_8():
    yield pivot((2, 1), (6, 5)), pivot((-2, -1), (6, 5)), (2 + 6, 1 + 5)
    yield polar_angle((-1, -1)), polar_angle((1, 1)), polar_angle((-1, -1)) - 360
    edges = six_angles([10, 40, -40, -10], [180])[2:4]
    yield six_angles([10, 40, 320, 350], [180])[2:4], sorted(angle % 360 for angle in edges)


def lesson_9():
    half = cost([[0.8], [0.4], [1]], [1], [1, 0, 1])
    yield half, 2 * half, (0.2 + 0.4) / 2
    first, second = times(transpose(jacobian([[1, 1], [0.5, 1]])), [0.2, 0.6])
    yield first, -first, second
    fits = [[1] + [0] * 9, [1, 0], [0]]
    yield [gauss_newton([[1]] * len(targets), targets, 1e-9)[-1][0] for targets in fits]


def lesson_10():
    mail = one_column("y" * 40 + "n" * 60, "s" * 30 + "g" * 10 + "s" * 20 + "g" * 40)
    result = mdtree.fit(mail).evaluate(mail)
    precision, recall = result.precision["s"], result.recall["s"]
    yield precision, recall, 1 - precision
    yield recall, precision, 30 / (50 + 10)
    yield "We cannot tell which is better", "B is better", "They are equally good"


def lesson_11():
    targets = [2, 3, 10]
    root = mdtree.fit(one_column([1, 2, 3], targets, regression=True), "cart", max_depth=1).root
    yield root.mean, median(targets), mean([2, 10])
    yield root.squared_error, sum(abs(y - root.mean) for y in targets), pvariance(targets)
    left = sum(child.squared_error for child in root.children)
    yield root.squared_error - left, left, root.squared_error - 2 / 3 * left


def lesson_12():
    draws = [[i, j, k] for i in range(3) for j in range(3) for k in range(3)]
    yield len(out_of_bag(draws, 3)[0]) / len(draws), 2 / 3, round((1 - 1e-6) ** 1e6, 2)
    first = mdtree.adaboost(one_column([1, 2, 3, 4], "aaba"), trees=1).rounds[0]
    yield max(first.new_weights), 1 - first.error, first.say
    boosted = mdtree.gradient_boost(mdtree.read("rent", regression=True), 2, rate=0.5, max_depth=1)
    [before], [after] = boosted.first(1).predict([[20]]), boosted.predict([[20]])
    yield after, before + 2 * (after - before), after - before


def lesson_13():
    sample = Sample.of(mdtree.Dataset([[i, -i, i * i] for i in range(50)], ["a", "b"] * 25))
    yield len(list(Mine().candidates(sample))), 3 * len(ID3().tests_of(0, sample)), 1
    branch = mdtree.Line(0, 1, a=1, b=-1, c=0).branch((5, 2))
    yield ["The first", "The second"][branch], "The first"
    yield "A lower accuracy", "The same accuracy", "A higher accuracy"


def as_written(value):
    if isinstance(value, str):
        return value
    numbers = value if isinstance(value, (tuple, list)) else [value]
    return ", ".join(f"{round(number, 3) + 0:g}" for number in numbers)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_answer_and_mistake(lesson):
    written = [[value.replace("0.940", "0.94") for value in each] for each in questions(lesson)]
    worked = [[as_written(value) for value in each] for each in globals()[f"lesson_{lesson}"]()]
    assert written == worked


@pytest.mark.parametrize("lesson", LESSONS)
def test_rounding_cannot_turn_one_answer_into_another(lesson):
    for answers in questions(lesson):
        numbers = sorted(float(a) for a in answers if a.lstrip("-").replace(".", "").isdigit())
        assert all(high - low > 0.012 for low, high in zip(numbers, numbers[1:]))
