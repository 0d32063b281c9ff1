"""Getting ready to learn from a table, whether it has classes or numbers to predict."""

from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.fitting.job import Job, prepare
from mdtree.inputs.dataset import Dataset


def job_for(data: Dataset, algorithm: str | Algorithm | None, **options: Any) -> Job:
    """Return the job of growing a tree. The usual algorithm is id3 or, for regression, cart."""
    if not data.regression:
        return prepare(data, "id3" if algorithm is None else algorithm, **options)
    from mdtree.fitting.regression import prepare_regression

    return prepare_regression(data, "cart" if algorithm is None else algorithm, **options)
