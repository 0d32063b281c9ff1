"""Reading tables from files, and saving and loading trees.

A file's bytes (source) become rows of text (records or workbook), and then named columns
(delimited or arff). The columns become a training set (training), or rows for a tree that exists
already (new_rows). What the cells mean is decided in inputs/, as it is for rows in memory.
"""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mdtree.data.schema import Row, Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.files.delimited import records_in, table_from
from mdtree.files.source import Source, decode, locate, read_bytes, source_name
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.rows import rows_in
from mdtree.inputs.table import Names, Table, listed

DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods files begin, and .xls


def read(
    source: Source,
    *,
    target: str | None = None,
    ignore: Names = (),
    numeric: Names = (),
    categorical: Names = (),
    as_typed: Names = (),
    unknown: Names = (),
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    regression: bool = False,
) -> Dataset:
    """Return the training set in a CSV, TSV, ARFF or .xlsx file, a bundled table, or "-" for stdin.

    The class is the column `target`, or else the last. docs/files.md describes the other options.
    Anything that you should know about the reading, such as rows left out, comes as a warning and
    is kept in the dataset's `notes`.

    >>> read("golf", target="Windy", ignore=["Class"]).names
    ['Outlook', 'Temperature', 'Humidity']
    """
    kinds = {"numeric": numeric, "categorical": categorical, "as_typed": as_typed}
    with open_table(source, warn, None, encoding, header, decimal, unknown) as table:
        return training_set(table, target, ignore, kinds, regression)


def read_rows(source: Source, schema: Schema, **options: Any) -> list[Row]:
    """Return a file's rows in the terms of a tree's schema. The file needs no class column.

    The options are `unknown`, `decimal`, `encoding` and `header`, as for `read`.

    >>> read_rows("golf-test", read("golf").schema)[0]
    ('Sunny', 'Hot', 'High', 'False')
    """
    with open_table(source, warn, schema, **options) as table:
        return rows_in(schema, table)


def warn(note: str) -> None:
    warnings.warn(note, stacklevel=5)  # five calls up is the line that called `read`


@contextmanager
def open_table(
    source: Source,
    tell: Callable[[str], None],
    schema: Schema | None,
    encoding: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    unknown: Names = None,
) -> Iterator[Table]:
    """Yield the source's columns, and afterwards pass each of the table's notes to `tell`.

    Every note names the file, and so does every error, here or in the caller. With a schema, the
    rows are for a tree that exists already.
    """
    if decimal is not None:
        require_name("decimal mark", decimal, DECIMAL_MARKS)
    content = read_bytes(locate(source))
    try:
        table = parse(content, encoding, header, DECIMAL_MARKS.get(decimal or "", ""), schema)
        table.unknown = tuple(listed(unknown))
        yield table
    except MdtreeError as error:
        raise MdtreeError(f"{source_name(source)}: {error}") from None
    for note in table.notes:
        tell(f"{source_name(source)}: {note}")


def parse(
    content: bytes, encoding: str | None, header: bool | None, mark: str, schema: Schema | None
) -> Table:
    """Return the columns of a file in any of the formats, which is told from its contents."""
    if content.startswith(WORKBOOKS):
        from mdtree.files.workbook import first_sheet

        mark = mark or "."
        records = first_sheet(content, mark)
    elif is_arff(text := decode(content, encoding)):
        from mdtree.files.arff import read_arff

        if header is not None:
            raise MdtreeError("ARFF declares its own names; leave out --header and --no-header")
        return read_arff(text)
    elif "".join(text.lstrip()[:100].split()).startswith(('{"', '[{"')):
        raise MdtreeError("this is JSON, not a table; give a CSV, TSV, ARFF or .xlsx file")
    else:
        records = records_in(text, schema)
    table = table_from(records, header, schema)
    table.decimal = mark
    if schema is None:
        return table
    from mdtree.files.new_rows import with_names_of

    return with_names_of(schema, table, header)


def is_arff(text: str) -> bool:
    """Return whether the text starts, after any comments, as an ARFF file does."""
    lines = (line.lstrip() for line in io.StringIO(text[:1_000_000]))
    first = next((line for line in lines if line and line[0] != "%"), "")
    return first.lower().split()[:1] in (["@relation"], ["@attribute"])
