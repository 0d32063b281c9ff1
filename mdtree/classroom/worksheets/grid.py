"""Squared paper with the rows plotted on it, as SVG, as TikZ and as text. It needs no extra."""

from collections.abc import Iterator

from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Figure

SIZE = 10  # squares each way
PEN = 'stroke="#000" stroke-width=".035"'
CENTIMETRES = 0.85  # to a square
FILLS = "white", "black"  # of the first class and of the second


def fits_grid(rows: Sample) -> bool:
    """Tell whether some rows are points of two classes that lie where the grid's lines cross."""
    is_plane = len(rows.schema.attributes) == len(rows.schema.classes) == 2 and len(rows) <= 16
    return is_plane and all(value in range(SIZE + 1) for row in rows.rows for value in row)


def grid(rows: Sample) -> Figure:
    """Return the grid with the rows on it."""
    (first, second), (x, y) = rows.schema.classes, rows.schema.names
    axes = "" if (x, y) == ("X", "Y") else f"X is {x} and Y is {y}. "
    caption = f"{axes}Class {first} is hollow and class {second} is solid. Draw on this grid."
    return Figure(caption, as_svg(rows), as_tikz(rows), as_text(rows))


def labels(rows: Sample) -> Iterator[tuple[float, float, object]]:
    """Yield the numbers along the axes, the axes' names, and each row's number."""
    for i in range(SIZE + 1):
        yield from [(i, -0.4, i), (-0.4, i, i)]
    yield from [(SIZE + 0.45, 0, "X"), (0, SIZE + 0.4, "Y")]
    yield from ((x + 0.32, y + 0.3, number) for (x, y), number in zip(rows.rows, rows.numbers))


def as_svg(rows: Sample) -> str:
    """Return the grid as SVG. Text is set large and then scaled, as browsers round tiny fonts."""
    lines = "".join(f"M{i} 0v{SIZE}M0 {i}h{SIZE}" for i in range(SIZE + 1))
    parts = [
        f'<path d="{lines}" stroke="#bbb" stroke-width=".02"/>',
        f'<path d="M0 0v{SIZE}h{SIZE}" fill="none" {PEN}/>',
    ]
    parts += [
        f'<circle cx="{x:g}" cy="{SIZE - y:g}" r=".14" fill="{FILLS[label]}" {PEN}/>'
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


def as_tikz(rows: Sample) -> str:
    parts = [
        rf"\draw[black!25] (0,0) grid ({SIZE},{SIZE});",
        rf"\draw[semithick] (0,{SIZE}) -- (0,0) -- ({SIZE},0);",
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
