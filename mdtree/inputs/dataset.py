"""The training set that users hold, made from a file or from rows in memory."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from mdtree.data.dataset import TrainingSet
from mdtree.data.schema import Label, Row, Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.inputs.cells import TargetName, notation_of, require_unit
from mdtree.inputs.ids_and_classes import are_number_classes, learn_classes, learn_columns
from mdtree.inputs.kinds import check_for_counts, counted_positions, learn_target
from mdtree.inputs.rows import class_positions, rows_in
from mdtree.inputs.table import Column, Names, Orders, Table


class Dataset(TrainingSet):
    """A training set made from lists, mappings, an array, or a pandas or Polars DataFrame.

    None and NaN are unknown, and text is read as it is in a file. To say what a column is, name it
    in `numeric`, in `categorical`, or in `as_typed`, which keeps every spelling as a category.
    `ordered` gives a column's categories an order. `count` names a column of how often rows occur.
    With `regression`, the labels are numbers to predict, and the schema has no classes.

    >>> data = Dataset([[1, 1], [1.5, 0.5], [1, 4]], [0, 0, 1], ["X", "Y"])  # from Table 3.1
    >>> data.rows[1], data.labels[1], data.schema.classes
    ((1.5, 0.5), 0, (0, 1))
    """

    notes: tuple[str, ...] = ()  # what the user should know about the reading
    has_number_classes = False  # over two classes, all numbers, and nobody said they are classes
    _source: tuple[Table, Sequence[int]] | None = None  # the cells as given, and our rows in them

    def __init__(
        self,
        rows: Any,
        labels: Iterable[Any],
        names: Iterable[str] | None = None,
        *,
        numeric: Names = (),
        categorical: Names = (),
        as_typed: Names = (),
        ordered: Orders = None,
        count: str | None = None,
        target: str = "class",
        regression: bool = False,
    ) -> None:
        from mdtree.inputs.in_memory import chosen_columns, label_column  # files do not need it

        classes = label_column(labels, target)
        table = chosen_columns(rows, names, len(classes.cells))
        kinds = {"numeric": numeric, "categorical": categorical, "as_typed": as_typed}
        others = [] if target in table.names else [classes]  # the user may name the class too
        replace(table, columns=table.columns + others).set_kinds(kinds | {"count": count})
        table.set_orders(ordered)
        columns = [c if c.declared else c.without(["", "?"]) for c in table.columns]
        check_for_counts(columns, table)
        self._learn(table, columns, classes, regression)
        for note in self.notes:
            warnings.warn(note, stacklevel=2)

    @classmethod
    def from_columns(
        cls, table: Table, columns: list[Column], classes: Column, regression: bool
    ) -> "Dataset":
        """Return a dataset of some of a file's columns. Every row must have a class."""
        data = cls.__new__(cls)
        data._learn(table, columns, classes, regression)
        return data

    @classmethod
    def from_schema(cls, schema: Schema, rows: list[Row], labels: list[Label]) -> "Dataset":
        """Return a dataset of rows that already fit a schema. Nothing is checked."""
        data = cls.__new__(cls)
        data.schema, data.rows, data.labels = schema, rows, labels
        return data

    def _learn(
        self, table: Table, columns: list[Column], classes: Column, regression: bool
    ) -> None:
        """Decide what each column is, and fill in the schema, the rows and the labels."""
        for name in table.names:
            table.find(name)  # this refuses a name that two columns share
        if not (columns := [column for column in columns if column.kind != "count"]):
            raise MdtreeError("there are no attributes to learn from")
        attributes, values = zip(*learn_columns(table, columns))
        if regression:
            target, labels = learn_target(classes, table)
            self.schema = Schema(attributes, (), target)
        else:
            class_names, labels = learn_classes(classes, table)
            self.schema = Schema(attributes, class_names, classes.name)
            self.has_number_classes = are_number_classes(class_names, classes)
        rows, counts = list(zip(*values)), table.count_column
        positions = counted_positions(counts, table) if counts else range(len(rows))
        self.rows, self.labels = [rows[i] for i in positions], [labels[i] for i in positions]
        self.notes, self._source = tuple(table.notes), (table, positions)

    @property
    def names(self) -> list[str]:
        return list(self.schema.names)

    @property
    def regression(self) -> bool:
        """Whether the labels are numbers to predict, and not classes."""
        return not self.schema.classes

    def __repr__(self) -> str:
        labels = "regression" if self.regression else f"{len(self.schema.classes)} classes"
        return f"<Dataset: {len(self)} rows, {len(self.names)} attributes, {labels}>"

    def _repr_html_(self) -> str:
        """Return a table of the rows for a notebook, or of the first and last few."""
        from html import escape

        def line(tag: str, cells: Iterable[Any]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(str(c))}</{tag}>" for c in cells) + "</tr>"

        def texts(row: Row) -> list[str]:
            return [attribute.text(value) for attribute, value in zip(self.schema.attributes, row)]

        shown = range(len(self)) if len(self) <= 30 else [*range(5), *range(len(self))[-5:]]
        body = [line("td", [i + 1, *texts(self.rows[i]), self.labels[i]]) for i in shown]
        if len(shown) < len(self):
            body.insert(5, line("td", "…" * (len(self.names) + 2)))
        table = line("th", ["Row", *self.names, self.schema.target]) + "".join(body)
        return f'<table class="tex2jax_ignore mathjax_ignore">{table}</table>{repr(self)[1:-1]}'

    def take(self, positions: Sequence[int]) -> "Dataset":
        """Return the rows at these positions, under the same schema."""
        rows, labels = [self.rows[i] for i in positions], [self.labels[i] for i in positions]
        part = Dataset.from_schema(self.schema, rows, labels)
        part.has_number_classes = self.has_number_classes
        if self._source:
            table, places = self._source
            part._source = (table, [places[i] for i in positions])
        return part

    def split(self, test_share: float = 0.3, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Return a training set and a test set, each with the classes in the same proportions."""
        from mdtree.data.folds import hold_out  # it imports random, which is slow to start

        groups = [0] * len(self) if self.regression else self.labels
        train, test = hold_out(groups, test_share, seed)
        return self.take(train), self.take(test)

    def rows_in(self, schema: Schema) -> list[Row]:
        """Return the rows in another schema's terms, read again from the cells as they were given.

        A column that looks numeric here may be categorical there, or be in other units.
        """
        ours, theirs = ([(a, notation_of(a)) for a in s.attributes] for s in (self.schema, schema))
        if ours == theirs:
            return self.rows
        if self._source and len(self._source[1]) == len(self):
            table, positions = self._source
            return rows_in(schema, replace(table.take(positions), notes=[]))
        return read_table(schema, [dict(zip(self.names, row)) for row in self.rows])

    def matched_to(self, schema: Schema) -> "Dataset":
        """Return the dataset in another schema's terms, less the rows of any class not in it."""
        rows, positions = self.rows_in(schema), class_positions(schema, self.labels)
        found = [(row, schema.classes[c]) for row, c in zip(rows, positions) if c is not None]
        if not found:
            raise MdtreeError(f"the rows' classes, such as {self.labels[0]!r}, are not the tree's")
        return Dataset.from_schema(schema, [row for row, _ in found], [c for _, c in found])


def with_target(data: Any, target: str | None, regression: bool = False) -> Dataset:
    """Return a Dataset as it is, or make one from a DataFrame and the name of its class column."""
    if target is None and not hasattr(data, "columns"):
        return require_dataset(data, regression=None)
    if target is None or not hasattr(data, "columns"):
        raise MdtreeError('give either a Dataset, or a DataFrame with its class as target="name"')
    columns = {str(name): name for name in data.columns}
    require_name("column", str(target), columns)
    others = [name for name in data.columns if str(name) != str(target)]
    labels = data[columns[str(target)]]
    return Dataset(data[others], labels, target=str(target), regression=regression)


def require_dataset(data: Any, *, regression: bool | None = False) -> Dataset:
    """Refuse anything but a Dataset with rows, and with the kind of labels that the caller needs.

    With `regression=None`, the labels may be either classes or numbers.
    """
    if not isinstance(data, Dataset):
        raise MdtreeError("expected a Dataset, from mdtree.read or mdtree.Dataset(rows, labels)")
    if not data.rows:
        raise MdtreeError("the Dataset has no rows")
    if regression is not None and data.regression != regression:
        needs, cure = ("numbers to predict", "with") if regression else ("classes", "without")
        raise MdtreeError(
            f"this needs {needs}; read the table {cure} --regression (regression=True)"
        )
    return data


def labels_to_test(schema: Schema, test: Any) -> list[Any]:
    """Return a test set's labels, if they are of the kind and in the units that a tree predicts."""
    ours, theirs = schema.target, require_dataset(test, regression=not schema.classes).schema.target
    if isinstance(ours, TargetName) and isinstance(theirs, TargetName):
        trained, given = notation_of(ours.attribute), notation_of(theirs.attribute)
        if given.unit != trained.unit:
            try:
                require_unit(given.unit, trained)
            except MdtreeError as problem:
                raise MdtreeError(f"the test rows' {theirs!r} {problem}") from None
    return list(test.labels)


def read_table(schema: Schema, rows: Any) -> list[Row]:
    """Return any kind of table as rows in the schema's terms. Named columns are matched by name.

    >>> schema = Dataset([[1, 2]], ["N"], ["x", "y"]).schema
    >>> read_table(schema, [{"y": 2, "x": 1}, [None, "3"]])
    [(1.0, 2.0), (None, 3.0)]
    """
    if isinstance(rows, Dataset):
        return rows.rows_in(schema)
    from mdtree.inputs.in_memory import table_of

    return rows_in(schema, table_of(rows, schema.names))
