"""Turning lists, mappings, arrays and DataFrames into a table of columns."""

from collections.abc import Iterable, Mapping, Sequence, Set
from math import isfinite
from types import NoneType
from typing import Any

from mdtree.data.schema import Label
from mdtree.errors import MdtreeError
from mdtree.inputs.spellings import category_text, name_key
from mdtree.inputs.table import Column, Table

NOT_ROWS = "expected a list of rows; for a single row, write [row]"


def table_of(rows: Any, names: Sequence[str] | None = None) -> Table:
    """Return the rows as a table. Columns with no names of their own take `names`, or x1, x2, ...

    >>> table = table_of([{"x": 1, "wet": True}, {"x": None, "wet": False}])
    >>> [(column.name, column.cells) for column in table.columns]
    [('x', [1, None]), ('wet', ['True', 'False'])]
    """
    if (series := named_series(rows)) is not None:
        return Table([column_of(str(name), cells) for name, cells in series], is_file=False)
    is_array = hasattr(rows, "__array__") and getattr(rows, "ndim", 0) == 2
    if is_array and (names is None or len(names) == rows.shape[1]):
        has_names, series = False, list(getattr(rows, "A", rows).T)  # a NumPy matrix's array is A
    elif isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise MdtreeError(NOT_ROWS)
    else:
        rows = list(rows)
        if has_names := any(hasattr(kind, "keys") for kind in set(map(type, rows))):
            keys = (row.keys() for row in rows if hasattr(row, "keys"))
            names = names or list(dict.fromkeys(key for some in keys for key in some))
            rows = [in_order(row, names, number) for number, row in enumerate(rows, 1)]
        series = transposed(rows, names)
    names = names or [f"x{number}" for number in range(1, len(series) + 1)]
    return Table(list(map(column_of, map(str, names), series)), is_file=False, has_names=has_names)


def named_series(rows: Any) -> list[Any] | None:
    """Return each column's name and cells, if the rows are a DataFrame or a record array."""
    if hasattr(rows, "itertuples"):  # pandas
        return list(rows.items())
    if hasattr(rows, "get_columns"):  # Polars
        return [(series.name, series) for series in rows.get_columns()]
    if names := getattr(getattr(rows, "dtype", None), "names", None):  # NumPy
        return [(name, rows[name]) for name in names]
    if hasattr(type(rows), "columns"):
        raise MdtreeError(f"cannot read a {type(rows).__name__}; give a pandas or Polars DataFrame")
    return None


def column_of(name: str, series: Any) -> Column:
    """Return a column of plain cells, from a list, an array or a DataFrame's series."""
    cells = cells_of(series)
    types, rows = set(map(type, cells)), range(1, len(cells) + 1)
    kind = "categorical" if is_declared_categorical(series) else ""
    if types == {float} and isfinite(sum(cells)) and not kind:  # the usual case, checked quickly
        return Column(name, cells, rows, is_ready=True)
    if are_numbers := types <= {float, int, NoneType}:
        cells = [cell if cell == cell else None for cell in cells]  # only NaN differs from itself
    elif not types <= {int, str, NoneType}:
        cells = [plain_cell(cell) for cell in cells]
    is_ready = are_numbers and max(map(abs, filter(None, cells)), default=0) < 1e308
    return Column(name, cells, rows, kind, kind, levels=levels_of(series), is_ready=is_ready)


def plain_cell(cell: Any) -> Any:
    """Return a program's cell as None, a number or text. A date or a boolean becomes text.

    >>> plain_cell(float("nan")), plain_cell(2), plain_cell(True)
    (None, 2, 'True')
    """
    kind = type(cell).__name__
    if kind in ("datetime64", "timedelta64"):  # in nanoseconds, NumPy would give a bare number
        cell = cell.astype(f"{kind}[us]")
    if hasattr(cell, "item") and getattr(cell, "ndim", None) == 0:  # a NumPy scalar
        cell = cell.item()
    if cell is None or kind in ("NAType", "NaTType"):
        return None
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    if hasattr(cell, "__float__") and not isinstance(cell, bool) and not hasattr(cell, "__len__"):
        return cell if cell == cell else None
    return str(cell.start_time if kind == "Period" else cell)


def cells_of(series: Any) -> list[Any]:
    """Return a series as a list. NumPy's own `tolist` would turn some dates into bare numbers."""
    if hasattr(series, "to_list"):  # pandas or Polars
        return list(series.to_list())
    is_time = getattr(getattr(series, "dtype", None), "kind", None) in ("m", "M")
    return series.tolist() if hasattr(series, "tolist") and not is_time else list(series)


def is_declared_categorical(series: Any) -> bool:
    dtype = getattr(series, "dtype", None)
    return type(dtype).__name__ in ("CategoricalDtype", "Categorical", "Enum")


def levels_of(series: Any) -> tuple[str, ...]:
    """Return the categories of an ordered pandas Categorical or a Polars Enum, lowest first."""
    dtype: Any = getattr(series, "dtype", None)
    is_ordered = getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum"
    return tuple(category_text(plain_cell(c)) for c in dtype.categories) if is_ordered else ()


def in_order(row: Any, names: Sequence[Any], number: int) -> Any:
    """Return a mapping's values in the order of the names. Any other row is in order already.

    A name that is not a key may be there in another spelling, as "Bill Length" for "bill_length".
    """
    if not hasattr(row, "keys"):
        return row
    if all(name in row for name in names):
        return [row[name] for name in names]
    exact = set(names)
    others = {name_key(key): key for key in list(row.keys()) if key not in exact}
    for name in names:
        if name not in row and name_key(name) not in others:
            raise MdtreeError(f"row {number} has no column {name!r}; use None for an unknown value")
    return [row[name if name in row else others[name_key(name)]] for name in names]


def transposed(rows: Sequence[Any], names: Sequence[str] | None) -> list[Any]:
    """Return the columns of a list of rows, which must all be of the same length."""
    for kind in set(map(type, rows)):
        is_list = hasattr(kind, "__len__") and hasattr(kind, "__getitem__")
        if not is_list or issubclass(kind, str | bytes):
            raise MdtreeError(NOT_ROWS)
    width = len(names) if names is not None else len(rows[0]) if rows else 0
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise MdtreeError(f"row {number} has {len(row)} values for {width} attributes")
    return [[row[i] for row in rows] for i in range(width)]


def chosen_columns(rows: Any, names: Iterable[Any] | None, size: int) -> Table:
    """Return the rows as a table, which must have `size` rows.

    If any of the `names` is a column's, they pick the columns. Otherwise they rename them.
    """
    wanted = None if names is None else [str(name) for name in names]
    table = table_of(rows, wanted)
    table.has_names = table.has_names and names is None  # whoever names a column wants it kept
    if wanted and set(wanted) & set(table.names) and wanted != table.names:
        table.columns = [table.named(name, "names") for name in wanted]
    elif wanted and len(wanted) != len(table.columns):
        raise MdtreeError(f"there are {len(wanted)} names but {len(table.columns)} columns")
    if table.columns and len(table.columns[0].cells) != size:
        raise MdtreeError(f"there are {len(table.columns[0].cells)} rows but {size} labels")
    if not size:
        raise MdtreeError("there are no rows to learn from")
    return table.renamed(wanted or table.names)


def label_column(labels: Any, target: str) -> Column:
    """Return a program's labels as a column, once each is seen to be text or a number."""
    is_list = isinstance(labels, Iterable) and not isinstance(labels, str | Mapping | Set)
    if not is_list or hasattr(labels, "columns"):
        raise MdtreeError("labels must be a list with the class of each row")
    cells = cells_of(labels)
    if not set(map(type, cells)) <= {str, int, bool}:
        cells = [checked_label(label, number) for number, label in enumerate(cells, 1)]
    if str in (types := set(map(type, cells))) and len(types) > 1:
        raise MdtreeError("the labels mix text and numbers; make them all one or the other")
    declared = "categorical" if is_declared_categorical(labels) else ""
    return Column(target, cells, range(1, len(cells) + 1), declared=declared)


def checked_label(label: Any, number: int) -> Label:
    """Return the label of the row with this number, as plain text or a plain number."""
    label = label.item() if getattr(label, "ndim", None) == 0 else label  # a NumPy scalar
    if not hasattr(label, "__len__") and plain_cell(label) is None:
        raise MdtreeError(f"row {number} has no class; leave it out or give it one")
    if not isinstance(label, str | int | float):
        raise MdtreeError(f"the class of row {number}, {label!r}, is not text or a number")
    return label
