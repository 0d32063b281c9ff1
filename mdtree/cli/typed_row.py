"""A row given on the command line."""

import csv

from mdtree.cli.console import say
from mdtree.data.schema import Row, Schema
from mdtree.errors import MdtreeError
from mdtree.inputs.dataset import read_table


def typed_row(text: str, schema: Schema, flag: str) -> Row:
    """Return the values of a row that is typed as in a CSV file."""
    cells = [
        cell.strip() for cell in next(csv.reader(text.splitlines(), skipinitialspace=True), [])
    ]
    if len(cells) != len(schema.names):
        raise MdtreeError(f"{flag} needs a value or ? for each of {','.join(schema.names)}")
    [row] = read_table(schema, [cells])
    for attribute, cell, value in zip(schema.attributes, cells, row):
        if value is None and cell not in ("", "?"):
            say(f"{attribute.name} is never {cell!r} in the training rows, so it counts as unknown")
    return row
