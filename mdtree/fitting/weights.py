"""Giving the training rows the weights that a user asks for."""

from dataclasses import replace
from math import fsum, inf
from typing import Any

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError

LIGHTEST = 1e-6  # the gain from separating a lighter row would be lost in rounding error


def with_weights(training: Sample, weights: Any) -> Sample:
    """Return the training rows with these weights, leaving out the rows whose weight is 0.

    Whole numbers say how many times each row occurs, and are used as they are. Any other weights
    only compare the rows with each other, so we scale them until their mean is 1.

    >>> from mdtree import Dataset
    >>> rows = Sample.of(Dataset([[1], [2], [3]], ["N", "P", "P"]))
    >>> with_weights(rows, [2, 0, 3]).weights, with_weights(rows, [0.25, 0, 0.75]).weights
    ([2.0, 3.0], [0.5, 1.5])
    """
    numbers = checked(weights, len(training))
    if not all(weight.is_integer() and weight < 2**40 for weight in numbers):
        largest = max(numbers)
        shares = [weight / largest for weight in numbers]  # so that the sum cannot overflow
        mean = fsum(shares) / (len(shares) - shares.count(0))
        numbers = [share / mean for share in shares]
    kept = [i for i, weight in enumerate(numbers) if weight > 0]
    numbers = [numbers[i] for i in kept]
    whole_row = max(LIGHTEST, min(1.0, *numbers))
    return replace(training.take(kept, numbers), whole_row=whole_row, taken_from=None)


def checked(weights: Any, row_count: int) -> list[float]:
    """Return the weights as floats, if there is one for each row and they make sense."""
    try:
        if isinstance(weights, str | dict) or getattr(weights, "ndim", 1) != 1:
            raise TypeError
        numbers = [float(weight) for weight in weights]
    except (TypeError, ValueError):
        raise MdtreeError("weights must be a list with a number for each row") from None
    if len(numbers) != row_count:
        raise MdtreeError(f"there are {row_count} rows but {len(numbers)} weights")
    for row, weight in enumerate(numbers, 1):
        if not 0 <= weight < inf:
            raise MdtreeError(f"row {row} has the weight {weight}; a weight must be 0 or more")
    if not any(numbers):
        raise MdtreeError("all the weights are zero, so there are no rows to learn from")
    return numbers
