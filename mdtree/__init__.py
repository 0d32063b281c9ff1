"""Decision trees to read and learn from: one attribute per test, then lines and curves.

>>> import mdtree
>>> tree = mdtree.fit(mdtree.read("table-3.1"), "lac2")
>>> tree.predict([{"X": 1, "Y": 1}, {"X": 3, "Y": 3}])
['0', '1']
"""

from typing import TYPE_CHECKING, Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import MdtreeError
from mdtree.files import read
from mdtree.fitting.options import ALGORITHMS, PRUNERS, imported
from mdtree.inputs.dataset import Dataset
from mdtree.model import Tree, equations, explain, fit, load
from mdtree.model.ensemble_kinds import ENSEMBLES
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.conditions import Comparison
from mdtree.tree.nodes import Decision, Leaf
from mdtree.tree.splits import Category, Line, Polynomial, Quadrant, Split, Threshold

if TYPE_CHECKING:  # when the program runs, `__getattr__` imports each of these on first use
    from mdtree.algorithms.id3 import ID3
    from mdtree.algorithms.je import JE
    from mdtree.algorithms.lac1 import LAC1
    from mdtree.algorithms.lac2 import LAC2
    from mdtree.algorithms.nlac import NLAC
    from mdtree.extensions.c45.algorithm import C45
    from mdtree.extensions.c45.pruning import ErrorBased
    from mdtree.extensions.cart import CART, Subset
    from mdtree.extensions.cost_complexity import CostComplexity
    from mdtree.extensions.omni.algorithm import Omni
    from mdtree.model.growing_ensembles import adaboost, forest, gradient_boost
    from mdtree.tree.reduced_error import ReducedError

__version__ = "3.1.0"

__all__ = [
    "Algorithm",
    "C45",
    "CART",
    "Candidate",
    "Category",
    "Choice",
    "Comparison",
    "CostComplexity",
    "Dataset",
    "Decision",
    "ErrorBased",
    "ID3",
    "JE",
    "LAC1",
    "LAC2",
    "Leaf",
    "Line",
    "MdtreeError",
    "NLAC",
    "Omni",
    "Polynomial",
    "Quadrant",
    "ReducedError",
    "Split",
    "Subset",
    "Threshold",
    "Tree",
    "adaboost",
    "best",
    "equations",
    "explain",
    "fit",
    "forest",
    "gradient_boost",
    "load",
    "read",
]


def __getattr__(name: str) -> Any:
    """Import an algorithm, a pruner or an ensemble on first use, so that commands start quickly."""
    for place in [*(ALGORITHMS | PRUNERS | ENSEMBLES).values(), "extensions.cart.Subset"]:
        if name in __all__ and place.endswith(f".{name}"):
            return imported(place)
    raise AttributeError(f"module 'mdtree' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
