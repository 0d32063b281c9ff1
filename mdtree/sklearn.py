"""mdtree as a scikit-learn classifier. Nothing else in mdtree imports this."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from typing import Any

from mdtree.algorithms import Algorithm
from mdtree.data.schema import Row
from mdtree.errors import require_extra
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.rows import read_column
from mdtree.model import fit
from mdtree.tree.classify import classify, probabilities
from mdtree.tree.prune.history import Pruner

require_extra("sklearn", "sklearn")

import numpy as np  # noqa: E402 (only once it is clear that the extra is there)
from sklearn.base import BaseEstimator, ClassifierMixin  # noqa: E402
from sklearn.utils.multiclass import check_classification_targets  # noqa: E402
from sklearn.utils.validation import check_is_fitted, validate_data  # noqa: E402


class TreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the options of `mdtree.fit`, where None is the algorithm's default.

    The fitted `mdtree.Tree` is `tree_`.

    >>> model = TreeClassifier("id3").fit([[1, "red"], [2, None], [8, "red"]], ["N", "N", "P"])
    >>> print(model.tree_)
    x1 <= 5: N (2 rows)
    x1 > 5: P (1 row)
    """

    def __init__(
        self,
        algorithm: str | Algorithm = "omni",
        *,
        criterion: str | None = None,
        max_depth: int | None = None,
        min_rows: float | None = None,
        significance: float | None = None,
        prune: str | Pruner | None = None,
        angle_step: float | None = None,
        width: int | str | None = None,
        degree: int | None = None,
        seed: int | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_rows = min_rows
        self.significance = significance
        self.prune = prune
        self.angle_step = angle_step
        self.width = width
        self.degree = degree
        self.seed = seed

    def fit(self, X: Any, y: Any) -> "TreeClassifier":
        """Grow the tree. Text, booleans and a DataFrame's categories are categorical."""
        cells, y = validate_data(self, X, y, **reading(X))
        check_classification_targets(y)
        require_single_values(cells)
        names = getattr(self, "feature_names_in_", None)
        names = [f"x{i + 1}" for i in range(cells.shape[1])] if names is None else list(names)
        data = Dataset(cells, y, names, categorical=declared_categories(X, names))
        self.classes_ = np.unique(y)
        # In scikit-learn's order, so that a tied vote goes where `argmax` would send it.
        data.schema = replace(data.schema, classes=tuple(self.classes_.tolist()))
        self.tree_ = fit(data, **self.get_params(deep=False))
        return self

    def predict(self, X: Any) -> Any:
        """The class of each row."""
        rows, root = self._rows(X), self.tree_.root
        return self.classes_[np.array([classify(root, row) for row in rows])]

    def predict_proba(self, X: Any) -> Any:
        """A row of probabilities for each row, in the order of `classes_`."""
        rows, root = self._rows(X), self.tree_.root
        shares = np.array([probabilities(root, row) for row in rows])
        return shares.round(12)  # or rounding error could break a tie that `predict` sees

    def _rows(self, X: Any) -> Iterator[Row]:
        """Read by columns, which an array gives far faster than it gives rows."""
        check_is_fitted(self)
        columns = validate_data(self, X, reset=False, **reading(X)).T.tolist()
        return zip(*map(read_column, self.tree_.schema.attributes, columns))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def reading(X: Any) -> dict[str, Any]:
    """How to make an array: of floats if X holds only numbers, and else with each cell as it is."""
    kinds = X.dtypes if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    is_numeric = all(getattr(kind, "kind", "O") in "iufc" for kind in kinds)
    return {"dtype": float if is_numeric else object, "ensure_all_finite": "allow-nan"}


def declared_categories(X: Any, names: list[str]) -> Collection[str]:
    """The columns that a DataFrame calls categorical, whose values may look like numbers."""
    return [name for name, kind in zip(names, getattr(X, "dtypes", ())) if str(kind) == "category"]


def require_single_values(cells: Any) -> None:
    if cells.dtype == object and not all(isinstance(cell, Hashable) for cell in cells.flat):
        raise TypeError("each cell of the X argument must be a string, a number or None")
