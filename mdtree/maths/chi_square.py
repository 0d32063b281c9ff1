"""Could a test's branches differ this much by chance alone? (Section 2.4.3)"""

from math import erfc, exp, fsum, lgamma, log, sqrt

from mdtree.maths.information import Branches, pooled


def expected_counts(branches: Branches) -> list[list[float]]:
    """The counts if the test had nothing to do with the class: every branch mixed like the node.

    >>> expected_counts([[3, 1], [0, 4]])
    [[1.5, 2.5], [1.5, 2.5]]
    """
    node = pooled(branches)
    total = sum(node)
    return [[sum(counts) * count / total for count in node] for counts in branches]


def chi_square(branches: Branches) -> float:
    """How far the counts lie from those expected: χ² = Σ (observed - expected)² / expected.

    >>> round(chi_square([[2, 3], [4, 0], [3, 2]]), 4)  # golf's Outlook
    3.5467
    """
    return fsum(
        (observed - expected) ** 2 / expected
        for counts, by_chance in zip(branches, expected_counts(branches))
        for observed, expected in zip(counts, by_chance)
        if expected > 0
    )


def degrees_of_freedom(branches: Branches) -> int:
    """The degrees of freedom: (branches - 1) · (classes - 1), counting only those with rows.

    >>> degrees_of_freedom([[2, 3], [4, 0], [3, 2]])
    2
    """
    taken = [counts for counts in branches if any(counts)]
    present = [count for count in pooled(branches) if count > 0]
    return (len(taken) - 1) * (len(present) - 1)


def p_value(statistic: float, degrees: int) -> float:
    """The chance of a χ² at least this large, if the test has nothing to do with the class.

    With h = χ²/2 it is erfc(√h) for one degree of freedom and 0 for none. Going from k degrees
    to k + 2 adds h^(k/2) · e^(-h) / Γ(k/2 + 1), which we work out in logarithms so that it
    cannot overflow.

    >>> round(p_value(3.5467, 2), 4)
    0.1698
    """
    h = statistic / 2
    if h <= 0 or degrees < 1:
        return 1.0
    start = erfc(sqrt(h)) if degrees % 2 else 0.0
    terms = (exp(k / 2 * log(h) - h - lgamma(k / 2 + 1)) for k in range(degrees % 2, degrees, 2))
    return min(1.0, start + fsum(terms))
