"""One cell's text as a number, however a spreadsheet has dressed it."""

import re
from math import inf, isfinite

NOT_AVAILABLE = ("na", "n/a", "nan")  # unknown in a numeric column, in any case
SIGNS = "%$€£¥₹"
LOOK_ALIKES = str.maketrans("\u2212\u2013\uff0e\xa0\u202f\u2009\u2019", "--.   '")


def plain_number(cell: str) -> float | None:
    """A finite number as a program would write it. Python reads 1_000, but that is a code.

    >>> plain_number("-2.5e3"), plain_number("1_000"), plain_number("nan")
    (-2500.0, None, None)
    """
    try:
        number = float(cell)
    except ValueError:
        return None
    return number + 0.0 if isfinite(number) and "_" not in cell else None


def undress(cell: str) -> tuple[str, str]:
    """A cell without its currency or percent sign, and that sign.

    >>> undress("-$1,200"), undress("12 %")
    (('-1,200', '$'), ('12', '%'))
    """
    text = cell.translate(LOOK_ALIKES)
    minus, text = ("-", text[1:]) if text.startswith("-") else ("", text)
    digits = text.strip(SIGNS + " ")
    return minus + digits, text.replace(digits, "").replace(" ", "")


def reading(cell: str, mark: str) -> float | None:
    """A cell's value if `mark` is the decimal mark, or None if it cannot be read that way.

    >>> [(reading(cell, "."), reading(cell, ",")) for cell in ["1.234,5", "1,234", "1,2,3"]]
    [(None, 1234.5), (1234.0, 1.234), (None, None)]
    """
    digits = undress(cell)[0]
    if digits.lstrip("+-").casefold() in ("inf", "infinity", "∞"):
        return inf
    gap = "[, ']" if mark == "." else "[. ']"  # between groups of three digits
    whole = rf"\d*|[1-9]\d?\d?(?:{gap}\d\d\d)+"
    if not re.fullmatch(rf"[+-]?(?=[.,]?\d)(?:{whole})(?:[{mark}]\d*)?(?:[eE][+-]?\d+)?", digits):
        return None
    return float(re.sub(gap, "", digits).replace(",", ".")) + 0.0


def is_numeral(cell: str) -> bool:
    """Is this a number with either decimal mark?"""
    return plain_number(cell) is not None or any(reading(cell, m) is not None for m in ".,")


def is_ambiguous(cell: str) -> bool:
    """Does the cell's value depend on which mark is the decimal one, as that of 1,234 does?"""
    return re.fullmatch(r"[+-]?[1-9]\d?\d?[.,]\d\d\d", undress(cell)[0]) is not None
