"""Setting rows aside for testing: at random, repeatably, and with the classes in proportion."""

from collections.abc import Hashable, Sequence
from random import Random

from mdtree.errors import MdtreeError, require_number

Division = tuple[list[int], list[int]]  # the positions of the training rows and of the test rows


def shuffled_by_class(labels: Sequence[Hashable], seed: int) -> list[int]:
    """The rows' positions, one class after another, in a random order within each.

    Rows taken at even steps along this list have the classes in the same proportions as the whole.
    """
    classes: dict[Hashable, list[int]] = {}
    for position, label in enumerate(labels):
        classes.setdefault(label, []).append(position)
    require_number("seed", seed, 0, whole=True)
    random = Random(int(seed))
    return [i for rows in classes.values() for i in random.sample(rows, len(rows))]


def hold_out(labels: Sequence[Hashable], test_share: float, seed: int) -> Division:
    """One division into training rows and test rows, neither of them empty.

    >>> train, test = hold_out("PPPPPPNNN", 1 / 3, seed=0)
    >>> ["PPPPPPNNN"[i] for i in test]
    ['P', 'P', 'N']
    """
    require_number("the share of rows to test on", test_share, 0, 1)
    if test_share in (0, 1):
        raise MdtreeError(f"the share of rows to test on must be between 0 and 1, not {test_share}")
    if len(labels) < 2:
        raise MdtreeError("at least two rows are needed to set some aside")
    order = shuffled_by_class(labels, seed)
    size = min(max(1, round(test_share * len(order))), len(order) - 1)
    return _division(order, [order[int((i + 0.5) * len(order) / size)] for i in range(size)])


def folds(labels: Sequence[Hashable], count: int, seed: int) -> list[Division]:
    """Divisions for cross-validation: every row is a test row in exactly one of them.

    >>> [len(test) for _, test in folds("PPPPNNN", 3, seed=0)]
    [3, 2, 2]
    """
    if not 2 <= count <= len(labels):
        raise MdtreeError(f"{len(labels)} rows cannot make {count} folds; use 2 up to one per row")
    order = shuffled_by_class(labels, seed)
    return [_division(order, order[start::count]) for start in range(count)]


def _division(everything: list[int], test: list[int]) -> Division:
    """The positions that are not test rows, and then those that are."""
    return sorted(set(everything) - set(test)), sorted(test)
