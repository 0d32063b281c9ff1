"""Deciding whether two pieces of text are the same category, or the same column name."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from mdtree.data.values import number_text
from mdtree.inputs.numerals import TRUTH_VALUES, plain_number

FULL_WIDTH = dict(zip(range(0xFF01, 0xFF5F), range(0x21, 0x7F)))
ODD_CAPITALS = r"(?<![a-z])[a-z][A-Z]|[A-Z][A-Z][a-z]"  # AaBb and MBps, but not LightRain
FAMILIAR_PAIRS = ("no yes", "n y", "false true", "f t", "female male", "f m", "off on")


def category_text(value: Any) -> str:
    """Return the name of a category.

    >>> category_text("Sunny"), category_text(2.0), category_text(True)
    ('Sunny', '2', 'True')
    """
    return number_text(value) if isinstance(value, float) else str(value)


def fold(text: str) -> str:
    """Return the text in small letters, with single spaces between its words."""
    return " ".join(text.split()).casefold()


def name_key(name: Any) -> str:
    """Return what all the ways to type a column's name have in common.

    >>> name_key("Bill  Length"), name_key("bill_length")
    ('bill length', 'bill length')
    """
    return fold(str(name).replace("_", " "))


def compact(text: str, form: Any = "NFC") -> str:
    """Return the text without a final full stop or .0, and with spaces only between digits.

    >>> [compact(text) for text in ["Light  RAIN", "yes.", "1.0", "1.10", "> 1 1/2"]]
    ['LightRAIN', 'yes', '1', '1.10', '>1 1/2']
    """
    if not text.isascii():
        from unicodedata import normalize

        text = normalize(form, text.translate(FULL_WIDTH))
    if text.isalnum():  # as most are, and this is much quicker
        return text
    text = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))
    return re.sub(r"^(-?\d+)\.0+$|(?<=\w)\.$", r"\1", text)


def spelling_key(text: str) -> str:
    """Return what spellings that might be one category have in common."""
    return compact(text, "NFKC").casefold()


def is_familiar_pair(values: Iterable[str]) -> bool:
    """Return whether a column holds only two well-known answers, such as yes and no."""
    return " ".join(sorted(set(map(spelling_key, values)))) in FAMILIAR_PAIRS


def are_one_value(spellings: Collection[str], column: Iterable[str]) -> bool:
    """Return whether spellings with the same key are clearly one category.

    Capitals make no difference to a word such as Yes, which has three different letters. They may
    to a shorter code, or to one with capitals in odd places, such as a gene or a unit.

    >>> [are_one_value(pair, []) for pair in [("Yes", "YES"), ("AA", "Aa"), ("MBps", "Mbps")]]
    [True, False, False]
    """
    forms = set(map(compact, spellings))
    word, *others = {form.lower() for form in forms}
    is_long = len(set(filter(str.isalpha, word))) >= 3 or word == "no"
    is_word = is_long and not re.search(ODD_CAPITALS, " ".join(spellings))
    return len(forms) == 1 or (not others and (is_word or is_familiar_pair(column)))


def grouped(items: Iterable[Any], key: Callable[[Any], str]) -> dict[str, list[Any]]:
    """Return the items in groups, one for each key.

    >>> grouped(["Yes", "no", "YES"], fold)
    {'yes': ['Yes', 'YES'], 'no': ['no']}
    """
    groups: dict[str, list[Any]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def usual_spellings(counts: dict[str, int]) -> tuple[dict[str, str], list[str]]:
    """Return the commonest spelling of each of a column's categories, and any that are in doubt.

    If spelling is all that tells the cells apart, as with ABC and abc, it probably means something.

    >>> usual_spellings({"red": 1, "Red": 2, "tan": 1}), usual_spellings({"ABC": 1, "abc": 1})
    (({'red': 'Red', 'Red': 'Red'}, []), ({}, ['ABC', 'abc']))
    """
    usual: dict[str, str] = {}
    doubtful: list[str] = []
    for key, spellings in (groups := grouped(counts, spelling_key)).items():
        is_all = len(groups) == 1 and key not in ("yes", "no", "true", "false")
        if spellings[1:] and (is_all or not are_one_value(spellings, counts)):
            doubtful += spellings
        elif spellings[1:]:
            usual |= dict.fromkeys(spellings, max(spellings, key=counts.__getitem__))
    return usual, doubtful


class Lookup:
    """An index of categories or classes, for finding those that a cell may stand for.

    >>> lookup = Lookup(["true", "02", "a", "A"])
    >>> [lookup.find(cell) for cell in (1, 2.0, "A", " a", "maybe")]
    [['true'], ['02'], ['A'], ['a', 'A'], []]
    """

    def __init__(self, values: Sequence[Any]) -> None:
        self.exact = {value: value for value in values}
        self.similar = grouped(values, self.key)
        self.has_similar_values = len(self.similar) < len(values)

    def find(self, cell: Any) -> list[Any]:
        """Return the value that equals the cell, or else all that are similar to it."""
        return [self.exact[cell]] if cell in self.exact else self.similar.get(self.key(cell), [])

    @staticmethod
    def key(value: Any) -> str:
        """Return what similar values have in common. True, 1 and "1.0" are similar."""
        key = spelling_key(category_text(value))
        number = plain_number(key) if len(key) < 16 else None  # a float would round a longer code
        return TRUTH_VALUES.get(key, key) if number is None else number_text(number)
