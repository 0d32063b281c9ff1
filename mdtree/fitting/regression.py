"""Checking a request for a regression tree."""

from dataclasses import fields, replace

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.extensions.cart import CART
from mdtree.extensions.cost_complexity import CostComplexity
from mdtree.extensions.regression.algorithm import RegressionCART
from mdtree.extensions.regression.nodes import targets_of
from mdtree.extensions.regression.pruning import RegressionPruner
from mdtree.fitting.options import pruner_of
from mdtree.tree.pruning import Pruner

LARGEST_TARGET = 1e50  # pruning raises errors to the fourth power, which must not overflow


def regression_cart(cart: Algorithm, training: Sample) -> RegressionCART:
    """Return CART for regression, with the options of `cart`, if they all apply to it."""
    if type(cart) is not CART:
        raise MdtreeError(f"{cart.name} predicts only classes; for regression, use cart")
    if cart.significance is not None or cart.criterion not in (CART.criterion, "variance"):
        option = "criterion" if cart.significance is None else "significance"
        raise MdtreeError(f"{option} does not apply to regression, which uses squared error")
    if not 1 / LARGEST_TARGET < (max(map(abs, targets_of(training))) or 1) < LARGEST_TARGET:
        raise MdtreeError(f"{training.schema.target!r} is too large or too small; change its units")
    pruner = pruner_of(cart)
    if type(pruner) is CostComplexity:
        pruner = RegressionPruner(pruner.penalty, pruner.folds, pruner.standard_errors)
    elif type(pruner) is not Pruner:
        raise MdtreeError("a regression tree is pruned only by cost-complexity")
    options = {option.name: getattr(cart, option.name) for option in fields(cart)}
    return replace(RegressionCART(**options), prune=pruner)
