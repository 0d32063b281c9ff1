"""Weka's ARFF format, with dense rows."""

import re
from collections.abc import Iterator

from mdtree.data.schema import Attribute
from mdtree.errors import MdtreeError
from mdtree.files.table import Cell, Column, Table

Lines = Iterator[tuple[int, str]]

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
TOKEN = rf"""{QUOTED}|%.*|[{{}}'"]|[^\s,{{}}%'"][^\s,{{}}%]*"""  # commas and spaces only part them
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def is_arff(text: str) -> bool:
    """Does the text start, after any comments, as an ARFF file does?"""
    first = re.search(r"(?m)^[ \t]*[^%\s].*", text)
    return bool(first and re.match(r"(?i)\s*@(relation|attribute)\b", first[0]))


def read_arff(text: str) -> Table:
    r"""The table, with each column's kind and values as the header declares them.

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
    columns = [
        Column(name, cells, numbers, declared)
        for (name, declared), cells in zip(declarations, zip(*rows.values()))
    ]
    for column in columns:
        refuse_undeclared(column)
    return Table(columns)


def read_header(lines: Lines) -> Iterator[tuple[str, Attribute | None]]:
    for number, line in lines:
        keyword, *rest = tokens(line, number) or [""]
        if keyword.lower() == "@data":
            return
        if keyword.lower() == "@attribute" and len(rest) > 1:
            name = unquote(rest[0])
            yield name, declaration(name, rest[1:], number)
        elif keyword.lower() not in ("", "@relation"):
            raise MdtreeError(f"row {number} should be @attribute NAME TYPE, or @data; correct it")
    raise MdtreeError("there is no @data line; put one between the attributes and the rows")


def declaration(name: str, kind: list[str], number: int) -> Attribute | None:
    """The attribute. Strings and dates declare no values, and so are read as in a CSV file."""
    if kind[0] == "{" and kind[-1] == "}":
        return Attribute(name, tuple(dict.fromkeys(map(unquote, kind[1:-1]))))
    if re.match(r"(?i)(numeric|real|integer)\b", kind[0]):
        return Attribute(name)
    if kind[0].lower() in ("string", "date"):
        return None
    raise MdtreeError(
        f"row {number}: cannot read the type {' '.join(kind)!r} of attribute {name!r}; "
        "make it numeric, string, date, or a list of values in { } on one line"
    )


def read_data(lines: Lines, width: int) -> Iterator[tuple[int, list[Cell]]]:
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
    """A line's words, quoted strings and braces, without any comment at its end."""
    found = re.findall(TOKEN, line)
    if "'" in found or '"' in found:
        raise MdtreeError(f"row {number} has a quote that is not closed; close it")
    return found[:-1] if found and found[-1][0] == "%" else found


def unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), token[1:-1])


def refuse_undeclared(column: Column) -> None:
    if column.declared and column.declared.values is not None:
        values = set(column.declared.values)
        for cell in column.counts:
            if cell not in values:
                raise column.error(cell, "is not declared; correct it, or add it to @attribute")
