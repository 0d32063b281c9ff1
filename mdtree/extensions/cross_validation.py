"""Dividing weighted rows into folds, for a pruner that chooses its setting by cross-validation."""

from collections.abc import Iterator, Sequence

from mdtree.data.folds import shuffled_by_class
from mdtree.data.sample import Sample


def weighted_folds(sample: Sample, count: int, seed: int) -> Iterator[tuple[Sample, Sample]]:
    """Yield the training rows and the test rows of each fold. A row keeps its whole weight.

    We deal the rows to the folds like cards, so a row is never tested by a tree that learned from
    it. We sort the rows before we shuffle them, so the order of the table does not matter.
    """
    same_rows: dict[tuple[str, str], list[int]] = {}
    for i in sorted(range(len(sample)), key=lambda i: sample.weights[i]):
        class_name = str(sample.schema.classes[sample.labels[i]])
        same_rows.setdefault((class_name, repr(sample.rows[i])), []).append(i)
    keys = sorted(same_rows)
    shuffled = shuffled_by_class([class_name for class_name, _ in keys], seed)
    order = [i for position in shuffled for i in same_rows[keys[position]]]
    for fold in range(min(count, len(order))):
        test = set(order[fold::count])
        yield sample.take(sorted(set(order) - test)), sample.take(sorted(test))


def effective_size(weights: Sequence[float]) -> float:
    """Return how many rows of equal weight would give as much evidence: (Σw)² / Σw².

    This is Kish's effective sample size. Doubling every weight adds no evidence.

    >>> effective_size([2, 2, 2]), effective_size([1, 3])
    (3.0, 1.6)
    """
    return sum(weights) ** 2 / sum(weight**2 for weight in weights)
