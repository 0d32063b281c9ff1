"""Reading Weka's ARFF format, with dense rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from mdtree.errors import MdtreeError
from mdtree.inputs.table import Column, Table

Lines = Iterator[tuple[int, str]]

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
    lines = enumerate(text.split("\n"), 1)
    declarations = list(read_header(lines))
    rows = dict(read_data(lines, len(declarations)))
    if not rows:
        raise MdtreeError("there are no rows after @data; add some")
    columns = zip(declarations, zip(*rows.values()))
    return Table([filled(*declared, cells, list(rows)) for declared, cells in columns])


def read_header(lines: Lines) -> Iterator[tuple[Column, str]]:
    for number, line in lines:
        keyword, *rest = tokens(line, number) or [""]
        if keyword.lower() == "@data":
            return
        if keyword.lower() == "@attribute" and len(rest) > 1:
            yield declaration(unquote(rest[0]), rest[1:], number)
        elif keyword.lower() not in ("", "@relation"):
            raise MdtreeError(f"row {number} should be @attribute NAME TYPE, or @data; correct it")
    raise MdtreeError("there is no @data line; put one between the attributes and the rows")


def declaration(name: str, kind: list[str], number: int) -> tuple[Column, str]:
    """Return an empty column of the declared kind, and its date format if it has one."""
    numeric, categorical = (Column(name, (), (), declared=k) for k in ("numeric", "categorical"))
    if kind[0] == "{" and kind[-1] == "}":
        return replace(categorical, values=tuple(dict.fromkeys(map(unquote, kind[1:-1])))), ""
    if kind[0].lower() == "string":
        return categorical, ""
    if re.match(r"(?i)(numeric|real|integer)\b", kind[0]):
        return numeric, ""
    if kind[0].lower() == "date":
        return numeric, unquote(kind[1]) if kind[1:] else "yyyy-MM-dd'T'HH:mm:ss"
    raise MdtreeError(
        f"row {number}: cannot read the type {' '.join(kind)!r} of attribute {name!r}; "
        "make it numeric, string, date, or a list of values in { } on one line"
    )


def read_data(lines: Lines, width: int) -> Iterator[tuple[int, list[str | None]]]:
    for number, line in lines:
        row = tokens(line, number)
        if not row:
            continue
        if "{" in row:
            kind = "is a sparse ARFF row" if row[0] == "{" else "has an instance weight"
            raise MdtreeError(f"row {number} {kind}; write just one value for each attribute")
        if len(row) != width:
            raise MdtreeError(
                f"row {number} has {len(row)} values, but there are {width} attributes; "
                "write ? for an unknown value, and put quotes around any with a space"
            )
        yield number, [None if token == "?" else unquote(token) for token in row]


def tokens(line: str, number: int) -> list[str]:
    """Return a line's words, quoted strings and braces, without any comment at its end."""
    found = re.findall(TOKEN, line)
    if "'" in found or '"' in found:
        raise MdtreeError(f"row {number} has a quote that is not closed; close it")
    return found[:-1] if found and found[-1][0] == "%" else found


def unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), token[1:-1])


def filled(column: Column, date_format: str, cells: Sequence[Any], rows: list[int]) -> Column:
    """Return a declared column with its cells, once each is seen to fit the declaration."""
    column = replace(column, cells=cells, rows=rows)
    values, python_format = set(column.values), strptime_format(date_format)
    for cell in column.counts if values or date_format else ():
        if values and cell not in values:
            raise column.error(cell, "is not declared; correct it, or add it to @attribute")
        try:
            if date_format:
                column.dates[cell] = datetime.strptime(cell, python_format).isoformat()
        except (ValueError, re.error):
            raise column.error(cell, f"cannot be read as {date_format!r}; correct one") from None
    return column


def strptime_format(java_format: str) -> str:
    """Return one of Java's date formats in Python's notation.

    >>> strptime_format("yyyy-MM-dd'T'HH:mm")
    '%Y-%m-%dT%H:%M'
    """
    pieces = (piece[0] for piece in re.finditer(r"'[^']*'|(.)\1*", java_format))
    letters = ((DATE_FIELDS.get(piece) or DATE_LETTERS.get(piece[0]), piece) for piece in pieces)
    return "".join(f"%{letter}" if letter else piece.strip("'") for letter, piece in letters)
