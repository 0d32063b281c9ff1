"""Many trees that answer together: what `forest`, `adaboost` and `gradient_boost` return."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from mdtree.data.sample import Sample
from mdtree.data.schema import Row, Schema
from mdtree.errors import require_number
from mdtree.extensions import adaboost, forest, gradient_boosting
from mdtree.extensions.importance import shares_of
from mdtree.extensions.regression.nodes import estimate
from mdtree.inputs.dataset import Dataset, labels_to_test, read_table
from mdtree.maths.information import pooled
from mdtree.maths.ranking import majority
from mdtree.model.base import FilePath, Model
from mdtree.model.evaluation import scores_of
from mdtree.model.tree import Tree
from mdtree.show.text import counted, mean_text, one_line
from mdtree.tree.nodes import Node

if TYPE_CHECKING:
    from mdtree.explanation.document import Document

Same = TypeVar("Same", bound="Ensemble")


@dataclass(frozen=True, repr=False)
class Ensemble(Model):
    """Some trees, whose votes are added up. With regression, a vote is one number."""

    trees: Sequence[Tree]
    # The training rows, the same with their weights, and each tree's working. They are not saved.
    data: Dataset | None = field(default=None, kw_only=True, compare=False)
    training: Sample | None = field(default=None, kw_only=True, compare=False)
    rounds: Sequence[Any] = field(default=(), kw_only=True, compare=False)
    title: ClassVar[str]

    @abstractmethod
    def votes(self, row: Row, members: slice = slice(None)) -> Sequence[float]:
        """Return the total of the trees' votes for a row that is in the schema's terms.

        `members` says which of the trees vote. By default they all do.
        """

    def decide(self, votes: Sequence[float], tree_count: int) -> Any:
        """Return the class with the most votes or, for regression, the mean of the votes."""
        return votes[0] / tree_count if self.regression else self.schema.classes[majority(votes)]

    @property
    def schema(self) -> Schema:  # type: ignore[override]
        return self.trees[0].schema

    @property
    def algorithm(self) -> str:
        return self.trees[0].algorithm

    @cached_property
    def roots(self) -> list[Node]:
        return [tree.exact_root for tree in self.trees]

    @property
    def decision_count(self) -> int:
        return sum(tree.decision_count for tree in self.trees)

    @property
    def fallback_count(self) -> int:
        return sum(tree.fallback_count for tree in self.trees)

    def answer(self, row: Row) -> Any:
        return self.decide(self.votes(row), len(self.trees))

    def shares(self, row: Row) -> Sequence[float]:
        return shares_of(self.votes(row))

    def first(self: Same, count: int) -> Same:
        """Return the ensemble of only the first so many trees."""
        require_number("count", count, 1, len(self.trees), whole=True)
        return replace(self, trees=self.trees[:count], rounds=self.rounds[:count])

    def stages(self, rows: Any) -> list[list[Any]]:
        """Return the answers for these rows from the first tree, from the first two, and so on."""
        by_row = []
        for row in read_table(self.schema, rows):
            each = (self.votes(row, slice(i, i + 1)) for i in range(len(self.trees)))
            totals = accumulate(each, lambda total, votes: pooled([total, votes]))
            by_row.append([self.decide(votes, count) for count, votes in enumerate(totals, 1)])
        return list(map(list, zip(*by_row)))

    def scores(self, test: Dataset) -> list[float]:
        """Return the accuracy, or the root mean squared error, at each of the `stages`."""
        labels = labels_to_test(self.schema, test)
        return [self._score(answers, labels) for answers in self.stages(test)]

    def _score(self, answers: Sequence[Any], labels: Sequence[Any]) -> float:
        """Return the accuracy or, for regression, the root mean squared error."""
        scores = scores_of(self.schema, labels, answers)
        return float(scores.rmse if self.regression else scores.accuracy)

    def impurity_removed(self) -> Sequence[float]:
        return pooled([tree.impurity_removed() for tree in self.trees])

    def explain(
        self, *, title: str | None = None, rounds: Any = None, nodes: Any = None, rows: Any = None
    ) -> "Document":
        """Return the working of the first `rounds`, by default three."""
        from mdtree.explanation.ensembles import explain_ensemble

        return explain_ensemble(self, title, rounds, nodes, rows)

    def save(self, path: FilePath) -> None:
        """Write the ensemble as JSON, for `mdtree.load`."""
        from mdtree.files.saved import Saved, save_trees

        criterion, settings = self.trees[0].criterion, self._settings()
        roots = [tree.root for tree in self.trees]
        save_trees(path, Saved(self.schema, roots, self.algorithm, criterion, settings))

    @abstractmethod
    def _settings(self) -> dict[str, Any]:
        """Return what a saved file holds besides the trees."""

    @abstractmethod
    def _details(self) -> list[str]:
        """Return the lines of the summary that only this kind of ensemble has."""

    def __str__(self) -> str:
        tests = self.decision_count
        ranked = sorted(self.importances().items(), key=lambda pair: -pair[1])
        top = ", ".join(f"{name} {share:.0%}" for name, share in ranked[:5] if share)
        lines = [
            f"{self.title} of {counted(len(self.trees), self.algorithm + ' tree')}",
            f"decision nodes: {tests:,} in all, {tests / len(self.trees):.1f} a tree",
            *self._details(),
            f"most important: {top or 'no attribute is tested'}",
        ]
        return "\n".join(map(one_line, lines))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.algorithm}, {counted(len(self.trees), 'tree')}>"

    if not TYPE_CHECKING:  # a type checker would take this to mean that every name exists

        def __getattr__(self, name: str) -> Any:
            """Say what to do when a user asks for something that only one tree has."""
            if name in ["root", *dir(Tree)] and not name.startswith("_"):
                raise AttributeError(f"{name} is for one tree; choose one, as in .trees[0].{name}")
            return object.__getattribute__(self, name)  # this raises the usual error


@dataclass(frozen=True, repr=False)
class Forest(Ensemble):
    """A random forest. Each of its `rounds` lists the positions of the rows drawn for a tree."""

    attributes: int  # how many each node could choose from
    title = "a random forest"

    def votes(self, row: Row, members: slice = slice(None)) -> Sequence[float]:
        if self.regression:
            return [sum(estimate(root, row) for root in self.roots[members])]
        return forest.vote(self.roots[members], row)

    @cached_property
    def out_of_bag(self) -> float | None:
        """The accuracy, or the RMSE, when each row is put to the trees that did not draw it."""
        if self.data is None:
            return None
        answers, labels = [], []
        for i, trees_without in enumerate(forest.out_of_bag(self.rounds, len(self.data))):
            if trees_without:
                voters = Forest([self.trees[tree] for tree in trees_without], self.attributes)
                answers.append(voters.answer(self.data.rows[i]))
                labels.append(self.data.labels[i])
        return self._score(answers, labels) if answers else None

    def _settings(self) -> dict[str, Any]:
        return {"kind": "forest", "attributes": self.attributes, "out_of_bag": self.out_of_bag}

    def _details(self) -> list[str]:
        lines = [f"attributes at each node: {self.attributes} of {len(self.schema.names)}"]
        if (score := self.out_of_bag) is not None:
            measure = f"RMSE: {mean_text(score)}" if self.regression else f"accuracy: {score:.1%}"
            lines.append(f"out-of-bag {measure}")
        return lines


@dataclass(frozen=True, repr=False)
class AdaBoost(Ensemble):
    """Trees that each have a say. Its `rounds` are those of extensions/adaboost.py."""

    says: Sequence[float]
    title = "an AdaBoost ensemble"

    def votes(self, row: Row, members: slice = slice(None)) -> Sequence[float]:
        return adaboost.vote(self.roots[members], self.says[members], row)

    def first(self, count: int) -> "AdaBoost":
        return replace(super().first(count), says=self.says[:count])

    def impurity_removed(self) -> Sequence[float]:
        """Let each tree count as much as its say."""
        by_tree = [shares_of(tree.impurity_removed()) for tree in self.trees]
        return pooled([[say * each for each in shares] for say, shares in zip(self.says, by_tree)])

    def _settings(self) -> dict[str, Any]:
        return {"kind": "adaboost", "says": self.says}

    def _details(self) -> list[str]:
        says = [f"{say:.2f}" for say in self.says[:8]] + ["..."] * (len(self.says) > 8)
        return [f"say of each tree: {', '.join(says)}"]


@dataclass(frozen=True, repr=False)
class GradientBoosting(Ensemble):
    """A first guess, and trees that correct it. Its `rounds` hold the residuals."""

    start: float
    rate: float
    title = "a gradient boosting ensemble"

    def votes(self, row: Row, members: slice = slice(None)) -> Sequence[float]:
        return [gradient_boosting.correction(self.roots[members], self.rate, row)]

    def decide(self, votes: Sequence[float], tree_count: int) -> float:
        return self.start + votes[0]

    def _settings(self) -> dict[str, Any]:
        return {"kind": "gradient_boost", "start": self.start, "rate": self.rate}

    def _details(self) -> list[str]:
        return [f"prediction: {mean_text(self.start)} + {self.rate:g} * the sum over the trees"]


def saved_ensemble(trees: list[Tree], kind: str, **settings: Any) -> Ensemble:
    """Return the ensemble of these trees, given the settings that were saved with them."""
    if kind == "adaboost":
        return AdaBoost(trees, **settings)
    if kind == "gradient_boost":
        return GradientBoosting(trees, **settings)
    ensemble = Forest(trees, settings["attributes"])
    vars(ensemble)["out_of_bag"] = settings["out_of_bag"]  # it cannot be worked out without rows
    return ensemble
