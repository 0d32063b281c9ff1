"""What each lesson says that the learner will see, before and after they change a line."""

import os
import shutil
import subprocess
import sys

import pytest
from course_tools import LESSONS, ROOT, blocks, grown, parts, says

import mdtree
from mdtree.data.sample import Sample
from mdtree.maths.gauss_newton import gauss_newton
from mdtree.maths.impurity import entropy
from mdtree.maths.information import expected_information, gain, gain_with_unknowns
from mdtree.playground.template import Mine

GOLF, TABLE_3_1 = mdtree.read("golf"), mdtree.read("table-3.1")
RENT = mdtree.read("rent", regression=True)

# For each lesson, the words that describe its edit. The parts in braces are Python.
EFFECTS = {
    1: "gets only {right(grown('golf'), parts('golf')[0])} of the 14 days",
    2: "falls from 0.247 to {gain([[2, 3], [4, 0], [3, 2]]):.3f}",
    3: "it needs {grown('golf').decision_count} decision nodes in place of 3",
    4: "The root becomes Y ≤ {grown('table-3.1').root.split.value},",
    5: "Only {grown('noisy', prune='reduced-error').decision_count} tests are left",
    6: "The tree grows {(t := grown('XOR quadrants', 'c45')).decision_count} decision nodes, and "
    "its held-out accuracy rises from 50% to {t.accuracy(parts('XOR quadrants')[1]):.0%}",
    7: "{(t := grown('far from the origin', 'lac1')).fallback_count or 'No'} node falls back now, "
    "but the tree needs {t.decision_count} lines",
    8: "{['No', 'One'][grown('vertical gap', 'lac2').decision_count == 1]} line is now enough",
    9: "from 97% to {grown('rings', 'nlac', max_depth=1).accuracy(parts('rings')[0]):.0%}",
    10: "reports {sum(t.errors for t in compare(iris, ['id3', 'lac2'], folds=10).trials)} errors | "
    "all {grown('noisy', prune='reduced-error').decision_count} tests stay",
    11: "now get {mdtree.fit(rent, 'cart', max_depth=1).predict([[80]])[0]:g} in place of 1100",
    12: "falls to {mdtree.adaboost(d := parts('diagonal')[0], trees=25).accuracy(d):.0%}",
    13: "and now it needs {grown('diagonal', Mine()).decision_count}.",
}
NAMES = """
from course_tools import *
from mdtree.experiments import compare
from mdtree.maths.information import gain
from mdtree.playground.template import Mine
iris, rent = mdtree.read("iris"), mdtree.read("rent", regression=True)
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A copy of the package, for the lessons to edit."""
    folder = tmp_path_factory.mktemp("edited")
    shutil.copytree(ROOT / "mdtree", folder / "mdtree")
    return folder


@pytest.mark.parametrize("lesson", LESSONS)
def test_changing_a_line_has_the_promised_effect(lesson, copy):
    program = f"{NAMES}print(f{EFFECTS[lesson]!r}.encode().hex())"
    for path, lines in blocks(lesson, "diff"):
        file = copy / path.replace("mine.py", "mdtree/playground/template.py")
        old, new = ("".join(f"\n{line[1:]}" for line in lines if line[0] != c) for c in "+-")
        source = file.read_text(encoding="utf-8")
        assert source.count(f"{old}\n") == 1
        file.write_text(source.replace(f"{old}\n", f"{new}\n"), encoding="utf-8")
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MDTREE_")}
    environment["PYTHONPATH"] = os.pathsep.join([str(copy), str(ROOT / "tests")])
    try:
        run = subprocess.run([sys.executable, "-c", program], cwd=copy, env=environment, stdout=-1)
    finally:
        shutil.copy(ROOT / file.relative_to(copy), file)
    edited, names = bytes.fromhex(run.stdout.decode()).decode(), {}
    exec(NAMES, names)
    assert edited and edited != eval(f"f{EFFECTS[lesson]!r}", names)
    for phrase in edited.split(" | "):
        says(lesson, phrase)


def test_golf():
    labels = [*GOLF.labels[:5], "P", *GOLF.labels[6:]]
    changed = mdtree.fit(mdtree.Dataset(GOLF.rows, labels, GOLF.names))
    says(1, f"the root now tests {GOLF.names[changed.root.split.attribute]}")
    _, temperature, humidity, _ = mdtree.ID3().candidates(Sample.of(GOLF))
    says(
        2, f"Humidity gains {humidity.score:.3f}. Temperature is last, with {temperature.score:.3f}"
    )
    says(2, f"= {entropy([9, 5]):.3f} bits")
    says(2, f"= {expected_information([[2, 3], [4, 0], [3, 2]]):.3f}")
    known = [[2, 3], [3, 0], [3, 2]]
    says(6, f"13/14 × {gain(known):.3f} = {gain_with_unknowns(known, 1):.3f}")
    rows = [(None, *row[1:]) if day == 12 else row for day, row in enumerate(GOLF.rows, start=1)]
    in_pieces = mdtree.fit(mdtree.Dataset(rows, GOLF.labels, GOLF.names))
    says(6, f"Overcast leaf holds {sum(in_pieces.root.children[1].counts):.2f} rows")
    assert str(in_pieces).count("wrong") == 2
    assert mdtree.fit(GOLF, "cart").root.split.right == ("Overcast",)


def test_staircases_and_lines():
    says(4, f"horizontal, at Y = {mdtree.fit(TABLE_3_1).root.split.value}")
    says(4, f"staircase, with {grown('diagonal').decision_count} tests")
    says(4, f"ID3 uses {grown('XOR quadrants').decision_count}.")
    assert sum(grown("XOR quadrants").root.children[0].counts) == 2
    assert grown("XOR quadrants", "c45").decision_count == 0
    assert grown("XOR quadrants", "je").decision_count == 1
    assert grown("diagonal", "lac1").decision_count == 1
    far = grown("far from the origin", "lac1")
    assert far.fallback_count == far.decision_count
    says(7, f"All {far.fallback_count} nodes fall back")
    says(7, f"Y + {mdtree.fit(TABLE_3_1, 'lac1').root.split.a:.3f} X ≤ 4")


def test_noise():
    held_out = parts("noisy")[1]
    whole, shallow = grown("noisy"), grown("noisy", max_depth=2)
    says(5, f"The whole tree has {whole.decision_count} tests")
    says(5, f"only {whole.accuracy(held_out):.0%} of the held-out rows")
    says(5, f"With {shallow.decision_count} tests, it gets {shallow.accuracy(held_out):.0%}")
    pruned = grown("noisy", prune="cost-complexity")
    says(5, f"cuts {whole.decision_count} tests down to {pruned.decision_count}")
    says(5, f"and {grown('noisy', prune='reduced-error').decision_count} tests are left")


def test_pivots_and_curves():
    line = mdtree.fit(TABLE_3_1, "lac2").root.split
    says(8, f"Y + {line.a:.3f} X ≤ {line.c:.2f}")
    says(8, f"LAC2 needs {grown('vertical gap', 'lac2').decision_count} lines")
    gap = parts("vertical gap")[0]
    exchanged = mdtree.Dataset([row[::-1] for row in gap.rows], gap.labels)
    assert mdtree.fit(exchanged, "lac2").decision_count == 1
    says(9, f"LAC2 uses {grown('rings', 'lac2').decision_count},")
    says(9, f"needs just {grown('rings', 'nlac').decision_count} curves")
    assert gauss_newton([[1, 1], [0.5, 1]], [1, 0], 0)[0] == pytest.approx([2, -1])
    id3, lac2 = (grown("diagonal", name).accuracy(parts("diagonal")[1]) for name in ("id3", "lac2"))
    says(10, f"ID3 scores {id3:.0%} and LAC2 scores {lac2:.0%}")


def test_regression_ensembles_and_the_template():
    stump = mdtree.fit(RENT, "cart", max_depth=1)
    says(11, f"add up to {stump.root.squared_error / 1000:.0f} 000")
    says(11, f"leaves {sum(child.squared_error for child in stump.root.children) / 1000:.0f} 000")
    says(11, f"= {stump.rmse(RENT):.0f}, in the same units")
    says(11, f"{mdtree.fit(RENT, 'cart').predict([[200]])[0]:g}, the same as for 80")
    small, large = mdtree.gradient_boost(RENT, 1, rate=0.5, max_depth=1).predict([[20], [80]])
    says(12, f"predict {small:g} and {large:g}")
    diagonal = parts("diagonal")[0]
    assert mdtree.adaboost(diagonal, trees=25).accuracy(diagonal) == 1
    says(13, f"it needs {grown('XOR quadrants', Mine()).decision_count} tests, and ID3 needs 20")
    says(13, f"It needed {grown('diagonal', Mine()).decision_count} tests before")
