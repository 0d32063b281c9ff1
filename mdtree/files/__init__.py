"""Reading tables from files, and saving and loading trees.

A file is read in three steps:
1. Its bytes (source) become rows of text (records, or workbook).
2. The rows become a table of named columns (header and totals, or arff).
3. The table becomes a training set (training), or rows for a tree that exists already (new_rows).

What the cells mean is decided in inputs/, as it is for rows in memory.
"""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mdtree.data.schema import Row, Schema
from mdtree.errors import MdtreeError
from mdtree.files.header import table_from
from mdtree.files.new_rows import with_names_of
from mdtree.files.options import DECIMAL_MARKS, ReadingOptions
from mdtree.files.records import records_in
from mdtree.files.source import Source, decode, locate, read_bytes, source_name
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.rows import rows_in
from mdtree.inputs.table import Table, listed

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods files begin, and .xls


def read(source: Source, **options: Any) -> Dataset:
    """Return the training set in a CSV, TSV, ARFF or .xlsx file, a bundled table, or "-" for stdin.

    The class is the column `target`, or else the last. docs/files.md describes the other options.
    Anything that you should know about the reading, such as rows left out, comes as a warning and
    is kept in the dataset's `notes`.

    >>> read("golf", target="Windy", ignore=["Class"]).names
    ['Outlook', 'Temperature', 'Humidity']
    """
    given = ReadingOptions(**options)
    with open_table(source, warn, None, given) as table:
        return training_set(table, given)


def read_rows(source: Source, schema: Schema, **options: Any) -> list[Row]:
    """Return a file's rows in the terms of a tree's schema. The file needs no class column.

    The options are `unknown`, `decimal`, `dates`, `sheet`, `encoding` and `header`, as for `read`.

    >>> read_rows("golf-test", read("golf").schema)[0]
    ('Sunny', 'Hot', 'High', 'False')
    """
    with open_table(source, warn, schema, ReadingOptions(**options)) as table:
        return rows_in(schema, table)


def warn(note: str) -> None:
    warnings.warn(note, stacklevel=5)  # five calls up is the line that called `read`


@contextmanager
def open_table(
    source: Source, tell: Callable[[str], None], schema: Schema | None, options: ReadingOptions
) -> Iterator[Table]:
    """Yield the source's columns, and afterwards pass each of the table's notes to `tell`.

    Every note names the file, and so does every error, here or in the caller. With a schema, the
    rows are for a tree that exists already.
    """
    content = read_bytes(locate(source))
    try:
        yield (table := parse(content, options, schema))
    except MdtreeError as error:
        raise MdtreeError(f"{source_name(source)}: {error}") from None
    for note in table.notes:
        tell(f"{source_name(source)}: {note}")


def parse(content: bytes, options: ReadingOptions, schema: Schema | None = None) -> Table:
    """Return the columns of a file in any of the formats, which is told from its contents."""
    header, mark = options.header, DECIMAL_MARKS.get(options.decimal or "", "")
    if content.startswith(WORKBOOKS):
        from mdtree.files.workbook import sheet_records

        mark = mark or "."
        table = table_from(sheet_records(content, options.sheet, mark), header, schema)
    elif is_arff(text := decode(content, options.encoding)):
        from mdtree.files.arff import read_arff

        if header is not None:
            raise MdtreeError("ARFF declares its own names; leave out --header and --no-header")
        table = read_arff(text)
    elif "".join(text.lstrip()[:100].split()).startswith(('{"', '[{"')):
        raise MdtreeError("this is JSON, not a table; give a CSV, TSV, ARFF or .xlsx file")
    else:
        table = table_from(records_in(text, schema), header, schema)
    table.decimal, table.dates = mark, options.dates or ""
    table.unknown = tuple(listed(options.unknown))
    return table if schema is None else with_names_of(schema, table, header)


def is_arff(text: str) -> bool:
    """Return whether the text begins with @relation or @attribute, after any comments."""
    return "@" in text and bool(re.match(r"(?i)(\s*%.*\n)*\s*@(relation|attribute)\s", text))
