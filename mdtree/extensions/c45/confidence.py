"""How many errors will a leaf really make? C4.5's pessimistic estimate, as Weka computes it."""

from math import sqrt


def extra_errors(size: float, errors: float, confidence: float = 0.25) -> float:
    """The errors to add to a leaf's training errors, because the leaf may have been lucky.

    We look for the error rate at which so few errors would be seen with probability
    `confidence`. The fewer rows a leaf has, the less we trust it:

    >>> round(extra_errors(1, 0), 3), round(extra_errors(6, 0), 3), round(extra_errors(16, 1), 3)
    (0.75, 1.238, 1.476)
    """
    if errors == 0:  # exact: solve (1 - rate)^size = confidence
        return float(size * (1 - confidence ** (1 / size)))
    if errors < 1:  # a piece of a row: in between no errors and one
        none, one = extra_errors(size, 0, confidence), extra_errors(size, 1, confidence)
        return none + errors * (one - none)
    if errors + 0.5 >= size:
        return max(size - errors, 0.0)
    return size * upper_limit((errors + 0.5) / size, size, confidence) - errors


def upper_limit(f: float, n: float, confidence: float) -> float:
    """The top of Wilson's interval for a rate f seen in n trials.

    >>> round(upper_limit(0.5, 100, 0.025), 4)
    0.5962
    """
    from statistics import NormalDist  # slow to import, and only this kind of pruning needs it

    z = NormalDist().inv_cdf(1 - confidence)
    spread = z * sqrt(f * (1 - f) / n + z * z / (4 * n * n))
    return (f + z * z / (2 * n) + spread) / (1 + z * z / n)
