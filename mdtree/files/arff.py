"""Reading Weka's ARFF format, with dense rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from mdtree.errors import MdtreeError
from mdtree.inputs.table import Column, Table

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
# A token is a quoted string, a comment, a brace, a quote that is never closed, or a word.
TOKEN = rf"""(?a){QUOTED}|%.*|[{{}}'"]|[^\s,{{}}%'"][^\s,{{}}%]*"""
TYPE = r"(?i)(numeric|real|integer)\b|(string|date)( |$)|\{ .*\}$"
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
        as_declared(Column(unquote(name), cells, list(rows)), kind.lower(), details)
        for (name, kind, *details), cells in zip(declarations, zip(*rows.values()))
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


def read_header(lines: Iterator[tuple[int, list[str]]]) -> Iterator[list[str]]:
    """Yield the tokens after each @attribute, which are a name and a type. Stop at @data."""
    for number, (keyword, *rest) in lines:
        if keyword.lower() == "@data":
            return
        if keyword.lower() == "@attribute" and len(rest) > 1:
            if not re.match(TYPE, kind := " ".join(rest[1:])):
                raise MdtreeError(
                    f"row {number}: cannot read the type {kind!r} of attribute {rest[0]!r}; "
                    "make it numeric, string, date, or a list of values in { } on one line"
                )
            yield rest
        elif keyword.lower() != "@relation":
            raise MdtreeError(f"row {number} should be @attribute NAME TYPE, or @data; correct it")
    raise MdtreeError("there is no @data line; put one between the attributes and the rows")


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


def as_declared(column: Column, kind: str, details: list[str]) -> Column:
    """Return a column of the declared kind. `details` holds a date's format, or the values."""
    if kind == "date":
        return with_iso_dates(column, unquote(details[0]) if details else "yyyy-MM-dd'T'HH:mm:ss")
    values = dict.fromkeys(map(unquote, details[:-1])) if kind == "{" else {}
    if values and (others := [cell for cell in column.counts if cell not in values]):
        raise column.error(others[0], "is not declared; correct it, or add it to @attribute")
    declared = "categorical" if kind in ("{", "string") else "numeric"
    return replace(column, declared=declared, values=tuple(values))


def with_iso_dates(column: Column, java_format: str) -> Column:
    """Return the column with its dates written year first, which is how any file may have them."""
    python_format, dates = re.sub(r"'[^']*'|(.)\1*", python_field, java_format), {}
    for cell in column.counts:
        try:
            dates[cell] = datetime.strptime(cell, python_format).isoformat()
        except (ValueError, re.error):
            raise column.error(cell, f"cannot be read as {java_format!r}; correct one") from None
    return replace(column, cells=list(map(dates.get, column.cells)))


def python_field(piece: re.Match[str]) -> str:
    """Return a piece of a Java date format as Python writes it: yyyy becomes %Y, and 'T' is T."""
    letter = DATE_FIELDS.get(piece[0]) or DATE_LETTERS.get(piece[0][0])
    return f"%{letter}" if letter else piece[0].strip("'")
