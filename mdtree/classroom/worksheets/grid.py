"""Squared paper with the rows plotted on it, as SVG, as TikZ and as text. It needs no extra."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Figure
from mdtree.maths.geometry import Point, Rectangle
from mdtree.tree.nodes import Decision, Node
from mdtree.tree.splits import Line, Quadrant, Split, Threshold

SIZE = 10  # squares each way
PAPER: Rectangle = (0, 0), (SIZE, SIZE)
CENTIMETRES = 0.85  # to a square


class Stroke(NamedTuple):
    """Points to join up, in one of the `PENS`."""

    points: Sequence[Point]
    pen: str = "dashed"


PENS = {  # in SVG, and in TikZ
    "faint": ('stroke="#bbb" stroke-width=".02"', "black!25"),
    "plain": ('stroke="#000" stroke-width=".035"', "semithick"),
    "dashed": ('stroke="#444" stroke-width=".03" stroke-dasharray=".14 .1"', "dashed"),
    "bold": ('stroke="#000" stroke-width=".07"', "line width=1.6pt"),
}
FILLS = "white", "black"  # of class 0 and of class 1


def fits_grid(rows: Sample) -> bool:
    """Tell whether some rows are points of two classes that lie where the grid's lines cross."""
    is_plane = len(rows.schema.attributes) == len(rows.schema.classes) == 2 and len(rows) <= 16
    return is_plane and all(value in range(SIZE + 1) for row in rows.rows for value in row)


def grid(rows: Sample, caption: str, strokes: Sequence[Stroke] = ()) -> Figure:
    """Return the grid with the rows on it, and any further strokes."""
    ruled = [Stroke([(i, 0), (i, SIZE)], "faint") for i in range(1, SIZE + 1)]
    ruled += [Stroke([(0, i), (SIZE, i)], "faint") for i in range(1, SIZE + 1)]
    drawn = [*ruled, Stroke([(0, SIZE), (0, 0), (SIZE, 0)], "plain"), *strokes]
    (first, second), (x, y) = rows.schema.classes, rows.schema.names
    axes = "" if (x, y) == ("X", "Y") else f"X is {x} and Y is {y}. "
    caption = f"{axes}Class {first} is hollow and class {second} is solid. {caption}"
    return Figure(caption, as_svg(rows, drawn), as_tikz(rows, drawn), as_text(rows))


def outline(rectangle: Rectangle) -> Stroke:
    (left, low), (right, high) = rectangle
    return Stroke([(left, low), (right, low), (right, high), (left, high), (left, low)])


def cross(point: Point) -> list[Stroke]:
    x, y = point
    return [Stroke([(x - 0.2, y - rise), (x + 0.2, y + rise)], "plain") for rise in (-0.2, 0.2)]


def boundaries(node: Node, region: Rectangle = PAPER) -> Iterator[Stroke]:
    """Yield each test of a tree, drawn across the region that reaches it."""
    if not isinstance(node, Decision):
        return
    if isinstance(node.split, Line):  # which is only ever a worksheet's one test
        yield across_the_paper(node.split)
        return
    parts = [region]
    for axis, value in cuts(node.split):
        low, high = halves(region, axis, value)
        yield Stroke([high[0], low[1]], "bold")
        parts = [half for part in parts for half in halves(part, axis, value)]
    for child, part in zip(node.children, parts):
        yield from boundaries(child, part)


def cuts(split: Split) -> list[tuple[int, float]]:
    assert isinstance(split, Threshold | Quadrant)
    values = [split.value] if isinstance(split, Threshold) else split.corner
    return list(zip(split.attributes, values))


def halves(region: Rectangle, axis: int, value: float) -> tuple[Rectangle, Rectangle]:
    """Return the two parts of a region that is cut across one axis.

    >>> halves(PAPER, 0, 4)
    (((0, 0), (4, 10)), ((4, 0), (10, 10)))
    """
    start, end = ((x, value) if axis else (value, y) for x, y in region)
    return (region[0], end), (start, region[1])


def across_the_paper(line: Line) -> Stroke:
    """Return the part of a line that lies on the paper."""
    if line.a == 0 or line.b == 0:
        low, high = halves(PAPER, line.b != 0, line.c)
        return Stroke([high[0], low[1]], "bold")
    crossings = [(line.c - line.b * y) / line.a for y in (0, SIZE)]
    ends = max(min(crossings), 0), min(max(crossings), SIZE)
    return Stroke([(x, (line.c - line.a * x) / line.b) for x in ends], "bold")


def labels(rows: Sample) -> Iterator[tuple[float, float, object]]:
    """Yield the numbers along the axes, the axes' names, and each row's number."""
    for i in range(SIZE + 1):
        yield from [(i, -0.4, i), (-0.4, i, i)]
    yield from [(SIZE + 0.45, 0, "X"), (0, SIZE + 0.4, "Y")]
    yield from ((x + 0.32, y + 0.3, number) for (x, y), number in zip(rows.rows, rows.numbers))


def as_svg(rows: Sample, strokes: Sequence[Stroke]) -> str:
    """Return the grid as SVG. Text is set large and then scaled, as browsers round tiny fonts."""
    parts = [
        f'<polyline fill="none" {PENS[pen][0]} points="'
        + " ".join(f"{abs(x):.3f},{abs(SIZE - y):.3f}" for x, y in points)
        + '"/>'
        for points, pen in strokes
    ]
    parts += [
        f'<circle cx="{x:g}" cy="{SIZE - y:g}" r=".14" fill="{FILLS[label]}" {PENS["plain"][0]}/>'
        for (x, y), label in zip(rows.rows, rows.labels)
    ]
    parts += [
        f'<text transform="translate({x:g} {SIZE - y + 0.12:g}) scale(.02)">{text}</text>'
        for x, y, text in labels(rows)
    ]
    side = f"{(SIZE + 1.6) * CENTIMETRES:.2f}cm"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="-0.8 -0.8 {SIZE + 1.6} {SIZE + 1.6}" font-family="sans-serif" font-size="17" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )


def as_tikz(rows: Sample, strokes: Sequence[Stroke]) -> str:
    parts = [
        rf"\draw[{PENS[pen][1]}] "
        + " -- ".join(f"({abs(x):.3f},{abs(y):.3f})" for x, y in points)
        + ";"
        for points, pen in strokes
    ]
    parts += [
        rf"\draw[semithick,fill={FILLS[label]}] ({x:g},{y:g}) circle (0.14);"
        for (x, y), label in zip(rows.rows, rows.labels)
    ]
    parts += [rf"\node at ({x:g},{y:g}) {{\scriptsize {text}}};" for x, y, text in labels(rows)]
    return "\n".join([rf"\begin{{tikzpicture}}[scale={CENTIMETRES}]", *parts, r"\end{tikzpicture}"])


def as_text(rows: Sample) -> str:
    """Return the grid as text, with 0 for a row of the first class and 1 for the second."""
    marks = dict(zip(rows.rows, map(str, rows.labels)))
    steps = range(SIZE + 1)
    lines = [f"{y:>2} |" + "".join(f"{marks.get((x, y), '.'):>4}" for x in steps) for y in steps]
    axis = ["   +" + "----" * len(steps), "    " + "".join(f"{x:>4}" for x in steps) + "  X"]
    return "\n".join([" Y", *reversed(lines), *axis])
