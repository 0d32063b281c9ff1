"""Single cells: what counts as unknown, as a number, and as the same category."""

from math import isfinite
from typing import Any

from mdtree.data.values import number_text


def plain(value: Any) -> Any:
    """A cell as an ordinary Python value, with None for every way of saying unknown.

    >>> plain(float("nan")), plain("Sunny")
    (None, 'Sunny')
    """
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas's two markers for a gap
        return None
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # a NumPy scalar
        value = value.item()
    return None if isinstance(value, float) and value != value else value


def is_number(value: Any) -> bool:
    """Is this a quantity? True and False are categories, and so is all text.

    >>> is_number(2), is_number(True), is_number("2")
    (True, False, False)
    """
    return hasattr(value, "__float__") and not isinstance(value, bool)


def all_finite_floats(column: Any) -> bool:
    """Is a column ready for use as it stands? Most are, and this is far quicker than converting."""
    return set(map(type, column)) <= {float} and isfinite(sum(column))


def category_text(value: Any) -> str:
    """The name of a category.

    >>> category_text("Sunny"), category_text(2.0), category_text(True)
    ('Sunny', '2', 'True')
    """
    return number_text(value) if isinstance(value, float) else str(value)


def fold(value: Any) -> str:
    """What is left of a name once case and spacing are set aside.

    >>> fold(" Light  RAIN") == fold("light rain"), fold(True) == fold("true")
    (True, True)
    """
    return " ".join(category_text(value).split()).casefold()
