"""Reading a single row with no table around it. Exported trees carry a copy of this code."""

from collections.abc import Mapping, Sequence
from typing import Any

from mdtree.errors import MdtreeError
from mdtree.inputs.cells import Notation, plain, read_category, read_number
from mdtree.inputs.in_memory import in_order
from mdtree.inputs.numerals import is_ambiguous, number_with
from mdtree.inputs.spellings import Lookup


def read_row(
    row: Any, attributes: Mapping[str, Sequence[str] | None], notations: Mapping[str, Notation]
) -> dict[str, Any]:
    """Return each attribute's value in a row, given its categories, or None if it is numeric.

    >>> read_row({"x": "1,5", "Wet": 1}, {"x": None, "wet": ("False", "True")}, {})
    {'x': 1.5, 'wet': 'True'}
    """
    values: dict[str, Any] = {}
    for name, cell in zip(attributes, map(plain, in_order(row, list(attributes), 1))):
        notation, categories = notations.get(name, Notation()), attributes[name]
        try:
            if categories is None:
                values[name] = read_number(cell, notation, mark_of(cell, notation))
            else:
                values[name] = read_category(cell, Lookup(categories), notation)
        except MdtreeError as problem:
            raise MdtreeError(f"column {name!r}: {cell!r} {problem}") from None
    return values


def mark_of(cell: Any, notation: Notation) -> str:
    """Return a cell's decimal mark. If it could be either, it is the one that training had."""
    if not isinstance(cell, str):
        return "."
    if not is_ambiguous(cell):
        return "," if number_with(cell, ".") is None else "."
    if "," in cell and not notation.decimal:
        raise MdtreeError("could hold decimals or thousands; give it as a number")
    return notation.decimal or "."
