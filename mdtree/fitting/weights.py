"""Giving the training rows the weights that a user asks for."""

from dataclasses import replace
from math import fsum, inf
from typing import Any

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError

LIGHTEST = 1e-6  # the gain from separating a lighter row would be lost in rounding error
HIGHEST_MEAN = 1e6  # in sums of heavier weights, rounding error could pass for a row


def with_weights(training: Sample, weights: Any) -> Sample:
    """Return the training rows with these weights, leaving out the rows whose weight is 0.

    A weight says how much a row matters. The weights are used as they are, unless their mean is
    below 1. Then we scale them up to that, or a rule such as "at least 2 rows" would stop the tree.

    >>> from mdtree import Dataset
    >>> rows = Sample.of(Dataset([[1], [2], [3]], ["N", "P", "P"]))
    >>> [with_weights(rows, w).weights for w in ([2, 0, 3.5], [0.25, 0, 0.75], "balanced")]
    [[2.0, 3.5], [0.5, 1.5], [1.5, 0.75, 0.75]]
    """
    if isinstance(weights, str) and weights == "balanced":
        class_weight = training.weight / len(training.classes)  # the same for every class
        weights = [class_weight / training.counts[label] for label in training.labels]
    numbers = scaled(checked(weights, len(training)))
    kept = [i for i, weight in enumerate(numbers) if weight > 0]
    numbers = [numbers[i] for i in kept]
    whole_row = max(LIGHTEST, min(1.0, *numbers))
    return replace(training.take(kept, numbers), whole_row=whole_row, taken_from=None)


def scaled(weights: list[float]) -> list[float]:
    """Return the weights in the same ratios, with a mean from 1 to `HIGHEST_MEAN`, zeros apart."""
    largest = max(weights)
    shares = [weight / largest for weight in weights]  # so that the sum cannot overflow
    mean_share = fsum(shares) / (len(shares) - shares.count(0))
    mean = mean_share * largest
    if 1 <= mean <= HIGHEST_MEAN:
        return weights
    return [share / mean_share * (1 if mean < 1 else HIGHEST_MEAN) for share in shares]


def checked(weights: Any, row_count: int) -> list[float]:
    """Return the weights as floats, if there is one for each row and they make sense."""
    try:
        if isinstance(weights, str | dict) or getattr(weights, "ndim", 1) != 1:
            raise TypeError
        numbers = [float(weight) for weight in weights]
    except (TypeError, ValueError):
        raise MdtreeError(
            'weights must be "balanced", or a list with a number for each row'
        ) from None
    if len(numbers) != row_count:
        raise MdtreeError(f"there are {row_count} rows but {len(numbers)} weights")
    for row, weight in enumerate(numbers, 1):
        if not 0 <= weight < inf:
            raise MdtreeError(f"row {row} has the weight {weight}; a weight must be 0 or more")
    if not any(numbers):
        raise MdtreeError("all the weights are zero, so there are no rows to learn from")
    return numbers
