"""The working for a student's own algorithm says nothing untrue of it."""

from dataclasses import dataclass

from working_text import missing, words

import mdtree
from mdtree import Dataset, explain, read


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


def test_a_students_own_stop_is_not_put_down_to_pieces_of_rows():
    class Impatient(mdtree.ID3):
        def stops_early(self, sample, depth):
            return len(sample) < 6

    assert "leaf, class N (the algorithm stops early)" in words("golf", Impatient())


def test_id3s_thresholds_are_not_shown_for_a_subclass_that_chooses_otherwise():
    class Lowest(mdtree.ID3):
        def candidates(self, sample):
            yield self.judge.try_split(self.tests_of(0, sample)[0], sample)

    text = words(Dataset([[1], [2], [3], [4]], list("AABB")), Lowest(max_depth=1))
    assert "≤ 1.5 wins" in text and "midway" not in text


def test_je_with_other_thresholds_gets_no_grid(monkeypatch):
    monkeypatch.setattr("mdtree.algorithms.je.corners", lambda xs, ys: [(1.75, 2.6)])
    text = words("table-3.1", "je")
    assert "X < 1.75 and Y < 2.6 wins" in text and "grid" not in text


def test_lac2_with_other_angles_gets_no_bisectors(monkeypatch):
    monkeypatch.setattr("mdtree.algorithms.lac2.six_angles", lambda first, second: [10, 160])
    text = words("table-3.1", "lac2")
    assert "At 160.00°" in text and "bisector" not in text
