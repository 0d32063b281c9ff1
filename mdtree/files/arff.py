"""Reading Weka's ARFF format, with dense rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from mdtree.errors import MdtreeError
from mdtree.inputs.table import Column, Table

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
TOKEN = rf"""(?a){QUOTED}|%.*|[{{}}'"]|[^\s,{{}}%'"][^\s,{{}}%]*"""
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
DATE_LETTERS = dict(zip("yMdHhmsSaEZX", "YmdHIMSfpazz"))  # Java's for a date's parts, and Python's
DATE_FIELDS = {"yy": "y", "MMM": "b", "MMMM": "B", "EEEE": "A"}  # here the length matters too


def read_arff(text: str) -> Table:
    r"""Return the table, with each column's kind and values as the header declares them.

    >>> header = "@relation r\n@attribute x real\n@attribute 'the class' {no, yes}\n"
    >>> [column.cells for column in read_arff(header + "@data\n1.5, yes\n?, no").columns]
    [('1.5', None), ('yes', 'no')]
    """
    lines = lines_of_tokens(text)
    declarations = list(read_header(lines))
    rows = {number: read_row(tokens, number, len(declarations)) for number, tokens in lines}
    if not rows:
        raise MdtreeError("there are no rows after @data; add some")
    columns = [
        checked_column(replace(column, cells=cells, rows=list(rows)), date_format)
        for (column, date_format), cells in zip(declarations, zip(*rows.values()))
    ]
    return Table(columns)


def lines_of_tokens(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each line's number, with its words, quoted strings and braces. Skip the comments."""
    for number, line in enumerate(text.split("\n"), 1):
        tokens = re.findall(TOKEN, line)
        if "'" in tokens or '"' in tokens:
            raise MdtreeError(f"row {number} has a quote that is not closed; close it")
        if tokens and tokens[0][0] != "%":
            yield number, tokens[:-1] if tokens[-1][0] == "%" else tokens


def read_header(lines: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[Column, str]]:
    """Yield the declaration of each attribute, and stop at @data."""
    for number, (keyword, *rest) in lines:
        if keyword.lower() == "@data":
            return
        if keyword.lower() == "@attribute" and len(rest) > 1:
            yield declaration(unquote(rest[0]), rest[1:], number)
        elif keyword.lower() != "@relation":
            raise MdtreeError(f"row {number} should be @attribute NAME TYPE, or @data; correct it")
    raise MdtreeError("there is no @data line; put one between the attributes and the rows")


def declaration(name: str, kind: list[str], number: int) -> tuple[Column, str]:
    """Return an empty column of the declared kind, and its date format if it has one."""
    if kind[0] == "{" and kind[-1] == "}":
        values = tuple(dict.fromkeys(map(unquote, kind[1:-1])))
        return Column(name, (), (), declared="categorical", values=values), ""
    if kind[0].lower() == "string":
        return Column(name, (), (), declared="categorical"), ""
    if re.match(r"(?i)(numeric|real|integer)\b", kind[0]):
        return Column(name, (), (), declared="numeric"), ""
    if kind[0].lower() == "date":
        date_format = unquote(kind[1]) if kind[1:] else "yyyy-MM-dd'T'HH:mm:ss"
        return Column(name, (), ()), date_format
    raise MdtreeError(
        f"row {number}: cannot read the type {' '.join(kind)!r} of attribute {name!r}; "
        "make it numeric, string, date, or a list of values in { } on one line"
    )


def read_row(tokens: list[str], number: int, width: int) -> list[str | None]:
    """Return the values in a row of data, with None for each that is unknown."""
    if "{" in tokens:
        kind = "is a sparse ARFF row" if tokens[0] == "{" else "has an instance weight"
        raise MdtreeError(f"row {number} {kind}; write just one value for each attribute")
    if len(tokens) != width:
        raise MdtreeError(
            f"row {number} has {len(tokens)} values, but there are {width} attributes; "
            "write ? for an unknown value, and put quotes around any with a space"
        )
    return [None if token == "?" else unquote(token) for token in tokens]


def unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), token[1:-1])


def checked_column(column: Column, date_format: str) -> Column:
    """Return the column with any dates written year first, if every cell fits the declaration."""
    values, python_format = set(column.values), strptime_format(date_format)
    dates = {}
    for cell in column.counts:
        if values and cell not in values:
            raise column.error(cell, "is not declared; correct it, or add it to @attribute")
        try:
            if date_format:
                dates[cell] = datetime.strptime(cell, python_format).isoformat()
        except (ValueError, re.error):
            raise column.error(cell, f"cannot be read as {date_format!r}; correct one") from None
    return replace(column, cells=list(map(dates.get, column.cells))) if dates else column


def strptime_format(java_format: str) -> str:
    """Return one of Java's date formats in Python's notation.

    >>> strptime_format("yyyy-MM-dd'T'HH:mm")
    '%Y-%m-%dT%H:%M'
    """
    pieces = (piece[0] for piece in re.finditer(r"'[^']*'|(.)\1*", java_format))
    letters = ((DATE_FIELDS.get(piece) or DATE_LETTERS.get(piece[0]), piece) for piece in pieces)
    return "".join(f"%{letter}" if letter else piece.strip("'") for letter, piece in letters)
