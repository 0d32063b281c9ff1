"""Reading tables, and saving and loading trees.

A table goes from bytes to text (source), to columns of text (delimited or arff), and then to a
training set (training) or to rows in the terms of a tree that exists already (matching).

On the way, delimited cuts the text into rows (records) and finds the data among them (margins,
header). Training tells each column's kind (kinds), reads its numbers (numeric, numerals) and points
out what may be a mistake (advice).
"""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mdtree.data.schema import Row, Schema
from mdtree.errors import MdtreeError
from mdtree.files.arff import is_arff, read_arff
from mdtree.files.delimited import read_delimited
from mdtree.files.matching import named_by_position, names_could_be_a_row, new_rows
from mdtree.files.source import Source, decode, locate, read_bytes, source_name
from mdtree.files.table import Table
from mdtree.files.training import Names, training_set
from mdtree.inputs.dataset import Dataset


def read(
    source: Source,
    *,
    target: str | None = None,
    ignore: Names = (),
    categorical: Names = (),
    encoding: str | None = None,
    header: bool | None = None,
) -> Dataset:
    """A training set from a CSV, TSV or ARFF file, a bundled table's name, or "-" for stdin.

    The class is the column `target`, or else the last. `header` says whether the first row holds
    names, where the file leaves that in doubt. Whatever you should know about the reading, such as
    rows left out, comes as a warning and is kept in the dataset's `notes`.

    >>> read("golf", target="Windy", ignore=["Class"]).names
    ['Outlook', 'Temperature', 'Humidity']
    """
    with open_table(source, encoding, header) as table:
        data = training_set(table, target, ignore, categorical)
    warn(source, data.notes)
    return data


def read_rows(
    source: Source, schema: Schema, *, encoding: str | None = None, header: bool | None = None
) -> list[Row]:
    """Rows to predict, read in the terms of a tree's schema. The file needs no class column.

    >>> read_rows("golf-test", read("golf").schema)[0]
    ('Sunny', 'Hot', 'High', 'False')
    """
    with open_table(source, encoding, header, schema) as table:
        rows, _, notes = new_rows(table, schema)
    warn(source, notes)
    return rows


@contextmanager
def open_table(
    source: Source, encoding: str | None, header: bool | None, schema: Schema | None = None
) -> Iterator[Table]:
    """The source's columns. Any complaint about them, here or in the caller, names the file."""
    content = read_bytes(locate(source))
    try:
        yield parse(decode(content, encoding), header, schema)
    except MdtreeError as error:
        raise MdtreeError(f"{source_name(source)}: {error}") from None


def parse(text: str, header: bool | None, schema: Schema | None) -> Table:
    """The text's columns. With a schema, they are rows for a tree that exists already."""
    if is_arff(text):
        if header is not None:
            raise MdtreeError("ARFF declares its own names; leave out --header and --no-header")
        return read_arff(text)
    if text.lstrip()[:100].replace(" ", "").replace("\n", "").startswith(('{"', '[{"')):
        raise MdtreeError("this is JSON, not a table; give a CSV, TSV or ARFF file")
    if schema is None:
        return read_delimited(text, header)
    table = read_delimited(text, header, [*schema.names, schema.target])
    if header is None and names_could_be_a_row(table, schema):
        table.notes.append("took the first row for the names; if it is data, pass --no-header")
    return named_by_position(table, schema) if header is False else table


def warn(source: Source, notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(f"{source_name(source)}: {note}", stacklevel=3)
