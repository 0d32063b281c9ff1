"""What JE, LAC1, LAC2 and NLAC share: tests on pairs of attributes, with ID3 to fall back on."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations
from math import comb

from mdtree.algorithms.id3 import category_test, single_attribute_tests
from mdtree.algorithms.limits import Workload
from mdtree.data.sample import Sample
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate, Choice, Chooser, TieBreaks, best
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Category

SINGLE_ATTRIBUTE = "of those that tie, it reads only one attribute"

Search = Callable[[Sample], Iterable[Candidate]]


def pair_chooser(
    search: Search, training: Sample, judge: Judge, tie_breaks: TieBreaks | None = None
) -> Chooser:
    """Choose among the tests that `search` finds and, beside them, the categorical attributes.

    The thesis has only numeric data, and two attributes at least. With fewer, this is ID3.
    """
    rules = {SINGLE_ATTRIBUTE: is_category, **(tie_breaks or {})}

    def choose(sample: Sample) -> Choice:
        categorical = [a for a in sample.varying if a in sample.schema.categorical]
        return best(
            [*(category_test(sample, a, judge) for a in categorical), *search(sample)], rules
        )

    id3 = partial(choose_as_id3, judge=judge)
    return with_fallback(choose, id3) if len(training.schema.numeric) > 1 else id3


def choose_as_id3(sample: Sample, judge: Judge) -> Choice:
    return best(single_attribute_tests(sample, judge))


def with_fallback(choose: Chooser, fall_back: Chooser) -> Chooser:
    """Where no pair of attributes gains anything, choose another way.

    The thesis does not say what to do then, yet it is common: LAC1 far from the origin, LAC2 when
    the class means coincide, NLAC when one class is rare.
    """

    def choose_or_fall_back(sample: Sample) -> Choice:
        choice = choose(sample)
        if any(c.allowed and c.score > TOLERANCE and not is_category(c) for c in choice.candidates):
            return choice
        return fall_back(sample)._replace(failed=choice)

    return choose_or_fall_back


def is_category(candidate: Candidate) -> bool:
    return isinstance(candidate.split, Category)


def numeric_attributes(sample: Sample) -> list[int]:
    """The numeric attributes that vary among these rows."""
    return [a for a in sample.varying if a in sample.schema.numeric]


def groups(sample: Sample, width: int = 2, degree: int = 2) -> list[tuple[int, ...]]:
    """Every pair of attributes to do arithmetic on, or every `width` of them.

    Values whose powers up to `degree` would overflow or vanish are left to ID3's thresholds.
    """
    usable = [a for a in numeric_attributes(sample) if sample.is_moderate(a, degree)]
    return list(combinations(usable, min(width, max(2, len(usable)))))


def line_workload(training: Sample, lines: int) -> Workload:
    """The work of trying so many lines for each pair of attributes and each class."""
    tests = comb(len(numeric_attributes(training)), 2) * len(contrasts(training)) * lines
    return Workload(tests, tests * len(training))


def contrasts(sample: Sample) -> list[int]:
    """The classes to set against the rest, one at a time, as the thesis's "class 1".

    With two classes that is the later one, and this is the thesis. With one, there is none.
    """
    return sample.classes if len(sample.classes) > 2 else sample.classes[1:]
