"""Reading a table's rows in the terms of the columns that a tree was grown on."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from mdtree.data.schema import Attribute, Label, Row, Schema, Value
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import Notation, ReadNumber, notation_of, read_category, read_number
from mdtree.inputs.numerals import is_ambiguous, is_known, number_with, split_sign
from mdtree.inputs.spellings import Lookup
from mdtree.inputs.table import Column, Table, first_few, rows_text
from mdtree.inputs.times import STYLES, time_value

DATE_FORM = "dates such as 2024-12-31 23:59, with any zone as +01:00"
POINT_CURRENCIES = ("$", "£", "¥", "₹")  # with these signs, 1,200 is twelve hundred


def rows_in(schema: Schema, table: Table) -> list[Row]:
    """Return the table's rows with the schema's columns, which are found by name."""
    columns = table.columns
    if table.names != list(schema.names):
        columns = [column_for(name, table, schema) for name in schema.names]
    return list(zip(*(read_column(*pair, table) for pair in zip(schema.attributes, columns))))


def column_for(name: str, table: Table, schema: Schema) -> Column:
    """Return the column of this name, which must not belong to another attribute."""
    column = table.find(name)
    if column is None or (column.name != name and column.name in schema.names):
        raise MdtreeError(
            f"there is no column {name!r}, which the tree was grown on; "
            f"add it, or rename one of {first_few(table.names)}"
        )
    return column


def read_column(attribute: Attribute, column: Column, table: Table) -> Sequence[Value]:
    """Return the column's cells as values of the attribute."""
    notation = notation_of(attribute)
    column = column if notation.as_typed else column.without(table.unknown + notation.unknown)
    if notation.levels:
        return read_levels(notation.levels, column, table)
    if attribute.values is None:
        return read_numbers(attribute, column, table)
    if {*column.cells} <= {None, *attribute.values}:
        return column.cells
    lookup = Lookup(attribute.values)
    values = read_each(column, lambda cell: read_category(cell, lookup, notation), {})
    found = dict(zip(column.cells, values))
    if unseen := dict.fromkeys(t for t in column.counts if found[t] is None and is_known(t)):
        rows = [row for row, cell in zip(column.rows, column.cells) if cell in unseen]
        problem = f"{first_few(list(unseen))} never seen in training, so treated as unknown"
        table.notes.append(f"column {column.name!r}, {rows_text(rows)}: {problem}")
    return values


def read_levels(levels: tuple[str, ...], column: Column, table: Table) -> Sequence[float | None]:
    """Return each cell's position among some ordered categories.

    New text that is not among them is unknown. In training, or as a number, it is a mistake.
    """
    if column.types == {ReadNumber}:
        return column.cells
    names = read_column(Attribute(column.name, levels), column, table)
    if column.levels == levels or str not in column.types:
        for cell, name in zip(column.cells, names):
            if name is None and cell is not None and is_known(str(cell)):
                raise column.error(cell, f"is not one of the levels {first_few(levels)}")
    positions: dict[Value, float] = {level: ReadNumber(i) for i, level in enumerate(levels)}
    return list(map(positions.get, names))


def read_numbers(attribute: Attribute, column: Column, table: Table) -> Sequence[float | None]:
    """Return the column's cells as numbers. Those that need no checking take a quicker way."""
    notation = notation_of(attribute)
    is_plain = notation.unit not in ("%", "date", "duration") and not notation.unknown
    if is_plain and column.is_ready:
        return [None if cell is None else float(cell) for cell in column.cells]
    if notation.unit in STYLES:
        notation = notation._replace(style=time_style(column, table, notation))
    mark = decimal_mark(column, table, notation)
    known = column.plain_numbers[mark] if is_plain else {}
    return read_each(column, lambda cell: read_number(cell, notation, mark), known)


def read_each(column: Column, read: Callable[[Any], Any], known: dict[Any, Any]) -> list[Any]:
    """Return the value of each cell. A cell is read only once, and not at all if it is `known`."""
    values = dict(known)
    for cell in dict.fromkeys(column.cells):
        if cell not in values:
            try:
                values[cell] = read(cell)
            except MdtreeError as problem:
                raise column.error(cell, str(problem)) from None
    return list(map(values.get, column.cells))


def time_style(column: Column, table: Table, notation: Notation) -> str:
    """Return the one style in which all the column's dates or durations can be read.

    If several fit, --dates decides, and then the training data. Durations must keep their style.
    """
    styles = STYLES.get(notation.unit, [*STYLES["date"], *STYLES["duration"]])
    if notation.style in STYLES["duration"]:
        styles = [notation.style]
    ruled_out = {"day-first", "month-first"} - {table.dates} if table.dates else set()
    styles, texts = [style for style in styles if style not in ruled_out], column.words
    fitting = [s for s in styles if all(time_value(text, s) is not None for text in texts)]
    if not fitting:  # so we point to a cell that does not fit the likeliest style
        unread = {s: [text for text in texts if time_value(text, s) is None] for s in styles}
        style = min(styles, key=lambda s: len(unread[s]))
        form = (notation.style or "h:mm:ss") if style in STYLES["duration"] else DATE_FORM
        cure = "" if notation.unit else f", or pass {table.options_for_words(column)}"
        problem = f"cannot be put in order; write the whole column as {form}{cure}"
        raise column.error(unread[style][0], problem)
    chosen = [style for style in (table.dates, notation.style) if style in fitting]
    # Two styles with the names of months may both fit "May 5, 2024", but they agree on the date.
    if texts and not chosen and len([style for style in fitting if "first" in style]) > 1:
        flags = " or ".join(f"--dates {style}" for style in fitting)
        cure = f"pass {flags}" if table.is_file else "give it as a date"
        raise column.error(texts[0], f"could be {' or '.join(fitting)}; {cure}")
    return (chosen or fitting)[0]


def decimal_mark(column: Column, table: Table, notation: Notation) -> str:
    """Return the mark that the user gave, or else the only one that the column's numbers allow.

    If they allow both, and 1,234 or 1.234 is among them, other evidence must decide: the other
    columns, then the training data, then what is usual.
    """
    if column.declared:  # ARFF always has a decimal point
        return "."
    marks = {table.decimal} & column.marks if table.decimal else column.marks
    if not marks:
        mark = table.decimal or "."
        other = next(text for text in column.numerals if number_with(text, mark) is None)
        name = "comma among decimal points" if mark == "." else "point among decimal commas"
        cure = "write them alike" + (", or pass the other --decimal mark" if column.marks else "")
        raise column.error(other, f"has a decimal {name}; {cure}")
    formatted = (text for mark in sorted(marks) for text in column.formatted(mark))
    doubtful = next(filter(is_ambiguous, formatted), None)
    if doubtful is None or table.decimal:
        return max(marks)  # if both marks will do, this is the point
    if len(marks) == 2:
        marks = table.marks or {*notation.decimal} or usual_mark(doubtful, column, table, notation)
    if len(marks) != 1 or could_be_mistyped(doubtful, max(marks), column):
        cure = "pass --decimal point or --decimal comma" if table.is_file else "give it as a number"
        raise column.error(doubtful, f"could hold decimals or thousands; {cure}")
    return max(marks)


def usual_mark(text: str, column: Column, table: Table, notation: Notation) -> set[str]:
    """Return the mark that goes with the currency or the separator, if nothing speaks against it.

    Files with semicolons have decimal commas, and others have points. But 1.200 beside 950 may
    well be twelve hundred: a program that wrote 950 would have written 1.2.
    """
    # A tree saved in format 1 keeps that release's rule, so that it predicts as it did.
    if notation.unrecorded and ("." in text or table.separator == ";"):
        return set(".,") & set(text)
    if "," in text and table.separator != ";" and split_sign(text)[1] in POINT_CURRENCIES:
        return {"."}
    has_hundreds = any(re.fullmatch(r"\D*\d\d\d\D*", other) for other in column.numerals)
    has_final_zero = any(re.search(r"\.\d\d0", other) for other in column.numerals)
    if has_hundreds and (has_final_zero or table.separator != ","):
        return set()
    return {"," if table.separator == ";" else "."} & set(text)


def could_be_mistyped(text: str, mark: str, column: Column) -> bool:
    """Return whether 1,234 stands among numbers like 2.75, with none like 1,234.5 to explain it."""
    with_decimals = [other for other in column.numerals if mark in other]
    is_grouped = any("." in other and "," in other for other in with_decimals)
    return mark not in text and bool(with_decimals) and not is_grouped


def class_positions(schema: Schema, labels: Sequence[Label]) -> list[int | None]:
    """Return each label's position among the classes, or None if it is not one of them."""
    lookup = Lookup(schema.classes)
    found = {label: lookup.find(label) for label in set(labels)}
    positions = {label: schema.classes.index(c[0]) for label, c in found.items() if len(c) == 1}
    return list(map(positions.get, labels))
