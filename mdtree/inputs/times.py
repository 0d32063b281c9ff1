"""Writing a number that stands for a date or a duration."""

import re

from mdtree.data.values import number_text
from mdtree.inputs.numerals import quantity


def time_text(number: float, unit: str) -> str:
    """Return text that mdtree reads as exactly this number. Failing that, give its digits.

    >>> time_text(86_400_000, "date"), time_text(43_200_000, "date"), time_text(5400, "duration")
    ('1970-01-02', '1970-01-01 12:00 UTC', '1:30')
    >>> time_text(1500, "date"), time_text(1.5, "duration")
    ('1970-01-01 00:00:01.500 UTC', '0:00:01.500')
    """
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
        return number_text(number)
    text = text.removesuffix(" 00:00:00 UTC").replace(":00 UTC", " UTC")
    text = re.sub(r"(\.\d{3})000", r"\1", text)  # 0.500000 seconds becomes 0.500
    return text if quantity(text, ".")[0] == number else number_text(number)
