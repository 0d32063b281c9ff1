"""Comparing algorithms, and the experiments of the thesis's chapter 6."""

from mdtree.experiments.results import Comparison
from mdtree.experiments.trials import compare

__all__ = ["Comparison", "compare"]
