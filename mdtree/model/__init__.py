"""The functions that users call: `fit`, `load` and `explain`."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.fitting.job import prepare
from mdtree.fitting.options import ALGORITHMS, imported
from mdtree.inputs.dataset import with_target
from mdtree.maths.tag import EQUATIONS
from mdtree.model.base import FilePath
from mdtree.model.tree import Tree
from mdtree.tree.splits import Split

if TYPE_CHECKING:
    from mdtree.explanation.document import Document

__all__ = ["Tree", "equations", "explain", "fit", "load"]


def fit(
    data: Any,
    algorithm: str | Algorithm | None = None,
    *,
    target: str | None = None,
    weights: Any = None,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> Tree:
    """Grow a tree with id3, c45, cart, je, lac1, lac2, nlac, omni, or an `Algorithm` of your own.

    The default is id3 or, if the data was read for regression, cart.
    The options are criterion, max_depth, min_rows, significance, prune and seed; angle_step for
    lac2; and width and degree for nlac and omni. `weights` has a number for each row, which says
    how much the row counts. `progress` is told how many nodes have been searched so far.
    `data` is a Dataset, or else a DataFrame whose class column is named by `target`.
    """
    data = with_target(data, target)
    job = prepare(data, algorithm, weights=weights, progress=progress, **options)
    learner = job.algorithm
    history = learner.learn(job.training, job.pruner, job.watch)
    return Tree(data.schema, history.root, learner.name, learner.criterion, history, job.training)


def load(path: FilePath, *, splits: Iterable[type[Split]] = ()) -> Any:
    """Return the tree or ensemble that `save` wrote. `splits` lists your own kinds of test."""
    from mdtree.files.saved import load_trees

    schema, roots, algorithm, criterion, ensemble = load_trees(path, splits)
    trees = [Tree(schema, root, algorithm, criterion) for root in roots]
    if ensemble is None:
        return trees[0]
    from mdtree.model.ensembles import saved_ensemble

    return saved_ensemble(trees, **ensemble)


def explain(data: Any, algorithm: str | Algorithm | None = None, **options: Any) -> "Document":
    """Return the working behind `fit`. It takes the same options, and those in docs/explain.md."""
    from mdtree.explanation.solution import explain

    return explain(with_target(data, options.pop("target", None)), algorithm, **options)


def equations() -> dict[str, Callable[..., Any]]:
    """Return each equation's number with its function or class, in the thesis's order.

    >>> equations()["4.6"].__name__
    'pivot'
    """
    for place in [*ALGORITHMS.values(), "maths.eddy_current.magnitude"]:
        imported(place)  # importing a function is what puts it in the list
    return {number: EQUATIONS[number] for number in sorted(EQUATIONS, key=reading_order)}


def reading_order(number: str) -> tuple[bool, int, int, str]:
    """A key that sorts equation numbers: the thesis's, then Yildiz's.

    >>> sorted(["Yildiz 2.1", "2.10", "6.1a", "2.9"], key=reading_order)
    ['2.9', '2.10', '6.1a', 'Yildiz 2.1']
    """
    chapter, place = number.removeprefix("Yildiz ").rstrip("abcd").split(".")
    return number.startswith("Yildiz"), int(chapter), int(place), number
