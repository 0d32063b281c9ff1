"""A learner's own candidates and criterion, and the mistakes that are easy to make with them."""

from math import log2
from random import Random

import pytest
from strategies import THESIS_FIVE

import mdtree
from mdtree import Algorithm, MdtreeError, Threshold
from mdtree.fitting.options import configure


@pytest.mark.parametrize("name", THESIS_FIVE)
@pytest.mark.parametrize("table", ["table-3.1", "iris"])
def test_overriding_candidates(name, table):
    class Mine(type(configure(name))):
        def candidates(self, sample):
            yield self.judge.try_split(Threshold(1, 2.95), sample)

    assert mdtree.fit(mdtree.read(table), Mine(), max_depth=1).root.split == Threshold(1, 2.95)


@pytest.mark.parametrize("name", [*THESIS_FIVE, "omni"])
@pytest.mark.parametrize("table", ["table-4.3", "iris"])
def test_a_function_as_the_criterion(name, table):
    def gini(counts):
        return 1 - sum((count / sum(counts)) ** 2 for count in counts)

    data, options = mdtree.read(table), {"max_depth": 2, "prune": "none"}
    tree = mdtree.fit(data, name, criterion=gini, **options)
    assert tree == mdtree.fit(data, name, criterion="gini", **options)
    assert "f is the criterion" in str(mdtree.explain(data, name, criterion=gini, **options))


def test_the_function_really_is_used():
    def likes_seven_rows(counts):
        return min(counts) / sum(counts) if sum(counts) != 7 else 0

    tree = mdtree.fit(mdtree.read("golf"), criterion=likes_seven_rows)
    assert tree.root.split.attribute == 2  # only Humidity makes two branches of 7 rows


def trying(split, swapped=False):
    class Mine(Algorithm):
        def candidates(self, sample):
            yield self.judge.try_split(*(sample, split) if swapped else (split, sample))

    return Mine()


def own_split(branch=lambda row: int(row[0] > 2), conditions=("low", "high")):
    methods = {"branch": lambda _, row: branch(row), "conditions": lambda _, names: conditions}
    return type("Own", (mdtree.Split,), {"attributes": (0,), **methods})()


class Bare(Algorithm):
    def candidates(self, sample):
        yield Threshold(0, 2)


class BarePairs(mdtree.JE):
    candidates = Bare.candidates


@pytest.mark.parametrize(
    ("algorithm", "options", "advice"),
    [
        (Bare, {}, r"write Bare\(\)"),
        (mdtree.LAC2, {}, r"write LAC2\(\)"),
        ("id3", {"prune": mdtree.ReducedError}, r"write ReducedError\(\)"),
        (Bare(), {}, r"yield self.judge.try_split\(split, sample\)"),
        (BarePairs(), {}, r"yield self.judge.try_split\(split, sample\)"),
        (Algorithm(), {}, "must define candidates"),
        ("id3", {"criterion": lambda counts: None}, "must return the impurity"),
        ("id3", {"criterion": lambda counts: max(counts) / sum(counts)}, "lower for one class"),
        (
            "id3",
            {"criterion": lambda counts: -sum(map(log2, counts))},
            "skip the counts that are 0",
        ),
        (trying(Threshold(0, 2), swapped=True), {}, "a test and then the rows"),
        (trying(Threshold("X", 2)), {}, "position, from 0 to 1, not 'X'"),
        (trying(own_split(branch=lambda row: None)), {}, "returned None"),
        (trying(own_split(branch=lambda row: int(row[0]))), {}, "define branch_count"),
        (trying(own_split(conditions="ab")), {}, "a list of 2 texts"),
    ],
)
def test_a_mistake_gets_advice(algorithm, options, advice):
    with pytest.raises(MdtreeError, match=advice):
        mdtree.fit(mdtree.read("table-3.1"), algorithm, **options)


@pytest.mark.parametrize("kind", [Threshold, type("OwnThreshold", (Threshold,), {})])
def test_a_threshold_on_a_category_gets_advice(kind):
    with pytest.raises(MdtreeError, match="'Outlook' is categorical"):
        mdtree.fit(mdtree.read("golf"), trying(kind(0, 2)))


def test_explain_searches_each_node_once():
    """So even an algorithm that draws its tests at random is explained truly."""
    random, searched = Random(0), []

    class Dice(Algorithm):
        def candidates(self, sample):
            searched.append(tuple(sample.numbers))
            for attribute in sample.varying:
                value = random.choice(sample.values(attribute)[:-1])
                yield self.judge.try_split(Threshold(attribute, value), sample)

    working = str(mdtree.explain(mdtree.read("iris"), Dice(), nodes="all"))
    assert len(searched) == len(set(searched)) == working.count("\nNode ") > 12


class LookAhead(mdtree.ID3):
    def candidates(self, sample):
        for test in super().candidates(sample):
            yield test.with_score(test.score + 1)


@pytest.mark.parametrize("criterion", ["entropy", "gain-ratio"])
def test_a_score_of_ones_own_is_not_called_a_gain(criterion):
    text = " ".join(str(mdtree.explain(mdtree.read("xor"), LookAhead(criterion=criterion))).split())
    assert "X ≤ 0.5 wins, with a score of 1.0000" in text
    assert "with a gain" not in text
