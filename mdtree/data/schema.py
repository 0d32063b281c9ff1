"""The columns of a table: its attributes and its classes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mdtree.data.values import number_text

Value = float | str | None  # a number, a category, or unknown
Row = tuple[Any, ...]  # one Value for each attribute
Label = str | int | float | bool  # the name of a class


@dataclass(frozen=True)
class Attribute:
    """One column. A categorical attribute lists its values, and a numeric one does not."""

    name: str
    values: tuple[str, ...] | None = None

    @property
    def is_numeric(self) -> bool:
        return self.values is None

    def text(self, value: Value) -> str:
        """Return a value of this attribute as people write it, with ? for an unknown one."""
        if value is None:
            return "?"
        return value if isinstance(value, str) else number_text(value)


@dataclass(frozen=True)
class Schema:
    """The attributes, the classes, and the name of the class column.

    The algorithms refer to an attribute or a class by its position here, counting from 0.

    >>> schema = Schema((Attribute("Windy", ("no", "yes")), Attribute("Humidity")), ("N", "P"))
    >>> schema.names, schema.categorical, schema.numeric
    (('Windy', 'Humidity'), [0], [1])
    """

    attributes: tuple[Attribute, ...]
    classes: tuple[Label, ...]
    target: str = "class"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(attribute.name for attribute in self.attributes)

    @cached_property
    def numeric(self) -> list[int]:
        """The positions of the numeric attributes."""
        return [i for i, attribute in enumerate(self.attributes) if attribute.is_numeric]

    @cached_property
    def categorical(self) -> list[int]:
        """The positions of the categorical attributes."""
        return [i for i, attribute in enumerate(self.attributes) if not attribute.is_numeric]
