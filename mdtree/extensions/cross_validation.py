"""Dividing weighted rows into folds, for a pruner that chooses its setting by cross-validation."""

from collections.abc import Iterator

from mdtree.data.folds import shuffled_by_class
from mdtree.data.sample import Sample


def weighted_folds(sample: Sample, count: int, seed: int) -> Iterator[tuple[Sample, Sample]]:
    """Yield the training rows and the test rows of each fold.

    We deal the rows to the folds like cards. A row whose weight is a whole number w counts as w
    cards, so the folds are the same as if the row were written w times. We sort the rows before we
    shuffle them, so the folds also do not depend on the order of the table.
    """
    same_rows: dict[tuple[str, str], list[int]] = {}
    for i, (label, row) in enumerate(zip(sample.labels, sample.rows)):
        same_rows.setdefault((str(sample.schema.classes[label]), repr(row)), []).append(i)
    keys = sorted(same_rows)
    order = [
        i for k in shuffled_by_class([name for name, _ in keys], seed) for i in same_rows[keys[k]]
    ]
    are_whole = all(weight.is_integer() for weight in sample.weights)
    for fold in range(count):
        held_out, dealt = [0.0] * len(sample), 0
        for i in order:
            cards = int(sample.weights[i]) if are_whole else 1
            own_cards = len(range((fold - dealt) % count, cards, count))
            held_out[i] = sample.weights[i] / cards * own_cards
            dealt += cards
        rest = [weight - part for weight, part in zip(sample.weights, held_out)]
        if any(held_out) and any(rest):
            yield with_weights(sample, rest), with_weights(sample, held_out)


def with_weights(sample: Sample, weights: list[float]) -> Sample:
    """The rows whose new weight is not 0, with that weight."""
    return sample.take([i for i, w in enumerate(weights) if w], [w for w in weights if w])
