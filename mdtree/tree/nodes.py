"""A tree is a leaf, or a decision with a tree on each branch. A node never changes.

>>> from mdtree.tree.splits import Threshold
>>> root = Decision((3, 2), Threshold(0, 75), (Leaf((0, 2), label=1), Leaf((3, 0), label=0)))
>>> [(path, node.label) for path, node in walk(root)]
[((), 0), ((0,), 1), ((1,), 0)]
"""

from collections.abc import Iterator
from dataclasses import dataclass

from mdtree.data.sample import ClassCounts
from mdtree.maths.ranking import majority
from mdtree.tree.splits import Split


@dataclass(frozen=True)
class Leaf:
    """A node that gives an answer: the class at position `label` in the schema."""

    counts: ClassCounts  # of the training rows that reached this node
    label: int

    @property
    def children(self) -> tuple["Node", ...]:
        return ()


@dataclass(frozen=True)
class Decision:
    """A node that makes a test, with one child for each branch of the test."""

    counts: ClassCounts
    split: Split
    children: tuple["Node", ...]
    fallback: bool = False  # the algorithm found no test of its own here, and took ID3's
    rounded: Split | None = None  # the same test with fewer digits, for printing

    @property
    def label(self) -> int:
        """The class that a leaf in this place would give."""
        return majority(self.counts)

    @property
    def sizes(self) -> list[float]:
        """The training weight that went down each branch."""
        return [sum(child.counts) for child in self.children]

    @property
    def printed(self) -> Split:
        """The test in the form that is printed."""
        return self.rounded or self.split


Node = Leaf | Decision
Path = tuple[int, ...]  # the branches that lead from the root to a node


def leaf(counts: ClassCounts) -> Leaf:
    """A leaf that answers with its commonest class."""
    return Leaf(counts, majority(counts))


def empty_leaf(parent: ClassCounts) -> Leaf:
    """A leaf for a branch that no row took. It answers with its parent's commonest class."""
    return Leaf((0.0,) * len(parent), majority(parent))


def errors(counts: ClassCounts, label: int) -> float:
    """The weight of the rows that are not of this class."""
    return sum(counts) - counts[label]


def walk(root: Node) -> Iterator[tuple[Path, Node]]:
    """Every node with its path, in reading order: each parent, then its branches in turn."""
    waiting: list[tuple[Path, Node]] = [((), root)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        waiting += reversed([((*path, i), child) for i, child in enumerate(node.children)])


def leaves(root: Node) -> list[Leaf]:
    """Every leaf of a tree."""
    return [node for _, node in walk(root) if isinstance(node, Leaf)]


def decisions(root: Node) -> list[Decision]:
    """Every decision node of a tree."""
    return [node for _, node in walk(root) if isinstance(node, Decision)]
