"""Writing the numbers and formulas in a test."""

from collections.abc import Sequence

from mdtree.data.values import number_text
from mdtree.maths.polynomial import Term


def rounded(number: float, digits: int) -> float:
    """To so many decimal places, or to so many significant digits if that keeps more.

    >>> rounded(2.749512, 4), rounded(0.000123456, 4)
    (2.7495, 0.0001235)
    """
    return round(number, digits) if abs(number) >= 1 else float(f"{number:.{digits}g}")


def term_text(term: Term, names: Sequence[str]) -> str:
    """A product of attributes.

    >>> term_text((0, 0, 1), ["X", "Y"])
    'X^2*Y'
    """
    powers = {attribute: term.count(attribute) for attribute in term}
    return "*".join(names[i] + (f"^{power}" if power > 1 else "") for i, power in powers.items())


def polynomial_text(
    coefficients: Sequence[float], terms: Sequence[Term], names: Sequence[str]
) -> str:
    """A sum of terms, as one would write it by hand.

    >>> polynomial_text([-2.97, 3.52, 1, -1.72], [(0, 0), (0, 1), (1,), ()], ["X", "Y"])
    '-2.97 X^2 + 3.52 X*Y + Y - 1.72'
    """
    text = ""
    for coefficient, term in zip(coefficients, terms):
        plus, minus = (" + ", " - ") if text else ("", "-")
        size = [] if term and abs(coefficient) == 1 else [number_text(abs(coefficient))]
        factors = size + [term_text(term, names)] if term else size
        text += (minus if coefficient < 0 else plus) + " ".join(factors)
    return text or "0"
