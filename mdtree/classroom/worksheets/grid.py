"""Squared paper with the rows plotted on it, as SVG, as TikZ and as text. It needs no extra."""

from mdtree.classroom.worksheets import template
from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Figure

STEPS = range(11)  # where the lines of grid.svg and grid.tex are, along each axis
SQUARE = 50  # the side of a square in grid.svg
FILLS = "white", "black"  # of the first class and of the second


def fits_grid(rows: Sample) -> bool:
    """Tell whether some rows are points of two classes that lie where the grid's lines cross."""
    is_plane = len(rows.schema.attributes) == len(rows.schema.classes) == 2 and len(rows) <= 16
    return is_plane and all(value in STEPS for row in rows.rows for value in row)


def grid(rows: Sample) -> Figure:
    """Return the grid, with a numbered circle for each row."""
    svg, tikz = [], []
    for (x, y), label, number in zip(rows.rows, rows.labels, rows.numbers):
        left, top, fill = SQUARE * x, SQUARE * (STEPS[-1] - y), FILLS[label]
        pen = 'stroke="#000" stroke-width="1.75"'
        svg.append(f'<circle cx="{left:g}" cy="{top:g}" r="7" fill="{fill}" {pen}/>')
        svg.append(f'<text x="{left + 16:g}" y="{top - 9:g}">{number}</text>')
        tikz.append(rf"\draw[semithick,fill={fill}] ({x:g},{y:g}) circle (0.14);")
        tikz.append(rf"\node at ({x + 0.32:g},{y + 0.3:g}) {{{number}}};")
    caption = "Class {} is hollow and class {} is solid. Draw on this grid."
    pictures = with_points("grid.svg", svg), with_points("grid.tex", tikz), as_text(rows)
    return Figure(caption.format(*rows.schema.classes), *pictures)


def with_points(name: str, points: list[str]) -> str:
    """Return the empty grid in a file, with these lines added to it."""
    return template(name).strip().replace("{points}", "\n".join(points))


def as_text(rows: Sample) -> str:
    """Return the grid as text, with 0 for a row of the first class and 1 for the second."""
    marks = dict(zip(rows.rows, map(str, rows.labels)))
    lines = [f"{y:>2} |" + "".join(f"{marks.get((x, y), '.'):>4}" for x in STEPS) for y in STEPS]
    axis = ["   +" + "----" * len(STEPS), "    " + "".join(f"{x:>4}" for x in STEPS) + "  X"]
    return "\n".join([" Y", *reversed(lines), *axis])
