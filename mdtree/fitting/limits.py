"""Refusing, before it starts, a job that would take hours or more memory than a laptop has."""

from collections.abc import Callable
from math import ceil, comb
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.pairs import classes_to_separate, numeric_attributes
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.fitting.options import built_in_class, pruner_of

MOST_CLASSES = 1_000
MOST_HELD = 1_000_000  # tests kept in memory at one node, each of about 600 bytes
MOST_STEPS = 2e9  # at the root; a step takes about 0.1 microseconds, and a tree 20 times its root
MOST_TREES = 10_000
MOST_TREE_ROWS = 10_000_000  # the trees of an ensemble times its rows, which sets its memory


class Workload(NamedTuple):
    """A rough count of the work at the root, and what a user can do to make it less."""

    held: float
    steps: float
    cure: str = "use fewer attributes (--ignore) or fewer rows"


def require_feasible(algorithm: Algorithm, training: Sample) -> None:
    """Refuse a job that is past one of the limits."""
    if len(training.classes) > MOST_CLASSES:
        raise MdtreeError(
            f"{training.schema.target!r} has {len(training.classes):,} classes, and the limit is "
            f"{MOST_CLASSES:,}; if it is a measurement or an id, name the class with --target"
        )
    workload = workload_of(algorithm, training)
    if workload.held > MOST_HELD or workload.steps > MOST_STEPS:
        raise MdtreeError(
            f"{algorithm.name} would take hours or run out of memory on {len(training):,} rows of "
            f"{len(training.schema.attributes):,} attributes; {workload.cure}"
        )


def require_feasible_ensemble(
    algorithm: Algorithm, training: Sample, trees: int, share_of_attributes: float = 1
) -> None:
    """Refuse more trees than could be grown, if each node tries this share of the attributes."""
    require_number("the number of trees", trees, 1, MOST_TREES, whole=True)
    share_of_depth = min(1, (algorithm.max_depth or 20) / 20)
    steps = workload_of(algorithm, training).steps * share_of_attributes * share_of_depth
    most = int(min(MOST_STEPS / max(1, steps), MOST_TREE_ROWS / len(training)))
    if trees > max(1, most):
        raise MdtreeError(
            f"{trees:,} {algorithm.name} trees would take hours or run out of memory on "
            f"{len(training):,} rows; ask for at most {max(1, most):,}"
        )


def workload_of(algorithm: Algorithm, training: Sample) -> Workload:
    """The work of an algorithm at the root, with its short cuts."""
    estimate = WORKLOADS.get(built_in_class(algorithm).__name__, single_attribute_workload)
    return estimate(algorithm, training)


def single_attribute_workload(algorithm: Any, training: Sample) -> Workload:
    """The work of going once through the sorted values of each attribute."""
    attributes = len(training.schema.attributes)
    return Workload(attributes, attributes * len(training) * len(training.classes))


def cart_workload(algorithm: Any, training: Sample) -> Workload:
    """The work of CART. For v categories, it makes about v subsets of v values for each class."""
    sizes = [len(attribute.values or ()) for attribute in training.schema.attributes]
    listed = len(classes_to_separate(training)) * sum(size * size for size in sizes)
    held, steps, cure = single_attribute_workload(algorithm, training)
    return Workload(held + listed // 50, steps + 10 * listed, cure)


def je_workload(algorithm: Any, training: Sample) -> Workload:
    """The work of JE. Its short cut scores a small share of the tests, where it can be used."""
    pairs, tests = comb(len(numeric_attributes(training)), 2), je_test_count(training)
    if type(algorithm) is not built_in_class(algorithm) or callable(algorithm.criterion):
        return Workload(tests, 3 * tests * len(training))
    return Workload(10 * pairs, tests // 20 + pairs * len(training))


def je_test_count(training: Sample) -> int:
    """The number of JE's tests, which is the number of pairs of values from two attributes."""
    sizes = [len(training.values(attribute)) for attribute in numeric_attributes(training)]
    return comb(sum(sizes), 2) - sum(comb(size, 2) for size in sizes)


def line_workload(training: Sample, lines: int) -> Workload:
    """The work of trying so many lines for each pair of attributes and each class."""
    tests = comb(len(numeric_attributes(training)), 2) * len(classes_to_separate(training)) * lines
    return Workload(tests, tests * len(training))


def lac2_workload(algorithm: Any, training: Sample) -> Workload:
    """The work of LAC2, which depends on how many angles it tries."""
    if algorithm.angle_step is None:
        return line_workload(training, 6)
    workload = line_workload(training, ceil(180 / algorithm.angle_step))
    return workload._replace(cure=f"{workload.cure}, or a larger angle_step")


def nlac_workload(algorithm: Any, training: Sample) -> Workload:
    """The work of NLAC: a system of equations for each set of attributes."""
    count = len(numeric_attributes(training))
    width = count if algorithm.width == "all" else min(algorithm.width, count)
    sets, terms = comb(count, width), comb(width + algorithm.degree, algorithm.degree)
    held = sets * (len(classes_to_separate(training)) * terms + terms**2 // 10)
    steps = sets * terms**2 * (len(training) + 10 * terms) // 2
    return Workload(held, steps, "lower width or degree, or use fewer attributes (--ignore)")


def omni_workload(algorithm: Any, training: Sample) -> Workload:
    """The work of omni's six trees, and of the six CART trees that it compares them with.

    Each of its own needs a matrix of correlations and, if it is wide, a system for each class.
    """
    count = len(numeric_attributes(training)) if algorithm.width != 1 else 0
    solving = len(training.classes) * count**3 if algorithm.width not in (1, 2) else 0
    sweeping = single_attribute_workload(algorithm, training).steps
    own = Workload(count**2 // 5, 6 * (sweeping + count**2 * len(training) // 5 + solving))
    if getattr(pruner_of(algorithm), "penalty", 0) is not None:  # nothing is cross-validated
        return own
    plain = cart_workload(algorithm, training)
    return Workload(max(own.held, plain.held), own.steps + 6 * plain.steps)


WORKLOADS: dict[str, Callable[[Any, Sample], Workload]] = {
    "CART": cart_workload,
    "JE": je_workload,
    "LAC1": lambda _, training: line_workload(training, 16),
    "LAC2": lac2_workload,
    "NLAC": nlac_workload,
    "Omni": omni_workload,
}
