"""A user's kind of test is printed, drawn, explained, exported and saved like one of ours."""

from dataclasses import dataclass
from itertools import combinations

import pytest

import mdtree
from mdtree import Comparison, MdtreeError
from mdtree.show import plots

DATA = mdtree.Dataset([[x / 3, x % 2] for x in range(9)], list("aaabbbccc"), ["x", "y"])


@dataclass(frozen=True)
class Band(mdtree.Split):
    attribute: int
    ends: tuple
    branch_count = 3

    @property
    def attributes(self):
        return (self.attribute,)

    def branch(self, row):
        value = row[self.attribute]
        return None if value is None else sum(value > end for end in self.ends)

    def comparisons(self):
        below = [Comparison.of(self.attribute, "<=", end) for end in self.ends]
        above = [Comparison.of(self.attribute, ">", end) for end in self.ends]
        return [below[:1], [above[0], below[1]], above[1:]]

    def roundings(self):
        for digits in range(17):
            yield Band(self.attribute, tuple(round(end, digits) for end in self.ends))


class Bands(mdtree.Algorithm):
    def candidates(self, sample):
        for ends in combinations([x + 1 / 6 for x in sample.values(0)], 2):
            yield self.judge.try_split(Band(0, ends), sample)


TREE = mdtree.fit(DATA, Bands())


def test_three_branches_are_printed_with_the_splits_own_rounding():
    assert str(TREE).splitlines()[1] == "x > 0.833 and x <= 1.833: b (3 rows)"
    assert "if 0.833 < x <= 1.833 then class = b" in TREE.rules()


def test_three_branches_are_drawn_explained_and_exported(tmp_path):
    assert "&gt; 0.833<br/>and ≤ 1.833" in TREE.to_dot()
    TREE.draw(tmp_path / "tree.svg", plots=True)
    plots.save_figure(plots.nodes_figure(TREE, DATA), tmp_path / "nodes.svg")
    mdtree.explain(DATA, Bands()).save(tmp_path / "working.html")
    assert "x &gt; 0.833 and x ≤ 1.833" in (tmp_path / "working.html").read_text("utf-8")
    assert "answers b" in str(mdtree.explain(DATA, Bands(), predict=[1.5, 0]))
    program = {}
    exec(TREE.to_python(), program)
    rows = [{"x": x, "y": 0} for x in (0, 1, 2, None)]
    assert list(map(program["predict"], rows)) == TREE.predict(rows) == list("abca")


def test_it_is_loaded_only_when_its_class_is_passed(tmp_path):
    TREE.save(path := tmp_path / "tree.json")
    assert __name__ not in path.read_text()
    assert mdtree.load(path, splits=[Band]) == TREE
    with pytest.raises(MdtreeError, match=r"your own kind 'Band'.*splits=\[Band\]"):
        mdtree.load(path)
    with pytest.raises(MdtreeError, match="subclasses of Split"):
        mdtree.load(path, splits=["Band"])
    path.write_text(path.read_text().replace('"ends"', '"limits"'))
    with pytest.raises(MdtreeError, match="does not fit the class Band"):
        mdtree.load(path, splits=[Band])


def test_the_commands_take_the_file_that_defines_it(cli, tmp_path):
    TREE.save(path := tmp_path / "tree.json")
    (rows := tmp_path / "rows.csv").write_text("x,y\n0,0\n1,0\n2,0\n")
    assert "--splits FILE.py" in cli("predict", path, rows)[2]
    assert cli("predict", path, rows, "--splits", __file__)[:2] == (0, "a\nb\nc\n")
    assert cli("draw", path, "--splits", __file__, "-o", tmp_path / "tree.svg")[0] == 0
    assert "saved tree" in cli("draw", "golf", "--splits", __file__, "-o", tmp_path / "t.svg")[2]
    assert "needs a Python file" in cli("predict", path, rows, "--splits", rows)[2]


def tree_with(split):
    leaves = (mdtree.Leaf((1, 0, 0), 0),) * split.branch_count
    return mdtree.Tree(DATA.schema, mdtree.Decision((3, 0, 0), split, leaves))


def test_a_kind_with_the_name_of_one_of_ours_stays_apart(tmp_path):
    kind = type("Threshold", (mdtree.Threshold,), {"branch": lambda self, row: 1})
    tree_with(kind(0, 5)).save(tmp_path / "tree.json")
    assert type(mdtree.load(tmp_path / "tree.json", splits=[kind]).root.split) is kind


@pytest.mark.parametrize("ends", [{1, 2}, [1, 2]])
def test_a_test_that_would_not_load_unchanged_is_not_saved(ends, tmp_path):
    with pytest.raises(MdtreeError, match="Band test cannot be saved"):
        tree_with(Band(0, ends)).save(tmp_path / "tree.json")
    assert list(tmp_path.iterdir()) == []
