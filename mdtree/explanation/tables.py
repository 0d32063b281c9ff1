"""The tables that several parts of the working share: of rows, of branches and of penalties."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from mdtree.data.sample import BranchCounts, Sample
from mdtree.data.values import number_text
from mdtree.explanation.blocks import Blocks, Inline, Paragraph, Span, Strong, Table
from mdtree.explanation.context import Context, Detail, named_branches
from mdtree.explanation.formats.text import Writer
from mdtree.explanation.wording import MOST_CLASSES, brief, cells_of, fixed
from mdtree.extensions.cost_complexity import Tuning
from mdtree.extensions.regression.nodes import NO_CLASS
from mdtree.tree.splits import Split

TABLE_WIDTH = 86  # characters across a table
MOST_TABLES = 3  # for the columns of a wide table of data

Cells = Callable[[int], Sequence[str | float]]  # is given a row's position, and returns its cells


def narrow_tables(table: Table, repeated: Sequence[int]) -> Iterator[Table]:
    """Yield a wide table as several that fit across the page. Each has the `repeated` columns."""
    columns, widths = list(zip(table.sides, table.header, *table.rows)), Writer().widths(table)
    groups: list[list[int]] = [[]]
    for i in sorted(set(range(len(columns))) - set(repeated)):
        if groups[-1] and sum(widths[j] + 2 for j in [*repeated, *groups[-1], i]) > TABLE_WIDTH:
            groups.append([])
        groups[-1].append(i)
    for group in groups:
        sides, header, *rows = zip(*(columns[i] for i in sorted([*repeated, *group])))
        yield Table(header, rows, "".join(sides))


def rows_to_list(sample: Sample, detail: Detail) -> list[int]:
    """Return the rows' positions. Files are often sorted, so we take from each class in turn."""
    turns = {label: count() for label in sample.classes}
    return detail.rows.preferred([next(turns[label]) for label in sample.labels])


def target_text(sample: Sample, position: int) -> str:
    """Return the class of one row or, for regression, its number."""
    if sample.schema.classes == NO_CLASS:
        return number_text(sample.rows[position][-1])
    return str(sample.schema.classes[sample.labels[position]])


def target_side(sample: Sample) -> str:
    """Return how to align the targets: numbers to the right, and classes to the left."""
    return "r" if sample.schema.classes == NO_CLASS else "l"


def data_table(sample: Sample, detail: Detail) -> Blocks:
    """Yield the rows' own values. Columns that do not fit across the page go in further tables."""
    schema = sample.schema
    first = ["Row"] if set(sample.weights) == {1} else ["Row", "Weight"]
    header, rows = [*first, *schema.names, schema.target], []
    for i in rows_to_list(sample, detail):
        start = [str(sample.numbers[i]), brief(sample.weights[i])][: len(first)]
        rows.append([*start, *cells_of(sample.rows[i], schema), target_text(sample, i)])
    sides = "".join("r" if attribute.is_numeric else "l" for attribute in schema.attributes)
    repeated = [*range(len(first)), len(header) - 1]
    table = Table(header, rows, "r" * len(first) + sides + target_side(sample))
    tables = list(narrow_tables(table, repeated))
    kept = tables if detail.rows.asked == "all" else tables[:MOST_TABLES]
    yield from kept
    yield from detail.rows.note(len(sample), "rows")
    if len(kept) < len(tables):
        part = f"{sum(len(each.header) - len(repeated) for each in kept)} of {len(schema.names)}"
        yield Paragraph(f"Shown: {part} attributes. For all, use --rows all.", aside=True)


def table_by_row(sample: Sample, detail: Detail, header: Sequence[Inline], cells: Cells) -> Blocks:
    """Yield a table of some working for each row, after the row's number and its target."""
    rows = []
    for i in rows_to_list(sample, detail):
        texts = [cell if isinstance(cell, str) else brief(cell) for cell in cells(i)]
        rows.append([str(sample.numbers[i]), target_text(sample, i), *texts])
    table = Table(["Row", sample.schema.target, *header], rows, "r" + target_side(sample))
    yield from narrow_tables(table, repeated=[0])
    yield from detail.rows.note(len(sample), "rows")


def class_columns(context: Context) -> dict[int, str]:
    """Return a column's heading for each class at a node, unless they are too many."""
    if len(context.rows.classes) > MOST_CLASSES or context.schema.classes == NO_CLASS:
        return {}
    prefix = "Class " if all(len(str(name)) <= 3 for name in context.schema.classes) else ""
    return {label: prefix + context.class_name(label) for label in context.rows.classes}


def branch_table(
    context: Context, split: Split, counts: BranchCounts, title: Span, cells: list[str], side: str
) -> Blocks:
    """Yield a table of the class counts in each branch, with one more column on the right.

    That column has the `title`, and one of the `cells` for each branch. Its `side` is l or r.
    """
    classes, rows = class_columns(context), []
    for i, name in named_branches(split, context.schema, counts).items():
        sizes = [sum(counts[i]), *(counts[i][label] for label in classes)]
        rows.append([name, *map(brief, sizes), cells[i]])
    header = ["Branch", "Rows", *classes.values(), title]
    yield Table(header, context.detail.rows.first(rows), "lr" + "r" * len(classes) + side)
    yield from context.detail.rows.note(len(rows), "branches")


def penalties_table(tuning: Tuning, detail: Detail, heading: str) -> Blocks:
    """Yield the penalty that cross-validation chose, and those near it, with their errors."""
    rows: list[list[Inline]] = []
    rates = dict(tuning.trials)
    for penalty in detail.top.around(list(rates), tuning.penalty):
        cells = brief(penalty), fixed(rates[penalty])
        rows.append(
            [*map(Strong, cells), "← chosen"] if penalty == tuning.penalty else [*cells, ""]
        )
    yield Table(["Penalty", heading, ""], rows, "rrl")
    yield from detail.top.note(len(rates), "penalties", "the nearest")
