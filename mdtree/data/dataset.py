"""The examples that a tree learns from."""

from dataclasses import dataclass

from mdtree.data.schema import Label, Row, Schema
from mdtree.maths.tag import equation


@equation("4.1")
@dataclass(eq=False)
class TrainingSet:
    """A training set, each row with its class: S = {(xᵢ, Yᵢ)}, i = 1..n.

    `mdtree.read` and `mdtree.Dataset` check a user's table and make one of these from it.

    >>> from mdtree.data.schema import Attribute
    >>> schema = Schema((Attribute("X"), Attribute("Y")), classes=(0, 1))
    >>> data = TrainingSet(schema, [(1, 1), (1.5, 0.5), (1, 4)], [0, 0, 1])  # from Table 3.1
    >>> len(data), data.rows[1], data.labels[1]
    (3, (1.5, 0.5), 0)
    """

    schema: Schema
    rows: list[Row]
    labels: list[Label]

    def __len__(self) -> int:
        return len(self.rows)
