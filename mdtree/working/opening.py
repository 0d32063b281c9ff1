"""What comes before the first node: the data, and the method."""

from collections.abc import Iterator

from mdtree.algorithms import ALGORITHMS, Algorithm
from mdtree.data.sample import Sample
from mdtree.show.text import counted
from mdtree.working.blocks import Block, Heading, Items, Paragraph, Table
from mdtree.working.scene import Detail, Scene
from mdtree.working.scoring import definitions, score_name, uses_ratio
from mdtree.working.sections import IDEAS
from mdtree.working.wording import cell_text, listed, mix_text

PAGE = 88  # characters across a table of rows


def name_of_algorithm(algorithm: Algorithm) -> str:
    return {"C45": "C4.5"}.get(type(algorithm).__name__, type(algorithm).__name__)


def data_working(scene: Scene, everything: Sample) -> Iterator[Block]:
    schema, held_out = scene.schema, len(everything) - len(scene.rows)
    kinds = {"numeric": schema.numeric, "categorical": schema.categorical}
    attributes = " and ".join(
        f"{counted(len(found), f'{kind} attribute')} ({scene.names(found)})"
        for kind, found in kinds.items()
        if found
    )
    yield Heading("The data")
    yield Paragraph(
        f"The table has {counted(len(everything), 'row')}, with {attributes}. The column to "
        f"predict is {schema.target}: {mix_text(everything.counts, schema)}."
        + (" A question mark is an unknown value." if everything.gaps else "")
    )
    yield from rows_table(everything, scene.detail)
    if held_out:
        yield Paragraph(
            f"For pruning, we hold out {counted(held_out, 'row')}, drawn at random with seed "
            f"{scene.algorithm.seed}. The tree is grown on the other {len(scene.rows)}."
        )


def rows_table(sample: Sample, detail: Detail) -> Iterator[Block]:
    """The rows, with as many of the attributes as fit across a page."""
    schema = sample.schema
    lines = [["Row", *schema.names, schema.target]] + [
        [str(number), *map(cell_text, row), str(schema.classes[label])]
        for number, row, label in zip(detail.rows.first(sample.numbers), sample.rows, sample.labels)
    ]
    sizes = [max(map(len, column)) + 2 for column in zip(*lines)]
    fit = max(1, sum(sum(sizes[: n + 2]) + sizes[-1] <= PAGE for n in range(len(schema.names))))
    header, *rows = ([*line[: fit + 1], line[-1]] for line in lines)
    sides = ["r" if attribute.is_numeric else "l" for attribute in schema.attributes[:fit]]
    yield Table(header, rows, "".join(["r", *sides, "l"]))
    if fit < len(schema.names):
        yield Paragraph(f"There is no room here for {listed(schema.names[fit:], 4)}.")
    yield from detail.rows.note(len(sample), "rows")


def method_working(scene: Scene) -> Iterator[Block]:
    algorithm = scene.algorithm
    yield Heading("The method")
    yield Paragraph(
        "A tree is grown from the root down. At each node we choose a test, divide the rows by it, "
        "and do the same on each branch, until a branch holds a single class. "
        + IDEAS.get(algorithm.name, f"The tests are chosen by {name_of_algorithm(algorithm)}.")
    )
    yield from definitions(scene)
    if rules := list(rules_in_force(scene)):
        yield Items(rules)
    yield Paragraph(
        "Equations and sections are numbered as in Arunachalam's Multivariate Linear and Nonlinear "
        "Decision Trees (2004). Values are rounded only to be shown, so a last digit may differ "
        "from yours. A list of counts has a bracket for each branch, with the classes in order."
    )


def rules_in_force(scene: Scene) -> Iterator[str]:
    algorithm = scene.algorithm
    if uses_ratio(scene) and algorithm.name in ALGORITHMS.keys() - {"c45"}:
        yield f"The highest {score_name(scene)} wins outright. C4.5's rule of average gain is off."
    if algorithm.max_depth is not None:
        yield f"No leaf may lie more than {counted(algorithm.max_depth, 'test')} from the root."
    if algorithm.min_rows > 1:
        yield f"Two branches of a test must each get at least {algorithm.min_rows:g} rows."
    if algorithm.significance is not None:
        yield f"A winner must pass a chi-square test at the {algorithm.significance:g} level."
