"""Dates and durations: reading them as numbers, and writing those numbers back as text.

A date is the milliseconds since 1970 began, as in Weka. A duration is a number of seconds.
`datetime` is imported only where it is used, so that a table with no dates is read sooner.
"""

import re
from contextlib import suppress
from functools import lru_cache

from mdtree.data.values import number_text

DATE_FORMATS = {  # the cells of one column must all be in the same style
    "year-first": ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m", "%Y/%m", "%y-%m-%d"),
    "day-first": ("%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%d/%m/%y", "%d-%m-%y", "%d.%m.%y"),
    "month-first": ("%m/%d/%Y", "%m-%d-%Y", "%m.%d.%Y", "%m/%d/%y", "%m-%d-%y", "%m.%d.%y"),
    "short-month": ("%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%b %d, %Y", "%b %Y"),
    "long-month": ("%d %B %Y", "%B %d, %Y", "%A, %B %d, %Y", "%B %Y"),
}
DURATION_PATTERNS = {  # each has four groups: days, hours, minutes and seconds
    "h:mm": r"()(\d{1,9}):([0-5]\d(?:\.\d+)?)()",
    "h:mm:ss": r"(?:(-?\d{1,8}) days?,? \+?)?(\d{1,9}):([0-5]\d):([0-5]\d(?:\.\d+)?)",
}
STYLES = {"date": list(DATE_FORMATS), "duration": list(DURATION_PATTERNS)}

CLOCK = r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s?(?:([AaPp])\.?[Mm]\.?)?"
ZONES = {"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
ZONE = rf"(?:({'|'.join(ZONES)})|(?:UTC|GMT|Z)? ?(?:([+-])(\d\d?):?(\d\d)?)?)"  # or GMT+1
OTHER_ZONE = r":.*([+-]\d|[SD]T$)"  # a time that names a zone, other than by UTC, GMT or Z alone
DOUBTFUL_YEARS = range(2035, 2069)  # written with two digits, these may be a century earlier
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
LIKE_A_TIME = (  # in any format, whether or not we can read it
    r"^(\d{4}|\d\d?)([-/.])\d\d?\2\d{2,4}(?![.\d])|^\d{4}([-/.])\d\d?\3\d"  # 31/12/24, 2024-1-5
    r"|^(19|20)\d\d[-/](0\d|1[0-2])$"  # 2024-12
    rf"|\d[-. ]+{MONTH}[-, ]+\d\d|\b{MONTH} (\d\d?,? )?\d{{4}}"  # 31-Dec-24, May 5, 2024
    r"|\d:\d\d(:\d\d|\.\d+$|$|\s?[AaPp][Mm])"  # 1:30:00, 1:30, 1:30 PM
)


def looks_like_a_time(text: str) -> bool:
    """Return whether the text seems to be a date, a time of day or a duration."""
    return any(map(str.isdigit, text)) and re.search(LIKE_A_TIME, text[:60]) is not None


def time_value(text: str, style: str) -> float | None:
    """Return the number for a date or a duration, or None if it is not written in this style.

    >>> time_value("02/01/1970", "day-first"), time_value("1:30", "h:mm")
    (86400000.0, 5400.0)
    """
    if style not in DURATION_PATTERNS:
        return milliseconds(text.strip(), style)
    if not (parts := re.fullmatch(DURATION_PATTERNS[style], text.strip())):
        return None
    days, hours, minutes, seconds = (float(part or 0) for part in parts.groups())
    return ((days * 24 + hours) * 60 + minutes) * 60 + seconds


def milliseconds(text: str, style: str) -> float | None:
    """Return the time from 1970 to a date. A time of day, and then a zone, may follow the date."""
    parts = re.fullmatch(rf"(.{{6,30}}?)(?:,?[ T]{CLOCK} ?{ZONE})?", text)
    if parts is None or (day := midnight(parts[1], style)) is None:
        return None
    hours, minutes, seconds = (float(part or 0) for part in parts.group(2, 3, 4))
    if parts[5] and hours <= 12:  # AM or PM
        hours = hours % 12 + (12 if parts[5] in "Pp" else 0)
    name, sign, zone_hours, zone_minutes = parts.group(6, 7, 8, 9)
    offset = int(zone_hours or 0) * 60 + int(zone_minutes or 0)
    minutes -= ZONES.get(name, 0) * 60 + (-offset if sign == "-" else offset)  # now it is in UTC
    return (day + round((hours * 60 + minutes) * 60 + seconds, 6)) * 1000


@lru_cache(maxsize=4096)
def midnight(text: str, style: str) -> float | None:
    """Return the seconds from 1970 to the start of a day, by the first format that fits it."""
    from datetime import datetime, timezone

    for date_format in DATE_FORMATS.get(style, ()):
        with suppress(ValueError):
            day = datetime.strptime(text, date_format).replace(tzinfo=timezone.utc)
            return None if "%y" in date_format and day.year in DOUBTFUL_YEARS else day.timestamp()
    return None


def time_text(number: float, unit: str, style: str = "") -> str:
    """Return a date, year first, or a duration in its column's style. Failing that, give digits.

    >>> time_text(86_400_000, "date"), time_text(43_200_000, "date"), time_text(1500, "date")
    ('1970-01-02', '1970-01-01 12:00 UTC', '1970-01-01 00:00:01.500 UTC')
    >>> time_text(7050, "duration", "h:mm"), time_text(7050, "duration", "h:mm:ss")
    ('1:57.5', '1:57:30')
    """
    from datetime import datetime, timedelta

    if style == "h:mm" and number >= 0:
        hours, minutes = divmod(round(number / 60, 6), 60)
        return f"{hours:.0f}:{minutes:09.6f}".rstrip("0").rstrip(".")
    try:
        if unit == "date":
            text = f"{datetime(1970, 1, 1) + timedelta(milliseconds=number)} UTC"
        elif 0 <= number < 100 * 3600 and number % 1 == 0:
            text = f"{number // 3600:.0f}:{number // 60 % 60:02.0f}:{number % 60:02.0f}"
        else:
            text = str(timedelta(seconds=number))
    except OverflowError:
        return number_text(number)
    text = text.removesuffix(" 00:00:00 UTC").replace(":00 UTC", " UTC")
    text = re.sub(r"(\.\d{3})000", r"\1", text)  # 0.500000 seconds becomes 0.500
    is_exact = time_value(text, "year-first" if unit == "date" else "h:mm:ss") == number
    return text if is_exact else number_text(number)
