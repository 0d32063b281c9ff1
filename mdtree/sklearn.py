"""mdtree as a scikit-learn classifier or regressor. Nothing else in mdtree imports this."""

from collections.abc import Hashable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.schema import Row
from mdtree.errors import require_extra
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.ids_and_classes import refuse_measurement
from mdtree.inputs.in_memory import is_declared_categorical, table_of
from mdtree.inputs.rows import rows_in
from mdtree.inputs.table import Column, Table
from mdtree.maths.impurity import Impurity
from mdtree.model import fit
from mdtree.tree.classify import classify, probabilities
from mdtree.tree.pruning import Pruner

require_extra("sklearn", "sklearn")

import numpy as np  # noqa: E402 (only once it is clear that the extra is there)
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin  # noqa: E402
from sklearn.utils.multiclass import check_classification_targets  # noqa: E402
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data  # noqa: E402


@dataclass(kw_only=True, eq=False, repr=False)
class TreeEstimator(BaseEstimator):  # type: ignore[misc]
    """What the classifier and the regressor share: four options, and the reading of X.

    scikit-learn wants an `__init__` that only stores its arguments, which is what a dataclass has.
    """

    max_depth: int | None = None
    min_rows: float | None = None
    prune: str | Pruner | None = None
    seed: int | None = None

    @property
    def feature_importances_(self) -> Any:
        """Each column's share of the impurity that the tree removes."""
        check_is_fitted(self)
        shares = self.tree_.importances()  # a column of ids is not among them
        return np.array([shares.get(name, 0.0) for name in self._names])

    def _dataset(self, rows: Any, labels: Any, regression: bool = False) -> Dataset:
        """Return the training set. Columns with no names are called x1, x2, and so on."""
        numbered = [f"x{i + 1}" for i in range(self.n_features_in_)]
        self._names = list(getattr(self, "feature_names_in_", numbered))
        names = None if hasattr(self, "feature_names_in_") else numbered
        return Dataset(rows, labels, names, regression=regression)

    def _rows(self, X: Any) -> list[Row]:
        """Return the rows in the tree's terms. The columns are in the order they had in `fit`."""
        check_is_fitted(self)
        table = table_of(self._checked(X, reset=False)).renamed(self._names)
        return rows_in(self.tree_.schema, table)

    def _checked(self, X: Any, *, reset: bool) -> Any:
        """Return X after scikit-learn's checks. A DataFrame keeps the types of its columns."""
        kind = getattr(getattr(X, "dtype", None), "kind", "O")
        if hasattr(X, "columns") or kind in "mM":
            return validate_data(self, X, reset=reset, skip_check_array=True)
        dtype = float if kind in "iufc" else object
        cells = validate_data(self, X, reset=reset, dtype=dtype, ensure_all_finite="allow-nan")
        if dtype is object and not all(isinstance(cell, Hashable) for cell in cells.flat):
            raise TypeError("each cell of the X argument must be a string, a number or None")
        return cells

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


@dataclass(eq=False, repr=False)
class TreeClassifier(ClassifierMixin, TreeEstimator):  # type: ignore[misc]
    """A classifier that takes the options of `mdtree.fit`. None is the algorithm's default.

    The fitted `mdtree.Tree` is `tree_`.

    >>> model = TreeClassifier("id3").fit([[1, "red"], [2, None], [8, "red"]], ["N", "N", "P"])
    >>> print(model.tree_)
    x1 <= 5: N (2 rows)
    x1 > 5: P (1 row)
    """

    algorithm: str | Algorithm = "omni"
    _: KW_ONLY
    criterion: str | Impurity | None = None
    significance: float | None = None
    angle_step: float | None = None
    width: int | str | None = None
    degree: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "TreeClassifier":
        """Grow the tree. The columns are read as `mdtree.Dataset` reads them."""
        is_declared = is_declared_categorical(y)
        y = validate_data(self, y=y)
        check_classification_targets(y)
        rows = self._checked(X, reset=True)
        check_consistent_length(rows, y)
        self.classes_, positions = np.unique(y, return_inverse=True)
        classes = tuple(self.classes_.tolist())  # sorted, so that a tie goes where argmax sends it
        if not is_declared:
            refuse_measurement(classes, Column("y", y.tolist(), ()), Table([], is_file=False))
        data = self._dataset(rows, positions)
        labels = [classes[position] for position in positions.tolist()]
        data = Dataset.from_schema(replace(data.schema, classes=classes), data.rows, labels)
        weights = None if sample_weight is None else np.asarray(sample_weight)
        self.tree_ = fit(data, weights=weights, **self.get_params(deep=False))
        return self

    def predict(self, X: Any) -> Any:
        """Return the class of each row."""
        rows, root = self._rows(X), self.tree_.exact_root
        return self.classes_[np.array([classify(root, row) for row in rows])]

    def predict_proba(self, X: Any) -> Any:
        """Return a row of probabilities for each row, in the order of `classes_`."""
        rows, root = self._rows(X), self.tree_.exact_root
        shares = np.array([probabilities(root, row) for row in rows])
        return shares.round(12)  # or rounding error could break a tie that `predict` sees


class TreeRegressor(RegressorMixin, TreeEstimator):  # type: ignore[misc]
    """CART's regression tree. The fitted `mdtree.Tree` is `tree_`.

    >>> TreeRegressor(max_depth=1).fit([[1], [2], [8]], [10, 20, 90]).predict([[3]]).tolist()
    [15.0]
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "TreeRegressor":
        """Grow the tree. The columns are read as `mdtree.Dataset` reads them."""
        y = validate_data(self, y=y, y_numeric=True)
        rows = self._checked(X, reset=True)
        check_consistent_length(rows, y)
        data = self._dataset(rows, y.astype(float), regression=True)
        weights = None if sample_weight is None else np.asarray(sample_weight)
        self.tree_ = fit(data, weights=weights, **self.get_params(deep=False))
        return self

    def predict(self, X: Any) -> Any:
        """Return the number predicted for each row."""
        rows = self._rows(X)
        return np.array(list(map(self.tree_.answer, rows)))
