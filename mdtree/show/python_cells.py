"""The part of an exported program that reads a row's cells. It has only the readers that it needs.

Each reader is a short form of mdtree's own. It gives the same value, or else it raises an error.
"""

from collections.abc import Iterator
from contextlib import suppress

from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import notation_of, read_category
from mdtree.inputs.numerals import DATE, DURATION, ONE_DIGIT
from mdtree.inputs.spellings import Lookup

CATEGORY = r"""def category(name, cell, values):  # gives None for an unknown or a new category
    is_unknown = not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")
    text = cell.decode() if isinstance(cell, bytes) else str(cell)
    same = [text] if text in values else [v for v in values if simplified(v) == simplified(text)]
    return same[0] if same and not is_unknown else None


def simplified(text):  # spellings such as " TRUE", "true" and "1.0" all give the same result
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    text = re.sub(r"(?<!\d) | (?!\d)|(?<=\w)\.$", "", text)
    is_number = len(text) < 16 and re.fullmatch(r"[-+]?\d*\.?\d+(e[-+]?\d+)?", text)
    return float(text) if is_number else {"true": 1, "false": 0}.get(text, text)"""

CODE = """def code(name, cell, values, codes):  # a code is a category that has only one spelling
    value = category(name, cell, values)
    if value in codes and value != str(cell):
        raise ValueError(f"{name}: {cell!r} may or may not be {value!r}; spell it exactly")
    return value"""

NUMBER = r"""def number(name, cell, unit, unknown, decimal):  # gives None for an unknown number
    cell = {"True": "1", "False": "0"}.get(str(cell), cell)
    is_text = isinstance(cell, str)
    text = cell.strip() if is_text else str(cell).removesuffix(".0")
    if cell is None or text in unknown or re.fullmatch(r"(?i)\??|#?n/a|na[nt]?|<na>", text):
        return None
    digits = text.strip(unit + " ")
    examples = {"%": "'12%'", "date": "'2024-12-31 23:59'", "duration": "'1:30'"}
    is_in_doubt = is_text and (unit in examples and unit not in text or decimal == ",")
    if not is_in_doubt and re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", digits):
        if is_text or unit != "%" or not 0 < abs(cell) < 1:  # 0.12 might mean 12%
            return float(digits if is_text else cell)
    raise ValueError(f"{name}: write {cell!r} in the style of {examples.get(unit, 1200.5)}")"""

TIME = f"""def date_or_duration(name, cell, unit, unknown, decimal):
    text, pattern = str(cell).strip(), DATE if unit == "date" else DURATION
    is_time = re.fullmatch(pattern, text) and text not in unknown
    return time(text) if is_time else number(name, cell, unit, unknown, decimal)


def time(text):  # a duration in seconds, or a date in milliseconds since 1970 began in UTC
    if parts := re.fullmatch(DURATION, text):
        days, hours, minutes, seconds = map(float, parts.groups("0"))
        return ((days * 24 + hours) * 60 + minutes) * 60 + seconds
    text = re.sub(r"{ONE_DIGIT}", "0", text.replace("/", "-"))  # 2024/3/4 is 2024-03-04
    moment = datetime.datetime.fromisoformat(re.sub("Z| UTC", "+00:00", text))
    return moment.replace(tzinfo=moment.tzinfo or datetime.timezone.utc).timestamp() * 1000


DATE = r"{DATE}"
DURATION = r"{DURATION}\""""


def readers_of(schema: Schema) -> tuple[str, list[str]]:
    """Return the program's table of how to read each attribute, and the readers that it names."""
    entries, readers = [], []
    for attribute in schema.attributes:
        call, needed = reader_of(attribute)
        entries.append(f"{attribute.name!r}: ({call})")
        readers += needed
    return "{" + ", ".join(entries) + "}", list(dict.fromkeys(readers))


def reader_of(attribute: Attribute) -> tuple[str, list[str]]:
    """Return the name of an attribute's reader with its arguments, and the code that it needs."""
    notation = notation_of(attribute)
    how = f"{notation.unit!r}, {notation.unknown}, {notation.decimal!r}"
    if notation.unit in ("date", "duration"):
        return f"date_or_duration, {how}", [NUMBER, TIME]
    if attribute.values is None:
        return f"number, {how}", [NUMBER]
    if codes := list(codes_of(attribute)):
        return f"code, {attribute.values}, {codes}", [CATEGORY, CODE]
    return f"category, {attribute.values}", [CATEGORY]


def codes_of(attribute: Attribute) -> Iterator[str]:
    """Yield each category that mdtree does not accept with other capitals or spaces, such as AA."""
    lookup, notation = Lookup(attribute.values or ()), notation_of(attribute)
    for value in attribute.values or ():
        spellings = value.upper(), value.lower(), f" {value}"
        with suppress(MdtreeError):
            if all(read_category(text, lookup, notation) == value for text in spellings):
                continue
        yield value
