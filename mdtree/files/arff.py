"""Reading Weka's ARFF format, with dense rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from mdtree.errors import MdtreeError
from mdtree.inputs.table import Column, Table

Lines = Iterator[tuple[int, str]]

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
TOKEN = rf"""(?a){QUOTED}|%.*|[{{}}'"]|[^\s,{{}}%'"][^\s,{{}}%]*"""
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
DATE_FIELDS = {  # Java's letters for the parts of a date, and Python's
    "yyyy": "%Y",
    "yy": "%y",
    "MMMM": "%B",
    "MMM": "%b",
    "MM": "%m",
    "M": "%m",
    "dd": "%d",
    "d": "%d",
    "HH": "%H",
    "H": "%H",
    "hh": "%I",
    "h": "%I",
    "mm": "%M",
    "ss": "%S",
    "SSS": "%f",
    "a": "%p",
    "EEE": "%a",
    "EEEE": "%A",
    "Z": "%z",
    "X": "%z",
    "XXX": "%z",
}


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
    numbers = list(rows)
    return Table(
        [
            checked(replace(column, cells=cells, rows=numbers), date_format)
            for (column, date_format), cells in zip(declarations, zip(*rows.values()))
        ]
    )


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
        if row[0] == "{":
            raise MdtreeError(
                f"row {number} is a sparse ARFF row; make it dense with Weka's SparseToNonSparse"
            )
        if "{" in row:
            raise MdtreeError(f"row {number} has an instance weight in {{ }}; remove the weights")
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


def checked(column: Column, date_format: str) -> Column:
    """Return the column with its dates read, once each cell is seen to fit the declaration."""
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
    return "".join(DATE_FIELDS.get(piece, piece.strip("'")) for piece in pieces)
