"""Reading tables, and saving and loading trees."""

import csv
import os
from typing import Any

from mdtree.data.dataset import Dataset


def read(source: Any, **options: Any) -> Dataset:
    """A bundled table, or a clean CSV file with its class last."""
    bundled = os.path.join(os.path.dirname(__file__), "tables", f"{source}.csv")
    with open(source if os.path.exists(source) else bundled, encoding="utf-8") as file:
        names, *rows = csv.reader(file)
    *columns, labels = zip(*rows)
    return Dataset(list(zip(*map(_column, columns))), labels, names[:-1], target=names[-1])


def _column(cells: Any) -> list[Any]:
    try:
        return [None if cell == "?" else float(cell) for cell in cells]
    except ValueError:
        return [None if cell == "?" else cell for cell in cells]
