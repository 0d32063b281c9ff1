"""A test and its construction are drawn at their own places, whichever attribute is across."""

import pytest

import mdtree
from mdtree.data.sample import Sample
from mdtree.playground.candidates import marks_of
from mdtree.playground.view import View

SAMPLE = Sample.of(mdtree.read("table-3.1"))
PLACES = {  # (X, Y), from Tables 3.2 and 4.1
    mdtree.LAC1: {"intercepts": [(3.5, 0), (0, 4)], "rectangle": [(1, 2), (3.5, 4)]},
    mdtree.LAC2: {"means": [(1, 1.2833), (2.1667, 3.0833)], "pivot": [(1.4823, 2.0274)]},
}


def view_with(across, up):
    return View(SAMPLE, {"x": across, "y": up, "box": [0, 5, 0, 5]})


@pytest.mark.parametrize("axes", ["XY", "YX"])
@pytest.mark.parametrize("kind", PLACES)
def test_the_marks_of_a_construction(kind, axes):
    winner = kind().chooser(SAMPLE)(SAMPLE).winner
    marks = marks_of(winner.construction, winner.split.plane, view_with(*axes))
    drawn = {mark["kind"]: mark["points"] for mark in marks}
    for name, points in PLACES[kind].items():
        expected = [dict(zip("XY", point))[axis] for point in points for axis in axes]
        assert [v for point in drawn[name] for v in point] == pytest.approx(expected, abs=1e-4)


def test_thresholds_follow_their_attributes():
    threshold, corner = mdtree.Threshold(0, 2), mdtree.Quadrant(0, 1, (2, 3))
    assert list(map(view_with(*"XY").boundary, [threshold, corner])) == [{"x": 2}, {"x": 2, "y": 3}]
    assert list(map(view_with(*"YX").boundary, [threshold, corner])) == [{"y": 2}, {"x": 3, "y": 2}]


def test_a_line_is_mirrored_with_the_axes():
    line, mirrored = mdtree.Line(0, 1, a=2, b=1, c=4), mdtree.Line(0, 1, a=1, b=2, c=4)
    assert view_with(*"YX").boundary(line) == view_with(*"XY").boundary(mirrored)
    assert view_with(*"YX").boundary(line) != view_with(*"XY").boundary(line)
