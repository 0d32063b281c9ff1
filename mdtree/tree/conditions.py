"""The condition of a branch, such as "Humidity <= 75": as data, and as text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mdtree.data.values import number_text
from mdtree.maths.polynomial import Term

Formula = dict[Term, float]  # a sum of terms, with the coefficient of each


class Comparison(NamedTuple):
    """A formula in the attributes, compared with a number or with a category.

    >>> Comparison({(1,): 1, (0,): 0.4872}, "<=", 2.7495).text(["X", "Y"])
    'Y + 0.4872 X <= 2.7495'
    >>> Comparison.of(0, "=", "Sunny").text(["Outlook"])
    'Outlook = Sunny'
    """

    formula: Formula
    sign: str  # <, <=, > or >= with a number, = with a category, and "in" with several categories
    value: Any
    slack: float = 0.0  # an allowance for rounding error, which is added to a number

    @classmethod
    def of(cls, attribute: int, sign: str, value: Any) -> "Comparison":
        """A comparison whose formula is just one attribute."""
        return cls({(attribute,): 1}, sign, value)

    @property
    def is_numeric(self) -> bool:
        return self.sign not in ("=", "in")

    def value_text(self) -> str:
        """The right-hand side, as text."""
        if self.sign == "in":
            return "{" + ", ".join(self.value) + "}"
        return self.value if isinstance(self.value, str) else number_text(self.value)

    def text(self, names: Sequence[str]) -> str:
        """The whole comparison as text, given the names of the attributes."""
        return f"{formula_text(self.formula, names)} {self.sign} {self.value_text()}"


def formula_text(formula: Formula, names: Sequence[str]) -> str:
    """A sum of terms, as one would write it by hand.

    >>> formula_text({(0, 0): -2.97, (0, 1): 3.52, (1,): 1, (): -1.72}, ["X", "Y"])
    '-2.97 X^2 + 3.52 X*Y + Y - 1.72'
    """
    text = ""
    for term, coefficient in formula.items():
        if text:
            text += " - " if coefficient < 0 else " + "
        elif coefficient < 0:
            text = "-"
        if term and abs(coefficient) == 1:
            text += term_text(term, names)
        else:
            text += number_text(abs(coefficient)) + (" " + term_text(term, names) if term else "")
    return text or "0"


def term_text(term: Term, names: Sequence[str]) -> str:
    """A product of attributes, as text.

    >>> term_text((0, 0, 1), ["X", "Y"])
    'X^2*Y'
    """
    powers = {attribute: term.count(attribute) for attribute in term}
    return "*".join(names[i] + (f"^{power}" if power > 1 else "") for i, power in powers.items())
