"""Matching the rows that reduced-error pruning is given to the training set's columns."""

from dataclasses import replace

from mdtree.algorithms import Algorithm
from mdtree.data.schema import Schema
from mdtree.inputs.dataset import require_dataset
from mdtree.tree.prune import ReducedError


def with_matched_pruning_rows(algorithm: Algorithm, schema: Schema) -> Algorithm:
    """Return the algorithm with its pruning rows, if it has any, in the schema's terms."""
    pruner = algorithm.prune
    if not isinstance(pruner, ReducedError) or pruner.data is None:
        return algorithm
    rows = require_dataset(pruner.data).matched_to(schema)
    return replace(algorithm, prune=replace(pruner, data=rows))
