"""Showing a threshold on dates or durations as a date or a duration, and not as a number."""

import re
from dataclasses import replace
from typing import Any

from mdtree.data.schema import Schema
from mdtree.inputs.cells import notation_of
from mdtree.inputs.numerals import quantity
from mdtree.tree.splits import Line, Polynomial, Quadrant, Split, Threshold


def with_times(split: Split, schema: Schema) -> Split:
    """Return a test to print, with text for each threshold that is a date or a duration."""
    units = [unit_of(schema, attribute) for attribute in split.attributes]
    if type(split) is Threshold:
        return replace(split, value=time_text(split.value, *units))
    if type(split) is Quadrant:
        x, y = map(time_text, split.corner, units)
        return replace(split, corner=(x, y))
    # A vertical or horizontal line is a threshold too. Rounding for print makes it a `Polynomial`.
    if type(split) is Line and {split.a, split.b} == {0, 1}:
        return replace(split, c=time_text(split.c, *units))
    if type(split) is Polynomial and split.coefficients == (1,) and len(split.terms[0]) == 1:
        return replace(split, bound=time_text(split.bound, *units))
    return split


def unit_of(schema: Schema, attribute: int) -> str:
    """Return "date" or "duration" if an attribute holds those, and otherwise an empty string."""
    unit = notation_of(schema.attributes[attribute]).unit
    return unit if unit in ("date", "duration") else ""


def time_text(number: float, unit: str) -> Any:
    """Return text that mdtree reads as exactly this number, or the number if there is none.

    >>> time_text(86_400_000, "date"), time_text(43_200_000, "date"), time_text(5400, "duration")
    ('1970-01-02', '1970-01-01 12:00 UTC', '1:30')
    >>> time_text(1500, "date"), time_text(1.5, "duration")
    ('1970-01-01 00:00:01.500 UTC', '0:00:01.500')
    """
    if unit not in ("date", "duration"):
        return number
    from datetime import datetime, timedelta

    try:
        if unit == "date":
            text = f"{datetime(1970, 1, 1) + timedelta(milliseconds=number)} UTC"
        elif 0 <= number < 100 * 3600 and number % 1 == 0:
            minutes, seconds = divmod(int(number), 60)
            text = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
        else:
            text = str(timedelta(seconds=number))
    except OverflowError:
        return number
    text = text.removesuffix(" 00:00:00 UTC").replace(":00 UTC", " UTC")
    text = re.sub(r"(\.\d{3})000", r"\1", text)  # 0.500000 seconds becomes 0.500
    return text if quantity(text, ".")[0] == number else number
