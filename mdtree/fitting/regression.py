"""Getting ready to learn a regression tree."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import MdtreeError
from mdtree.extensions.cart import CART
from mdtree.extensions.cost_complexity import CostComplexity
from mdtree.extensions.regression.algorithm import RegressionCART
from mdtree.extensions.regression.nodes import regression_sample, targets_of
from mdtree.extensions.regression.pruning import RegressionPruner
from mdtree.fitting.job import Job
from mdtree.fitting.limits import require_feasible
from mdtree.fitting.options import configure, pruner_of
from mdtree.fitting.supervisor import Supervisor
from mdtree.fitting.weights import with_weights
from mdtree.inputs.dataset import Dataset
from mdtree.tree.grow import Watcher
from mdtree.tree.pruning import Pruner

LARGEST_TARGET = 1e50  # pruning raises errors to the fourth power, which must not overflow


def prepare_regression(
    data: Dataset,
    algorithm: str | Algorithm = "cart",
    *,
    weights: Any = None,
    progress: Callable[[int], None] | None = None,
    watch: Watcher | None = None,
    shortcuts: bool | None = None,  # regression has none
    **options: Any,
) -> Job:
    """Check a request to learn a regression tree. The arguments are those of `prepare`."""
    training, learner = regression_sample(data), regression_cart(configure(algorithm, **options))
    if not 1 / LARGEST_TARGET < (max(map(abs, targets_of(training))) or 1) < LARGEST_TARGET:
        raise MdtreeError(f"{data.schema.target!r} is too large or too small; change its units")
    if isinstance(weights, str):
        raise MdtreeError("regression has no classes to balance; give a weight for each row")
    if weights is not None:
        training = with_weights(training, weights)
        if learner.min_rows == 1:  # this asks for one row, however light that row is
            learner = replace(learner, min_rows=training.whole_row)
    require_feasible(learner, training)
    supervisor, pruner = Supervisor(progress), pruner_of(learner)
    if type(pruner) is CostComplexity:
        settings = pruner.penalty, pruner.folds, pruner.standard_errors
        pruner = RegressionPruner(*settings, algorithm=learner, watch=supervisor)
    elif type(pruner) is not Pruner:
        raise MdtreeError("a regression tree is pruned only by cost-complexity")
    return Job(learner, training, pruner, partial(supervisor, watch=watch))


def regression_cart(cart: Algorithm) -> RegressionCART:
    """Return CART for regression with these options, if they all apply to it."""
    if type(cart) is not CART:
        raise MdtreeError(f"{cart.name} predicts only classes; for regression, use cart")
    for option in ("criterion", "significance"):
        if getattr(cart, option) != getattr(CART, option):
            raise MdtreeError(f"{option} does not apply to regression, which uses squared error")
    return RegressionCART(**{option.name: getattr(cart, option.name) for option in fields(cart)})
