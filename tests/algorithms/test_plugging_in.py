"""A learner's own candidates and criterion, and the mistakes that are easy to make with them."""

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
    by_size = mdtree.fit(mdtree.read("golf"), criterion=lambda counts: abs(sum(counts) - 7))
    assert by_size.root.split.attribute == 2  # only Humidity makes two branches of 7 rows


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
    ],
)
def test_a_mistake_gets_advice(algorithm, options, advice):
    with pytest.raises(MdtreeError, match=advice):
        mdtree.fit(mdtree.read("table-3.1"), algorithm, **options)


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
