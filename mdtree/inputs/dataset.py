"""The training set. Input is checked here, once, so that the mathematics can trust it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any

from mdtree.data.dataset import TrainingSet
from mdtree.data.folds import hold_out
from mdtree.data.schema import Attribute, Label, Row, Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.inputs.cells import all_finite_floats, category_text, is_number, plain
from mdtree.inputs.rows import class_positions, columns_of, read_table


class Dataset(TrainingSet):
    """A training set made from rows in memory, which are checked here.

    `rows` may be lists, mappings, an array or a DataFrame; None and NaN are unknown. A column of
    numbers is numeric unless it is named in `categorical`, and a column of text or of booleans
    is categorical. Classes and categories keep the order in which they first appear.

    >>> data = Dataset([[1, 1], [1.5, 0.5], [1, 4]], [0, 0, 1], ["X", "Y"])  # from Table 3.1
    >>> data.rows[1], data.labels[1], data.schema.classes
    ((1.5, 0.5), 0, (0, 1))
    """

    notes: tuple[str, ...] = ()  # what a reader of files wants the user to know

    def __init__(
        self,
        rows: Any,
        labels: Iterable[Any],
        names: Iterable[str] | None = None,
        *,
        categorical: Collection[str] = (),
        target: str = "class",
    ) -> None:
        self.labels = _labels(labels)
        table, own_names = unpack(rows)
        if len(table) != len(self.labels):
            raise MdtreeError(f"there are {len(table)} rows but {len(self.labels)} labels")
        if not table:
            raise MdtreeError("there are no rows to learn from")
        wanted = None if names is None else list(names)
        if own_names and wanted and wanted != own_names and set(wanted) & set(own_names):
            table = [dict(zip(own_names, row)) for row in table]  # these names pick columns
        if hasattr(table[0], "keys"):
            table, own_names = _from_mappings(table, wanted)
        names = _names(own_names if wanted is None else wanted, table[0])
        attributes = _attributes(names, columns_of(table, len(names)), categorical)
        self.schema = Schema(attributes, tuple(dict.fromkeys(self.labels)), target)
        self.rows = read_table(self.schema, table)

    @classmethod
    def from_schema(
        cls, schema: Schema, rows: list[Row], labels: list[Label], notes: Iterable[str] = ()
    ) -> "Dataset":
        """A dataset of rows that already fit a schema. Nothing is checked."""
        data = cls.__new__(cls)
        data.schema, data.rows, data.labels, data.notes = schema, rows, labels, tuple(notes)
        return data

    @property
    def names(self) -> list[str]:
        return list(self.schema.names)

    def __repr__(self) -> str:
        shape = f"{len(self)} rows, {len(self.names)} attributes"
        return f"<Dataset: {shape}, {len(self.schema.classes)} classes>"

    def take(self, positions: Sequence[int]) -> "Dataset":
        """The rows at these positions, under the same schema."""
        rows, labels = [self.rows[i] for i in positions], [self.labels[i] for i in positions]
        return Dataset.from_schema(self.schema, rows, labels)

    def matched_to(self, schema: Schema) -> "Dataset":
        """These rows in another table's terms, less any of a class that it does not have."""
        rows = read_table(schema, self.rows, self.names)
        found = [
            (i, c) for i, c in enumerate(class_positions(schema, self.labels)) if c is not None
        ]
        if not found:
            raise MdtreeError(f"the rows' classes, such as {self.labels[0]!r}, are not the tree's")
        labels = [schema.classes[c] for _, c in found]
        return Dataset.from_schema(schema, [rows[i] for i, _ in found], labels)

    def split(self, test_share: float = 0.3, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """A training set and a test set, each with the classes in the same proportions."""
        train, test = hold_out(self.labels, test_share, seed)
        return self.take(train), self.take(test)


def require_dataset(data: Any) -> Dataset:
    """Refuse anything but a Dataset with rows in it."""
    if not isinstance(data, Dataset):
        raise MdtreeError("expected a Dataset, from mdtree.read or mdtree.Dataset(rows, labels)")
    if not data.rows:
        raise MdtreeError("the Dataset has no rows")
    return data


def unpack(rows: Any) -> tuple[list[Any], list[str] | None]:
    """Any kind of table as a list of rows, with its column names if it has them."""
    if isinstance(rows, Dataset):
        return rows.rows, rows.names
    if hasattr(rows, "itertuples"):  # a DataFrame
        return list(rows.itertuples(index=False, name=None)), [str(n) for n in rows.columns]
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise MdtreeError("expected a list of rows; for a single row, write [row]")
    return rows.tolist() if hasattr(rows, "tolist") else list(rows), None


def _from_mappings(table: list[Any], names: list[str] | None) -> tuple[list[Any], list[str]]:
    keys = list(names or dict.fromkeys(key for row in table for key in dict(row)))
    for number, row in enumerate(table, 1):
        if missing := [key for key in keys if key not in row]:
            raise MdtreeError(f"row {number} has no {missing[0]!r}; use None for an unknown value")
    return [[row[key] for key in keys] for row in table], keys


def _labels(labels: Any) -> list[Label]:
    is_list = isinstance(labels, Iterable) and not isinstance(labels, str | Mapping | Set)
    if not is_list or hasattr(labels, "columns"):
        raise MdtreeError("labels must be a list with the class of each row")
    checked = [plain(label) for label in labels]
    for number, label in enumerate(checked, 1):
        if label is None:
            raise MdtreeError(f"row {number} has no class; leave it out or give it one")
        if not isinstance(label, str | int | float):
            raise MdtreeError(f"the class of row {number}, {label!r}, is not text or a number")
    if len({isinstance(label, str) for label in checked}) > 1:
        raise MdtreeError("the labels mix text and numbers; make them all one or the other")
    return checked


def _names(names: Iterable[Any] | None, first_row: Any) -> list[str]:
    if names is None:
        width = len(first_row) if hasattr(first_row, "__len__") else 1
        names = [f"x{number}" for number in range(1, width + 1)]
    texts = [str(name) for name in names]
    if not texts:
        raise MdtreeError("there are no attributes to learn from")
    name, uses = Counter(texts).most_common(1)[0]
    if uses > 1:
        raise MdtreeError(f"{uses} columns are named {name!r}; give each a name of its own")
    return texts


def _attributes(
    names: list[str], columns: list[list[Any]], categorical: Collection[str]
) -> tuple[Attribute, ...]:
    forced = [categorical] if isinstance(categorical, str) else categorical
    for name in forced:
        require_name("column", name, names)
    return tuple(_attribute(name, cells, name in forced) for name, cells in zip(names, columns))


def _attribute(name: str, cells: list[Any], categorical: bool) -> Attribute:
    """Tell a column's kind from its cells."""
    if not categorical and all_finite_floats(cells):
        return Attribute(name)
    known = [cell for cell in map(plain, cells) if cell is not None]
    words = [cell for cell in known if not is_number(cell)]
    if categorical or 0 < len(words) == len(known):
        return Attribute(name, tuple(dict.fromkeys(map(category_text, known))))
    if words:
        raise MdtreeError(
            f"column {name!r} mixes numbers with {words[0]!r}; "
            f"use None for an unknown value, or pass categorical=[{name!r}]"
        )
    return Attribute(name)
