"""What the working for LAC1, LAC2 and NLAC shares: a pair of attributes, and two classes."""

from collections.abc import Iterator, Sequence

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.pairs import PairAlgorithm, numeric_attributes
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.explanation.blocks import Block, Heading, Inline, Math, Paragraph
from mdtree.explanation.candidate_table import Column, ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.wording import point_text, prose
from mdtree.maths.geometry import Rectangle
from mdtree.show.text import counted
from mdtree.show.typeset import whole_comparison
from mdtree.tree.candidates import Candidate, Choice


def pair_positions(pair: Sequence[str], schema: Schema, algorithm: Algorithm) -> tuple[int, ...]:
    """Return the positions of the attributes that the reader asked for, after checking them."""
    if not isinstance(algorithm, PairAlgorithm) or getattr(algorithm, "width", 2) != 2:
        raise MdtreeError("pair is for the algorithms that try pairs: je, lac1, lac2 and nlac")
    if not isinstance(pair, list | tuple) or len(pair) != 2 or pair[0] == pair[1]:
        raise MdtreeError("pair must name two different attributes, such as X and Y")
    for name in pair:
        require_name("numeric attribute", name, [schema.names[a] for a in schema.numeric])
    return tuple(sorted(map(schema.names.index, pair)))


def with_asked_pair(context: Context, choice: Choice) -> Choice:
    """Return a search with the tests on the pair that was asked for, which a short cut may skip.

    To get them, we let the algorithm search rows in which every other attribute is unknown.
    """
    if not context.pair or any(map(context.is_asked_for, choice.candidates)):
        return choice
    rows = [
        tuple(v if a in context.pair else None for a, v in enumerate(row))
        for row in context.rows.rows
    ]
    whole = context.rows
    masked = Sample(
        whole.schema, rows, whole.labels, whole.weights, whole.numbers, taken_from=whole
    )
    tests = context.algorithm.candidates(masked)
    return choice._replace(candidates=[*choice.candidates, *tests])


def two_sides(known: Sample, class_1: int) -> list[str]:
    """Return the names of the thesis's class 0 and class 1 at this node."""
    classes = known.schema.classes
    others = [label for label in known.classes if label != class_1]
    return ["the rest" if others[1:] else str(classes[others[0]]), str(classes[class_1])]


def setting(context: Context, attributes: Sequence[int], class_1: int) -> Iterator[Block]:
    """Yield which attributes, classes and rows the construction is for."""
    known, sentences = context.rows.known(attributes), []
    rest, chosen = two_sides(known, class_1)
    if len(numeric_attributes(context.rows)) > len(attributes):
        why = "were asked for" if tuple(attributes) == context.pair else "do best"
        sentences.append(f"The same steps are taken with other attributes; these {why}.")
    if len(known.classes) > 2:
        sentences.append(f"Each class is set against the rest in turn, and {chosen} does best.")
    if (rest, chosen) != ("0", "1"):
        sentences.append(f"In the formulas, class 1 is {chosen} and class 0 is {rest}.")
    if gaps := len(context.rows) - len(known):
        sentences.append(f"We leave out {counted(gaps, 'row')} with an unknown value.")
    if sentences:
        yield Paragraph(" ".join(sentences))


def axes(context: Context, pair: Sequence[int]) -> Inline:
    """Return a sentence that says which attribute is x and which is y."""
    x, y = (context.schema.names[attribute] for attribute in pair)
    return [f"Plot {x} as ", Math("x"), f" and {y} as ", Math("y"), ". "]


def corners_text(rectangle: Rectangle) -> str:
    return " to ".join(map(point_text, rectangle))


def line_column(context: Context) -> Column:
    """Return a column with each line's test in x and y, which are shorter than the real names."""

    def cell(candidate: Candidate) -> str:
        x = candidate.split.plane[0]
        names = ["x" if attribute == x else "y" for attribute in range(len(context.schema.names))]
        return whole_comparison(context.printed(candidate).comparisons()[0][0], names)

    return "Test", cell


def leaders_by_pair(choice: Choice) -> dict[tuple[int, ...], Candidate]:
    """Return the best candidate for each pair of attributes, and for each single attribute."""
    leaders: dict[tuple[int, ...], Candidate] = {}
    for candidate in ranked(choice.candidates, choice.winner):
        leaders.setdefault(candidate.split.plane, candidate)
    return leaders


def best_of_each_pair(
    context: Context, choice: Choice, extra: Sequence[Column] = ()
) -> Iterator[Block]:
    """Yield the scores of each pair's best line, and of any categorical attributes."""
    leaders = leaders_by_pair(choice)
    yield Heading("The scores", 2)
    if sum(len(pair) == 2 for pair in leaders) > 1:
        yield prose("Each pair of attributes puts forward its best line (equation 4.17).")
    labels: list[Column] = [("Attributes", lambda c: context.names(c.split.plane)), *extra]
    yield from scores_working(context, choice, [leaders[pair] for pair in sorted(leaders)], labels)
