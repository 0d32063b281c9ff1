"""How much does a test tell us about the class? (Sections 2.2 to 2.4)

A test is described by its `branches`: the class counts of the rows that take each one. Outlook
sends the golf rows to Sunny, Overcast and Rain as [[2, 3], [4, 0], [3, 2]].
"""

from collections.abc import Sequence
from math import fsum

from mdtree.maths.impurity import Counts, Impurity, entropy
from mdtree.maths.tag import equation

Branches = Sequence[Counts]


def pooled(branches: Branches) -> tuple[float, ...]:
    """The class counts before the test: all its branches put back together.

    >>> pooled([[2, 3], [4, 0], [3, 2]])
    (9, 5)
    """
    return tuple(map(sum, zip(*branches)))


@equation("2.9", "2.12", "3.1", "Yildiz 2.3", "Yildiz 2.5", "Yildiz 2.7")
def expected_information(branches: Branches, impurity: Impurity = entropy) -> float:
    """The impurity left after a test, each branch weighted by its size: Σ |Sᵢ|/|S| · H(Sᵢ).

    The thesis prints 2.9 with a minus sign that does not belong. For Outlook:

    >>> round(expected_information([[2, 3], [4, 0], [3, 2]]), 4)
    0.6935

    Over the four quadrants of two thresholds, this is the joint entropy of 3.1. On Table 3.1,
    X < 2 and Y < 3 leave no doubt at all:

    >>> expected_information([[6, 0], [0, 2], [0, 1], [0, 3]])
    0.0

    Yildiz's three measures of a split are the same mean, of three different impurities.
    """
    total = sum(map(sum, branches))
    return fsum([sum(counts) / total * impurity(counts) for counts in branches if any(counts)])


@equation("2.10", "2.13")
def gain(branches: Branches, impurity: Impurity = entropy) -> float:
    """The impurity that a test removes: H(S) - Σ |Sᵢ|/|S| · H(Sᵢ).

    It is never negative, though rounding can make it look so. For Outlook:

    >>> round(gain([[2, 3], [4, 0], [3, 2]]), 4)
    0.2467
    """
    return max(0.0, impurity(pooled(branches)) - expected_information(branches, impurity))


@equation("2.14")
def split_information(sizes: Sequence[float]) -> float:
    """The entropy of the branch sizes, ignoring the classes: -Σ |Sᵢ|/|S| · log₂(|Sᵢ|/|S|).

    It grows as a test cuts the rows into more and smaller parts. For Outlook:

    >>> round(split_information([5, 4, 5]), 4)
    1.5774
    """
    return entropy(sizes)


@equation("2.15")
def gain_ratio(test_gain: float, sizes: Sequence[float]) -> float:
    """The gain for each bit that the test's outcome carries: gain / split information.

    This lowers the score of an attribute such as a date, which gains a lot by giving each row its
    own branch. A test that sends every row one way scores 0. For Outlook:

    >>> round(gain_ratio(0.2467, [5, 4, 5]), 4)
    0.1564
    """
    split_info = split_information(sizes)
    return test_gain / split_info if split_info > 0 else 0.0


@equation("2.16")
def gain_with_unknowns(branches: Branches, unknown: float, impurity: Impurity = entropy) -> float:
    """The gain on the rows whose outcome is known, times their share F: F · gain.

    A test tells us nothing about a row that it cannot read. With the Outlook of golf's row 12
    unknown, F is 13/14:

    >>> round(gain_with_unknowns([[2, 3], [3, 0], [3, 2]], unknown=1), 3)
    0.199
    """
    known = sum(map(sum, branches))
    return known / (known + unknown) * gain(branches, impurity) if known > 0 else 0.0


@equation("2.17")
def fractional_weights(weight: float, sizes: Sequence[float]) -> list[float]:
    """The pieces of a row whose outcome is unknown, one for each branch: w · P(Oᵢ).

    P(Oᵢ) is the branch's share of the known rows. If no row is known, the shares are equal.

    >>> [round(piece, 3) for piece in fractional_weights(1, [5, 3, 5])]
    [0.385, 0.231, 0.385]
    """
    total = sum(sizes)
    shares = [size / total if total > 0 else 1 / len(sizes) for size in sizes]
    return [weight * share for share in shares]
