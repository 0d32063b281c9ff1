"""Reading a number from the text of one cell."""

import re
from math import inf, isfinite

SIGNS = "%$€£¥₹₩₽₺₱₦₪฿₫"
LOOK_ALIKES = str.maketrans("\u2212\u2013\uff0e\xa0\u202f\u2009\u2019", "--.   '")
NOT_A_NUMBER = ("", "?", "na", "n/a", "#n/a", "nan", "null")  # unknown among numbers
TRUTH_VALUES = {"false": "0", "true": "1"}


def is_known(text: str) -> bool:
    """Return whether the text is more than a way to write that a number is unknown."""
    return text.strip().casefold() not in NOT_A_NUMBER


def plain_number(text: str) -> float | None:
    """Return the value of a finite number as a program writes it, or None for any other text.

    >>> plain_number("-2.5e3"), plain_number("1_000"), plain_number("nan")
    (-2500.0, None, None)
    """
    try:
        number = float(text)
    except ValueError:
        return None
    return number + 0.0 if isfinite(number) and "_" not in text else None


def split_sign(text: str) -> tuple[str, str]:
    """Return the text without its currency or percent sign, and that sign.

    >>> split_sign("-$1,200"), split_sign("12 %")
    (('-1,200', '$'), ('12', '%'))
    """
    text = text.translate(LOOK_ALIKES).strip()
    minus, text = ("-", text[1:]) if text.startswith("-") else ("", text)
    digits = text.strip(SIGNS + " ")
    return minus + digits, text.replace(digits, "").replace(" ", "")


def number_with(text: str, mark: str) -> float | None:
    """Return the text's value if `mark` is the decimal mark, or None if it cannot be read so.

    >>> [(number_with(text, "."), number_with(text, ",")) for text in ["1.234,5", "1,234", "1,2,3"]]
    [(None, 1234.5), (1234.0, 1.234), (None, None)]
    """
    digits = split_sign(text)[0]
    if not digits.lstrip("+-.,")[:1].isdecimal():
        return inf if digits.lstrip("+-").casefold() in ("inf", "infinity", "∞") else None
    other_mark = "," if mark == "." else "."
    if other_mark in digits[-3:]:  # too near the end to mark thousands
        return None
    gap = f"[{other_mark} ']"  # between groups of three digits
    indian = r"|[1-9]\d?(,\d\d)+,\d\d\d" if mark == "." else ""  # 12,50,000
    whole = rf"\d*|[1-9]\d?\d?({gap}\d\d\d)+{indian}"
    if not re.fullmatch(rf"[+-]?({whole})([{mark}]\d*)?([eE][+-]?\d+)?", digits):
        return None
    return float(re.sub(gap, "", digits).replace(",", ".")) + 0.0


def is_numeral(text: str) -> bool:
    """Return whether the text is a number, with either decimal mark."""
    return plain_number(text) is not None or any(number_with(text, m) is not None for m in ".,")


def is_ambiguous(text: str) -> bool:
    """Return whether the text's value depends on the decimal mark, as that of 1,234 does."""
    return re.fullmatch(r"[+-]?[1-9]\d?\d?[.,]\d\d\d", split_sign(text)[0]) is not None
