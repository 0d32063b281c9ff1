"""Reading one cell as a value of an attribute that is already known."""

from dataclasses import dataclass
from math import inf, isinf
from typing import Any, NamedTuple

from mdtree.data.schema import Attribute, Value
from mdtree.errors import MdtreeError
from mdtree.inputs.numerals import TRUTH_VALUES, is_known, number_with, split_sign
from mdtree.inputs.spellings import Lookup, are_one_value, category_text, fold, spelling_key
from mdtree.inputs.times import STYLES, time_text, time_value

UNIT_NAMES = {"": "plain numbers", "%": "percentages"}
EXAMPLES = {"date": "a date such as 2024-12-31", "duration": "a duration such as 1:30:00"}
TIME_SCALES = {"date": "milliseconds since 1970", "duration": "seconds"}


class Notation(NamedTuple):
    """How a column was written in the training data. New rows are read in the same way."""

    unit: str = ""  # "%", a currency sign, "date" or "duration"
    decimal: str = ""  # the decimal mark, if a number could not be read without knowing it
    unknown: tuple[str, ...] = ()  # further ways to write an unknown value
    as_typed: bool = False  # no other spelling matches a category
    unrecorded: bool = False  # saved in format 1, so any unit and any spelling will do
    levels: tuple[str, ...] = ()  # ordered categories, lowest first; they count as 0, 1, 2, ...
    style: str = ""  # of dates or durations, such as "day-first" or "h:mm"; see times.py

    @property
    def scale(self) -> str:
        """What the column's numbers stand for. It is empty if they are written as numbers."""
        if self.levels:
            return f"steps from {self.levels[0]} = 0 to {self.levels[-1]} = {len(self.levels) - 1}"
        return TIME_SCALES.get(self.unit, "")


PLAIN = Notation()


@dataclass(frozen=True, eq=False)
class WrittenAttribute(Attribute):
    """An attribute that remembers its notation. It equals any whose values mean the same."""

    notation: Notation = PLAIN

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Attribute) and meaning(self) == meaning(other)

    __hash__ = Attribute.__hash__

    def text(self, value: Value) -> str:
        """Return a value as the column writes it: as a date, a duration or an ordered category.

        A number between two ordered categories gets the lower name, which makes `<=` and `>` true.

        >>> level = WrittenAttribute("level", None, Notation(levels=("low", "mid", "high")))
        >>> level.text(1), level.text(1.5), level.text(None)
        ('mid', 'mid', '?')
        """
        if isinstance(value, int | float):
            if 0 <= value < len(self.notation.levels):
                return self.notation.levels[int(value)]
            if self.notation.unit in TIME_SCALES:
                return time_text(value, self.notation.unit, self.notation.style)
        return super().text(value)


def attribute_with(name: str, values: tuple[str, ...] | None, notation: Notation) -> Attribute:
    """Return an attribute that carries its notation, unless that is the plain one."""
    return WrittenAttribute(name, values, notation) if any(notation) else Attribute(name, values)


def notation_of(attribute: Attribute) -> Notation:
    """Return how an attribute's column was written."""
    return attribute.notation if isinstance(attribute, WrittenAttribute) else PLAIN


def meaning(attribute: Attribute) -> tuple[Any, ...]:
    """Return all that decides what an attribute's values stand for."""
    notation = notation_of(attribute)
    return attribute.name, attribute.values, notation.unit, notation.levels


class TargetName(str):
    """The name of the column that a regression tree predicts, with how that column was written."""

    attribute: Attribute

    @classmethod
    def of(cls, attribute: Attribute) -> "TargetName":
        name = cls(attribute.name)
        name.attribute = attribute
        return name


class ReadNumber(float):
    """A number that was read from a percentage or an ordered category, so it is not read again."""


def read_number(cell: Any, notation: Notation, mark: str = ".") -> float | None:
    """Return a cell's number, or None if it is unknown.

    >>> read_number("12%", Notation(unit="%")), read_number("NA", Notation())
    (12.0, None)
    """
    if cell is None or (notation.unknown and category_text(cell) in notation.unknown):
        return None
    unit = notation.unit
    if not isinstance(cell, str):
        number: float | None = float(cell) if abs(cell) < 2**1024 else inf
        if unit == "%" and 0 < abs(cell) < 1 and not isinstance(cell, ReadNumber):
            unit = ""  # it will be refused, since 0.12 may mean 12% or 0.12%
    elif not is_known(cell):
        return None
    elif unit in STYLES:
        number = read_time(cell, unit, notation.style)
    else:
        number, unit = number_with(TRUTH_VALUES.get(fold(cell), cell), mark), split_sign(cell)[1]
    if number is None:
        kind = EXAMPLES.get(unit, "a number")
        raise MdtreeError(f"is not {kind}; correct it, or write ? for unknown")
    if isinf(number):
        raise MdtreeError("is infinite; give a finite number, or write ? for unknown")
    if unit != notation.unit and (number or notation.unit != "%"):  # 0 is 0% on any scale
        require_unit(unit, notation)
    return ReadNumber(number) if unit == "%" else number


def read_time(text: str, unit: str, style: str) -> float | None:
    """Return a date or a duration in this style. With none, it must be readable in only one way."""
    values = {time_value(text, each) for each in ([style] if style else STYLES[unit])} - {None}
    return values.pop() if len(values) == 1 else None


def require_unit(unit: str, notation: Notation) -> None:
    """Refuse a number that may be on another scale. A currency sign may be left off."""
    is_bare_amount = "" in (unit, notation.unit) and "%" not in (unit, notation.unit)
    if not is_bare_amount and not notation.unrecorded:
        name = UNIT_NAMES.get(notation.unit, f"amounts in {notation.unit}")
        raise MdtreeError(f"is not written like the column's {name}; write them all alike")


def read_category(cell: Any, lookup: Lookup, notation: Notation) -> str | None:
    """Return the category that a cell stands for, or None if training never saw it.

    Another spelling will do, unless training showed that spellings matter in this column.

    >>> lookup = Lookup(["False", "True"])
    >>> [read_category(cell, lookup, Notation()) for cell in (" TRUE", 0, "gale")]
    ['True', 'False', None]
    """
    text = category_text(cell)
    found: list[str] = [] if cell is None else lookup.find(text)
    if not found or found == [text]:
        return text if found else None
    if notation.unrecorded:  # any spelling will do, and the nearest is best
        return next((value for value in found if fold(value) == fold(text)), found[0])
    is_exact = notation.as_typed or lookup.has_similar_values
    if len(found) > 1 or (is_exact and isinstance(cell, str)):
        return None
    [value] = found  # as 1 stands for True, or as Yes for yes
    if spelling_key(text) == spelling_key(value) and not are_one_value([text, value], lookup.exact):
        raise MdtreeError(f"may or may not be {value!r}; spell it so, or fit with --as-typed")
    return value
