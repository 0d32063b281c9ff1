"""Cutting a grown tree back, so that it fits the pattern and not the noise. (Section 2.4.5)"""

from mdtree.tree.prune.cost_complexity import CostComplexity
from mdtree.tree.prune.error_based import ErrorBased
from mdtree.tree.prune.history import Pruner, Unpruned
from mdtree.tree.prune.reduced_error import ReducedError

__all__ = ["PRUNERS", "CostComplexity", "ErrorBased", "ReducedError"]

PRUNERS: dict[str, Pruner] = {
    "none": Unpruned(),
    "reduced-error": ReducedError(),
    "cost-complexity": CostComplexity(),
    "error-based": ErrorBased(),
}
