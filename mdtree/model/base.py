"""What a tree and an ensemble have in common: they answer for new rows, and can be tested.

The code that scores is imported when it is first used, so that a command starts quickly.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from os import PathLike
from typing import Any

from mdtree.data.schema import Label, Row, Schema
from mdtree.errors import MdtreeError
from mdtree.inputs.dataset import Dataset, labels_to_test, read_table

FilePath = str | PathLike[str]


class Model(ABC):
    """Something that predicts a class or, if its schema has no classes, a number."""

    schema: Schema

    @abstractmethod
    def answer(self, row: Row) -> Any:
        """Return the class or the number, for a row that is already in the schema's terms."""

    @abstractmethod
    def shares(self, row: Row) -> Sequence[float]:
        """Return the probability of each class, for a row that is in the schema's terms."""

    @abstractmethod
    def impurity_removed(self) -> Sequence[float]:
        """Return how much impurity, or squared error, the tests on each attribute remove."""

    @property
    def regression(self) -> bool:
        """Whether the answers are numbers, and not classes."""
        return not self.schema.classes

    def predict(self, rows: Any) -> list[Any]:
        """Return the class or the number for each row. Named columns are matched by name."""
        return [self.answer(row) for row in read_table(self.schema, rows)]

    def predict_proba(self, rows: Any) -> list[dict[Label, float]]:
        """Return, for each row, the probability of each class."""
        if self.regression:
            raise MdtreeError("regression has no classes, and so no probabilities; use predict")
        table = read_table(self.schema, rows)
        return [dict(zip(self.schema.classes, self.shares(row))) for row in table]

    def accuracy(self, test: Dataset) -> float:
        """Return the share of these rows whose class is predicted correctly."""
        if self.regression:
            raise MdtreeError("regression has no accuracy; use rmse, the root mean squared error")
        return float(self.evaluate(test).accuracy)

    def rmse(self, test: Dataset) -> float:
        """Return the root mean squared error of the numbers predicted for these rows."""
        if not self.regression:
            raise MdtreeError("rmse is for regression; for classes, use accuracy")
        return float(self.evaluate(test).rmse)

    def evaluate(self, test: Dataset) -> Any:
        """Return every score for these rows, as `ClassScores` or `NumberScores`."""
        from mdtree.model.evaluation import scores_of

        labels = labels_to_test(self.schema, test)
        return scores_of(self.schema, labels, self.predict(test))

    def importances(self) -> dict[str, float]:
        """Return each attribute's share of the impurity, or squared error, that is removed."""
        from mdtree.extensions.importance import shares_of

        return dict(zip(self.schema.names, shares_of(self.impurity_removed())))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Make a notebook show the model as `print` does."""
        printer.text(str(self))
