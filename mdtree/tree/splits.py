"""The tests that a node can make. A test is also called a split, because it splits the rows.

The important method of each is `branch`, which says where a row goes. Training and prediction both
call it. An attribute is given by its position in the row, counting from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Annotated, Any

from mdtree.data.schema import Row
from mdtree.data.values import rounded
from mdtree.errors import MdtreeError
from mdtree.maths.geometry import partition, quadrant
from mdtree.maths.polynomial import HALFWAY, Term, polynomial, predicted_class
from mdtree.maths.tag import equation
from mdtree.tree.conditions import Comparison, Formula

Position = Annotated[int, "of an attribute in the row"]


class Split(ABC):
    """A test on a row. To make a new kind of test, write a subclass of this."""

    @property
    @abstractmethod
    def attributes(self) -> tuple[int, ...]:
        """The attributes that the test reads."""

    @abstractmethod
    def branch(self, row: Row) -> int | None:
        """The branch that a row takes, counting from 0. It is None if a value is unknown."""

    @property
    def branch_count(self) -> int:
        return 2

    @property
    def plane(self) -> tuple[int, ...]:
        """The attributes that the test was made for, which are the axes to draw it on."""
        return self.attributes

    def comparisons(self) -> list[list[Comparison]]:
        """For each branch, the comparisons that are all true of the rows that take it.

        The printed tree, the rules, the pictures and the exported Python are made from these.
        """
        raise MdtreeError(f"{type(self).__name__} must define conditions(self, names)")

    def conditions(self, names: Sequence[str]) -> list[str]:
        """The condition of each branch in words, given the names of the attributes."""
        return [" and ".join(part.text(names) for part in parts) for parts in self.comparisons()]

    def roundings(self) -> Iterator["Split"]:
        """Yield the same test with fewer digits, the shortest first. One of them is printed."""
        yield self

    def saved_form(self: Any) -> dict[str, Any]:
        """Return the arguments that make this test again. A saved tree holds these."""
        return asdict(self)


@dataclass(frozen=True)
class Category(Split):
    """A test with a branch for each value of a categorical attribute. (Section 2.3)

    >>> Category(0, ("Sunny", "Overcast", "Rain")).branch(("Rain", "Mild"))
    2
    """

    attribute: Position
    values: tuple[str, ...]

    @property
    def attributes(self) -> tuple[int, ...]:
        return (self.attribute,)

    @property
    def branch_count(self) -> int:
        return len(self.values)

    @cached_property
    def branch_of_value(self) -> dict[str, int]:
        return {value: branch for branch, value in enumerate(self.values)}

    def branch(self, row: Row) -> int | None:
        return self.branch_of_value.get(row[self.attribute])

    def comparisons(self) -> list[list[Comparison]]:
        return [[Comparison.of(self.attribute, "=", value)] for value in self.values]


@dataclass(frozen=True)
class Threshold(Split):
    """A test of whether a numeric attribute is at most some value. (Section 2.4.2)

    >>> Threshold(0, 75).conditions(["Humidity"])
    ['Humidity <= 75', 'Humidity > 75']
    """

    attribute: Position
    value: float

    @property
    def attributes(self) -> tuple[int, ...]:
        return (self.attribute,)

    def branch(self, row: Row) -> int | None:
        if row[self.attribute] is None:
            return None
        return 0 if row[self.attribute] <= self.value else 1

    def comparisons(self) -> list[list[Comparison]]:
        return [[Comparison.of(self.attribute, sign, self.value)] for sign in ("<=", ">")]

    def roundings(self) -> Iterator[Split]:
        for digits in range(6, 18):
            yield Threshold(self.attribute, rounded(self.value, digits))


@dataclass(frozen=True)
class Quadrant(Split):
    """A test with a threshold on each of two attributes, and so four branches. (Section 3.2)

    >>> Quadrant(0, 1, corner=(2, 3)).conditions(["X", "Y"])
    ['X < 2 and Y < 3', 'X < 2 and Y >= 3', 'X >= 2 and Y < 3', 'X >= 2 and Y >= 3']
    """

    x: Position
    y: Position
    corner: tuple[float, float]  # the two thresholds, which cross at this point

    @property
    def attributes(self) -> tuple[int, ...]:
        return self.x, self.y

    @property
    def branch_count(self) -> int:
        return 4

    def branch(self, row: Row) -> int | None:
        point = row[self.x], row[self.y]
        return None if None in point else quadrant(point, self.corner)

    def comparisons(self) -> list[list[Comparison]]:
        on_x = [Comparison.of(self.x, sign, self.corner[0]) for sign in ("<", ">=")]
        on_y = [Comparison.of(self.y, sign, self.corner[1]) for sign in ("<", ">=")]
        return [[first, second] for first in on_x for second in on_y]

    def roundings(self) -> Iterator[Split]:
        for digits in range(6, 18):
            corner = rounded(self.corner[0], digits), rounded(self.corner[1], digits)
            yield Quadrant(self.x, self.y, corner)


@equation("4.2", "4.3", "4.12")
@dataclass(frozen=True)
class Line(Split):
    """A test of whether a row is on or below a line: a·x + b·y ≤ c.

    The thesis's line y = m·x + c has a = -m and b = 1. A vertical line has a = 1 and b = 0. We
    follow 4.3, because 4.2 has the wrong sign on c.

    A row within `slack` of the line counts as on it. LAC2 draws lines through training rows, and
    rounding error must not decide which side those rows are on.

    >>> line = Line(0, 1, a=0.4872, b=1, c=2.7495)  # Section 4.2.1
    >>> line.conditions(["X", "Y"])[line.branch((1.5, 1.5))]
    'Y + 0.4872 X <= 2.7495'
    """

    x: Position
    y: Position
    a: float
    b: float
    c: float
    slack: float = 0.0

    @property
    def attributes(self) -> tuple[int, ...]:
        """The attributes that the test reads. A vertical or horizontal line reads only one."""
        return tuple(i for i, factor in [(self.x, self.a), (self.y, self.b)] if factor != 0)

    @property
    def plane(self) -> tuple[int, ...]:
        return self.x, self.y

    def branch(self, row: Row) -> int | None:
        x = row[self.x] if self.a != 0 else 0.0
        y = row[self.y] if self.b != 0 else 0.0
        if x is None or y is None:
            return None
        [side] = partition([(x, y)], (self.a, self.b, self.c + self.slack))
        return side

    def as_polynomial(self) -> "Polynomial":
        """The same test, as the polynomial b·y + a·x ≤ c. A line is printed in that form."""
        return Polynomial.of({(self.y,): self.b, (self.x,): self.a}, self.c, self.slack)

    def comparisons(self) -> list[list[Comparison]]:
        return self.as_polynomial().comparisons()

    def roundings(self) -> Iterator[Split]:
        return self.as_polynomial().roundings()


@dataclass(frozen=True)
class Polynomial(Split):
    """A test of whether a polynomial in the attributes is at most `bound`. (Section 5.1)

    >>> circle = Polynomial.of({(0, 0): 1, (1, 1): 1, (0,): -2}, bound=3)
    >>> circle.conditions(["X", "Y"])[circle.branch((0.5, 1))]
    'X^2 + Y^2 - 2 X <= 3'
    """

    terms: tuple[Term, ...]
    coefficients: tuple[float, ...]
    bound: float = HALFWAY
    slack: float = 0.0  # a value this far above the bound still counts as equal to it

    @classmethod
    def of(cls, formula: Formula, bound: float, slack: float = 0.0) -> "Polynomial":
        """Make the test from the coefficient of each term. Terms with 0 are left out."""
        terms = tuple(term for term, coefficient in formula.items() if coefficient != 0)
        return cls(terms, tuple(formula[term] for term in terms), bound, slack)

    @cached_property
    def attributes(self) -> tuple[int, ...]:
        return tuple(sorted({attribute for term in self.terms for attribute in term}))

    def branch(self, row: Row) -> int | None:
        if None in [row[attribute] for attribute in self.attributes]:
            return None
        value = polynomial(self.coefficients, self.terms, row)
        return predicted_class(value, self.bound + self.slack)

    def comparisons(self) -> list[list[Comparison]]:
        formula = {term: c for term, c in zip(self.terms, self.coefficients) if c != 0}
        return [[Comparison(formula, sign, self.bound, self.slack)] for sign in ("<=", ">")]

    def roundings(self) -> Iterator[Split]:
        """Round the test. A row may lie on the boundary, so also try a slightly higher bound."""
        rounding_error = max([self.slack, *(1e-12 * abs(c) for c in self.coefficients)])
        bound = 0.0 if abs(self.bound) <= rounding_error else self.bound
        for digits in range(4, 18):
            coefficients = tuple(rounded(value, digits) for value in self.coefficients)
            for value in (bound, bound + self.slack + 10**-digits, self.bound + self.slack):
                yield Polynomial(self.terms, coefficients, rounded(value, digits))
