"""What Step and Try it first say, and what the noisy shape shows."""

from math import cos, sin

import pytest
from test_answers import example, show

import mdtree
from mdtree.playground.tables import dataset_of


def trial(name, kind, names, values, **settings):
    lesson = {"trial": {"kind": kind, "names": names, "values": values}}
    return show(example(name), lesson, mode="try", **settings)["step"]


@pytest.mark.parametrize(
    "value, options, words",
    [
        (2.6, {}, "You have matched ID3"),
        (2.6, {"min_rows": 6}, "not allowed, as two branches must each have 6 rows"),
        (99, {}, "not allowed, as it does not divide"),
        (2.6, {"significance": 1e-9}, "ID3 makes this node a leaf"),
    ],
)
def test_a_test_that_is_not_allowed_does_not_win(value, options, words):
    assert words in trial("table-3.1", "threshold", ["Y"], [value], options=options)["verdict"]


def test_a_higher_score_alone_does_not_beat_c45():
    step = trial("table-3.1", "line", ["X", "Y"], [0, 2.75, 2, 1.776], algorithm="c45")
    assert step["mine"]["score"] > step["theirs"]["score"] and "beat" not in step["verdict"]


def test_five_points_on_a_ring_separate_the_rings():
    ring = [5 + 3.1 * part(angle) for angle in range(5) for part in (cos, sin)]
    step = trial("rings", "curve", ["X", "Y"], ring, algorithm="nlac")
    assert step["mine"]["score"] == pytest.approx(1) and "You beat NLAC" in step["verdict"]


def test_rows_that_a_test_cannot_read_are_counted():
    name = example("penguins")["plane"][0]
    assert trial("penguins", "threshold", [name], [45], box=None)["mine"]["unknown"] == "2"


def test_step_says_when_omni_keeps_the_plain_tree():
    step = show(example("table-2.1"), mode="step", algorithm="omni", box=None)["step"]
    assert "plain CART tree" in step["aside"] and step["chargedFor"] is None


def test_the_noisy_shape_shows_overfitting():
    table = example("noisy")
    rows = [[row for row in table["rows"] if row["held"] == held] for held in (False, True)]
    training, held_out = (dataset_of(table, part) for part in rows)
    scores = [mdtree.fit(training, max_depth=depth).accuracy(held_out) for depth in range(1, 8)]
    assert max(scores) > max(scores[0], scores[-1]) + 0.1
    for prune in ("reduced-error", "cost-complexity", "error-based"):
        assert mdtree.fit(training, prune=prune).accuracy(held_out) > scores[-1] + 0.05
