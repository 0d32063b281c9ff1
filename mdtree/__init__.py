"""Decision trees to read and learn from: one attribute per test, then lines and curves.

>>> import mdtree
>>> tree = mdtree.fit(mdtree.read("table-3.1"), "lac2")
>>> tree.predict([{"X": 1, "Y": 1}, {"X": 3, "Y": 3}])
['0', '1']
"""

from mdtree.algorithms import C45, ID3, JE, LAC1, LAC2, NLAC, Algorithm, Omni
from mdtree.errors import MdtreeError
from mdtree.files import read
from mdtree.inputs.dataset import Dataset
from mdtree.model import Tree, equations, explain, fit, load
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.nodes import Decision, Leaf
from mdtree.tree.prune import CostComplexity, ErrorBased, ReducedError
from mdtree.tree.splits import Category, Line, Polynomial, Quadrant, Split, Threshold

__version__ = "1.0.0"

__all__ = [
    "Algorithm",
    "C45",
    "Candidate",
    "Category",
    "Choice",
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
    "Threshold",
    "Tree",
    "best",
    "equations",
    "explain",
    "fit",
    "load",
    "read",
]
