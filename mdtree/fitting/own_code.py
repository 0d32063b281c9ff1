"""Catching the usual mistakes in a user's own criterion, algorithm or test, with advice."""

from math import isfinite
from typing import Any

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.maths.impurity import Impurity
from mdtree.tree.candidates import Candidate
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Split


def require_impurity(criterion: Impurity, class_count: int) -> None:
    """Refuse a function unless it is lower for rows of one class than for an even mixture.

    Otherwise every test would gain 0, and the tie-breaks would quietly grow some other tree.
    """
    zeros = (0.0,) * (class_count - 2)
    pure, mixed = (2.0, 0.0, *zeros), (1.0, 1.0, *zeros)
    try:
        low, high = criterion(pure), criterion(mixed)
    except (ArithmeticError, ValueError) as error:
        raise MdtreeError(
            f"the criterion fails on the counts {pure} ({error}); skip the counts that are 0"
        ) from error
    are_numbers = all(hasattr(value, "__float__") and isfinite(value) for value in (low, high))
    if not are_numbers or low >= high:
        raise MdtreeError(
            "the criterion must return the impurity, a number that is lower for one class than "
            f"for a mixture; it gave {low!r} for the counts {pure}, and {high!r} for {mixed}"
        )


class CheckingJudge:
    """A stand-in for an algorithm's judge, which checks each test before it passes it on."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.checked_kinds: set[type] = set()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.judge, name)

    def try_split(self, split: Split, sample: Sample, construction: Any = None) -> Candidate:
        if not isinstance(split, Split) or not isinstance(sample, Sample):
            raise MdtreeError("try_split takes a test and then the rows: try_split(split, sample)")
        require_attributes(split, sample)
        if type(split) not in self.checked_kinds:
            self.checked_kinds.add(type(split))
            require_branches(split, sample)
        return self.judge.try_split(split, sample, construction)


def require_attributes(split: Split, sample: Sample) -> None:
    """Refuse a test that names an attribute wrongly, or does arithmetic on a category."""
    kind, names = type(split).__name__, sample.schema.names
    for attribute in split.attributes:
        if attribute not in range(len(names)):
            raise MdtreeError(
                f"a {kind} takes an attribute's position, from 0 to {len(names) - 1}, "
                f"not {attribute!r}"
            )
        if not sample.schema.attributes[attribute].is_numeric and is_a_number_to(split, attribute):
            raise MdtreeError(
                f"a {kind} needs numbers, but {names[attribute]!r} is categorical; "
                "use only the attributes in sample.schema.numeric"
            )


def is_a_number_to(split: Split, attribute: int) -> bool:
    """Does a test compare an attribute as a number? A test with no `comparisons` does not say."""
    if type(split).comparisons is Split.comparisons:
        return False
    comparisons = [each for branch in split.comparisons() for each in branch if each.is_numeric]
    return any(attribute in term for each in comparisons for term in each.formula)


def require_branches(split: Split, sample: Sample) -> None:
    """Refuse a kind of test whose `branch`, `branch_count` and `conditions` do not agree."""
    kind, count = type(split).__name__, split.branch_count
    taken = set(map(split.branch, sample.known(split.attributes).rows))
    wrong = taken if taken == {None} else taken - {*range(count), None}
    if wrong:
        raise MdtreeError(
            f"{kind}.branch returned {wrong.pop()!r}, but must return a number from 0 to "
            f"{count - 1}; for more branches, define branch_count"
        )
    conditions = split.conditions(sample.schema.names)
    if isinstance(conditions, str) or len(conditions) != count:
        raise MdtreeError(f"{kind}.conditions must return a list of {count} texts, one per branch")
