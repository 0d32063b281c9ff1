"""What the working for LAC1, LAC2 and NLAC shares: a pair of attributes, and two classes."""

from collections.abc import Sequence

from mdtree.algorithms.pairs import numeric_attributes
from mdtree.explanation.blocks import Blocks, Heading, Math, Paragraph
from mdtree.explanation.candidate_table import Column, candidate_table, ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.wording import brief, prose, units_note
from mdtree.maths.geometry import Point, Rectangle
from mdtree.show.text import counted
from mdtree.show.typeset import whole_comparison
from mdtree.tree.candidates import Candidate


def two_class_names(context: Context, attributes: Sequence[int], class_1: int) -> list[str]:
    """Return the names of the thesis's class 0 and class 1 at this node."""
    others = [label for label in context.rows.known(attributes).classes if label != class_1]
    class_0 = "the rest" if len(others) > 1 else context.class_name(others[0])
    return [class_0, context.class_name(class_1)]


def introduction(context: Context, title: str, attributes: Sequence[int], class_1: int) -> Blocks:
    """Yield a heading, and which attributes, classes and rows the construction is for."""
    yield Heading(f"{title} {context.names(attributes)}", 2)
    known, words = context.rows.known(attributes), ""
    rest, chosen = two_class_names(context, attributes, class_1)
    if len(numeric_attributes(context.rows)) > len(attributes):
        why = "were asked for" if tuple(attributes) == context.pair else "do best"
        words += f" The same steps are taken with other attributes; these {why}."
    if len(known.classes) > 2:
        words += f" Each class is set against the rest in turn, and {chosen} does best."
    if (rest, chosen) != ("0", "1"):
        words += f" In the formulas, class 1 is {chosen} and class 0 is {rest}."
    if gaps := len(context.rows) - len(known):
        words += f" We leave out {counted(gaps, 'row')} with an unknown value."
    words += units_note(context.schema, attributes)
    if words:
        yield Paragraph(words.lstrip())


def axes_paragraph(context: Context, pair: Sequence[int], step: str) -> Paragraph:
    """Return a paragraph that says which attribute is x and which is y, and then what to do."""
    x, y = (context.schema.names[attribute] for attribute in pair)
    return Paragraph([f"Plot {x} as ", Math("x"), f" and {y} as ", prose(f"$y$. {step}").text])


def point_text(point: Point) -> str:
    """Return a point's coordinates in brackets."""
    return f"({brief(point[0])}, {brief(point[1])})"


def corners_text(rectangle: Rectangle) -> str:
    """Return a rectangle's lowest and highest corners."""
    return " to ".join(map(point_text, rectangle))


def lines_table(context: Context, best: Candidate, tried: list[Candidate], *how: Column) -> Blocks:
    """Yield a table of the lines in one plane. The first columns say `how` each was drawn.

    The tests are written in x and y, which are shorter than the real names.
    """
    names = ["x" if a == best.split.plane[0] else "y" for a in range(len(context.schema.names))]

    def test(line: Candidate) -> str:
        return whole_comparison(context.printed(line).comparisons()[0][0], names)

    yield from candidate_table(context, tried, best, [*how, ("Test", test)])


def best_per_pair(context: Context) -> list[Candidate]:
    """Return the best candidate for each pair of attributes, and for each single attribute."""
    best: dict[tuple[int, ...], Candidate] = {}
    for candidate in ranked(context.choice.candidates, context.choice.winner):
        best.setdefault(candidate.split.plane, candidate)
    return [best[pair] for pair in sorted(best)]


def best_per_pair_working(context: Context, *columns: Column) -> Blocks:
    """Yield the scores of each pair's best line, and of any categorical attributes."""
    candidates = best_per_pair(context)
    if sum(len(candidate.split.plane) == 2 for candidate in candidates) > 1:
        yield prose("Each pair of attributes puts forward its best line (equation 4.17).")
    labels: list[Column] = [("Attributes", lambda c: context.names(c.split.plane)), *columns]
    yield from scores_working(context, candidates, labels)
