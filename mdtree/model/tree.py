"""The `Tree` that `fit` returns, with everything that a user can ask of it.

Code that only some trees or some methods need is imported when it is first used, so that a command
starts quickly.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from mdtree.data.sample import Sample
from mdtree.data.schema import Row, Schema
from mdtree.errors import MdtreeError
from mdtree.fitting.digits import with_printed_forms
from mdtree.inputs.dataset import Dataset, read_table, require_dataset
from mdtree.maths.impurity import Impurity
from mdtree.model.base import FilePath, Model
from mdtree.show.conditions import key_lines
from mdtree.show.subtrees import depth_of
from mdtree.show.text import one_line, tree_text
from mdtree.tree.classify import classify, probabilities
from mdtree.tree.judge import Judge
from mdtree.tree.nodes import Leaf, Node, decisions, leaves, walk
from mdtree.tree.pruning import History

if TYPE_CHECKING:
    from mdtree.show.picture import Picture


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Model):
    """A root node, with the schema that gives its attributes and classes their names."""

    schema: Schema
    exact_root: Node  # this is all that prediction needs; `root` adds what printing needs
    algorithm: str = "custom"
    criterion: str | Impurity = "entropy"  # the one that the tests were scored by
    history: History | None = None  # how `fit` grew it, for the diagrams; it is never saved
    training: Sample | None = None  # the rows that the printed tests must be true for

    @cached_property
    def root(self) -> Node:
        """The root node. The digits to print for each test are chosen when it is first used."""
        if self.training is None:
            return self.exact_root
        return with_printed_forms(self.exact_root, self.training)

    def answer(self, row: Row) -> Any:
        if self.regression:
            return self._estimate(row)
        return self.schema.classes[classify(self.exact_root, row)]

    @cached_property
    def _estimate(self) -> Callable[[Row], float]:
        """The function that gives a regression tree's number. It is imported once, not each row."""
        from mdtree.extensions.regression.nodes import estimate

        return partial(estimate, self.exact_root)

    def shares(self, row: Row) -> Sequence[float]:
        return probabilities(self.exact_root, row)

    @property
    def decision_count(self) -> int:
        return len(decisions(self.exact_root))

    @property
    def fallback_count(self) -> int:
        """The number of nodes where the algorithm found no test of its own, and took ID3's."""
        return sum(node.fallback for node in decisions(self.exact_root))

    @property
    def leaf_count(self) -> int:
        return len(leaves(self.exact_root))

    @property
    def depth(self) -> int:
        """The most tests on any way from the root to a leaf."""
        return depth_of(self.exact_root)

    def impurity_removed(self) -> Sequence[float]:
        from mdtree.extensions.importance import removed_by_each

        impurity = Judge(self.criterion).impurity
        return removed_by_each(self.exact_root, len(self.schema.names), impurity)

    def rules(self) -> str:
        """Return an if-then rule for each leaf, one to a line."""
        from mdtree.show.rules import rules_text

        return rules_text(self.root, self.schema)

    def to_python(self) -> str:
        """Return a program that defines `predict(row)`, for a mapping, and needs no mdtree."""
        from mdtree.show.python import python_text

        return python_text(self.root, self.schema)

    def diagram(
        self,
        *,
        depth: int | None = None,
        highlight: Any = None,
        horizontal: bool = False,
        scores: bool = False,
        plots: bool = False,
        steps: bool = False,
        data: Dataset | None = None,
    ) -> "Picture":
        """Return the tree's diagram, which a notebook shows. docs/pictures.md gives the options."""
        from mdtree.show.boxes import DiagramOptions
        from mdtree.show.picture import Picture, step_frames

        if self.regression and (plots or data is not None):
            raise MdtreeError("a regression tree's diagram has no plots; use mdtree plot")
        row = None if highlight is None else read_table(self.schema, [highlight])[0]
        history = self.history if self.history and self.history.root is self.exact_root else None
        training = history.sample if history and not self.regression else None
        if data is not None:
            training = Sample.of(require_dataset(data).matched_to(self.schema))
        judge = Judge(self.criterion) if scores else None
        options = DiagramOptions(self.schema, depth, row, horizontal, training, judge, plots)
        frames = step_frames(self.root, history, options) if steps else ()
        return Picture(self.root, options, frames)

    def to_dot(self, **options: Any) -> str:
        """Return the diagram in Graphviz's language. It takes the options of `diagram`."""
        return self.diagram(**options).dot()

    def draw(self, path: FilePath, **options: Any) -> None:
        """Write the diagram to an .svg, .png or .pdf file. It takes the options of `diagram`."""
        self.diagram(**options).save(path)

    def save(self, path: FilePath) -> None:
        """Write the tree as JSON, for `mdtree.load`."""
        from mdtree.files.saved import Saved, save_trees

        save_trees(path, Saved(self.schema, [self.root], self.algorithm, self.criterion))

    def _repr_svg_(self) -> str | None:
        """Give a notebook the diagram. If there is nothing to draw it with, the text is shown."""
        return self.diagram()._repr_svg_()

    def __str__(self) -> str:
        key = map(one_line, key_lines(self.root, self.schema))
        return "\n".join([tree_text(self.root, self.schema), *key])

    def __repr__(self) -> str:
        return (
            f"<Tree: {self.algorithm}, {self.decision_count} decisions, {self.leaf_count} leaves>"
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._flat() == other._flat()

    def _flat(self) -> tuple[Schema, list[Node], str]:
        """Return what `==` compares. Nested, a deep tree's nodes would overflow Python's stack."""
        nodes = [n if isinstance(n, Leaf) else replace(n, children=()) for _, n in walk(self.root)]
        return self.schema, nodes, self.algorithm

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle each node after its children, so that pickle need not recurse into a deep tree."""
        nodes = [node for _, node in walk(self.root)][::-1]
        return _unpickled, (self.schema, nodes, self.algorithm, self.criterion)


def _unpickled(schema: Schema, nodes: Sequence[Node], *settings: Any) -> Tree:
    """Return the tree whose root is the last of these nodes."""
    return Tree(schema, nodes[-1], *settings)
