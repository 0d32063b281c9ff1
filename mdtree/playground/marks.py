"""Tests and constructions as things to draw on the plot."""

from collections.abc import Iterator, Mapping
from typing import Any

from mdtree.algorithms.lac2 import PivotLine
from mdtree.algorithms.nlac import Fit
from mdtree.playground.outlines import View
from mdtree.playground.tables import Json
from mdtree.tree.splits import Quadrant, Split, Threshold

LEVELS = [0.0, 0.25, 0.75, 1.0]  # of NLAC's polynomial, on both sides of its cut at 0.5


def split_marks(split: Split, view: View | None) -> Json:
    """Return a test's thresholds on x and y, or else its outline. Off the plane it has neither."""
    if not view or not {view.x, view.y}.issuperset(split.attributes):
        return {}
    if isinstance(split, Threshold):
        return {"x" if split.attribute == view.x else "y": split.value}
    if isinstance(split, Quadrant):
        return dict(zip("xy" if split.x == view.x else "yx", split.corner))
    return {"outline": view.outline(split.comparisons()[0][0])}


def construction_marks(construction: Any, plane: tuple[int, ...], view: View) -> list[Json]:
    """Return how LAC1, LAC2 or NLAC arrived at a test, if the test is in the plane on view."""
    if isinstance(construction, Fit) and {*plane} == {view.x, view.y}:
        formula = construction.split().comparisons()[0][0].formula
        return [{"kind": "level", "outline": view.at_most(formula, v, ())} for v in LEVELS]
    if isinstance(construction, PivotLine):
        construction = construction.through
    parts = construction._asdict() if hasattr(construction, "_asdict") else construction
    if not isinstance(parts, Mapping) or {*plane} != {view.x, view.y}:
        return []
    order = 1 if plane[0] == view.x else -1
    return [
        {"kind": kind, "points": [point[::order] for point in points]}
        for kind, points in named_points(parts)
    ]


def named_points(parts: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield the points of a construction. It may be unfinished, if the code is still running."""
    for rectangle in parts.get("rectangles", ()):
        yield "rectangle", rectangle
    if intercepts := parts.get("point"):
        yield "intercepts", [(intercepts[0], 0), (0, intercepts[1])]
    for name in ("means", "inner_points"):
        if name in parts:
            yield name.replace("_", " "), parts[name]
    if pivot := parts.get("pivot", parts.get("centre")):
        yield "pivot", [pivot]
