"""How well a model did on some rows: what `evaluate` returns, and what the commands print."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mdtree.data.schema import Label, Schema
from mdtree.extensions import measures
from mdtree.inputs.rows import class_positions
from mdtree.show.columns import padded, width
from mdtree.show.text import counted, mean_text, one_line

LARGEST_MATRIX = 40  # classes


@dataclass(frozen=True, repr=False)
class ClassScores:
    """The actual and the predicted class of each row, with the measures that compare them."""

    actual: Sequence[Label]
    predicted: Sequence[Label]
    classes: Sequence[Label]  # those that the model can predict

    @property
    def accuracy(self) -> float:
        return measures.accuracy(self.actual, self.predicted)

    @cached_property
    def confusion(self) -> dict[Label, dict[Label, int]]:
        """The number of rows of each actual class that were given each predicted class."""
        pairs = Counter(zip(self.actual, self.predicted))
        labels = dict.fromkeys([*self.classes, *self.actual])
        return {label: {guess: pairs[label, guess] for guess in self.classes} for label in labels}

    @property
    def precision(self) -> dict[Label, float | None]:
        return {c: measures.precision(self.actual, self.predicted, c) for c in self.confusion}

    @property
    def recall(self) -> dict[Label, float | None]:
        return {c: measures.recall(self.actual, self.predicted, c) for c in self.confusion}

    def __repr__(self) -> str:
        right, rows = round(self.accuracy * len(self.actual)), counted(len(self.actual), "row")
        headline = f"accuracy {self.accuracy:.1%}: {right} of {rows} right"
        if len({*self.classes, *self.actual}) > LARGEST_MATRIX:
            return f"{headline}\nno confusion matrix, as there are over {LARGEST_MATRIX} classes"
        table: list[list[Any]] = [["actual \\ predicted", *self.classes, "precision", "recall"]]
        for label, *shares in zip(self.confusion, self.precision.values(), self.recall.values()):
            percentages = ["-" if share is None else f"{share:.1%}" for share in shares]
            table.append([label, *self.confusion[label].values(), *percentages])
        cells = [[one_line(str(cell)) for cell in row] for row in table]
        sizes = [max(map(width, column)) for column in zip(*cells)]
        sides = "l" + "r" * len(sizes)
        return "\n".join([headline, *("  ".join(map(padded, row, sizes, sides)) for row in cells)])


@dataclass(frozen=True, repr=False)
class NumberScores:
    """The actual and the predicted number of each row, with the measures that compare them."""

    actual: Sequence[float]
    predicted: Sequence[float]

    @property
    def rmse(self) -> float:
        return measures.rmse(self.actual, self.predicted)

    @property
    def r_squared(self) -> float | None:
        return measures.r_squared(self.actual, self.predicted)

    def __repr__(self) -> str:
        explained = "" if self.r_squared is None else f"; R squared {self.r_squared:.3f}"
        rows = counted(len(self.actual), "row")
        return f"root mean squared error {mean_text(self.rmse)} on {rows}{explained}"


def scores_of(schema: Schema, labels: Sequence[Any], answers: Sequence[Any]) -> Any:
    """Return the scores of a model's answers. A label may be a class in another spelling."""
    if not schema.classes:
        return NumberScores(labels, answers)
    positions = class_positions(schema, labels)
    actual = [label if i is None else schema.classes[i] for label, i in zip(labels, positions)]
    return ClassScores(actual, answers, schema.classes)
