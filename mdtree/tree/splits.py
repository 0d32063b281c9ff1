"""The tests that a node can make. The heart of each is `branch`, which says where a row goes.

Training and prediction share it. Attributes are given by their position in the row, and the
answer is None if the test reads a value that is unknown.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mdtree.data.schema import Row
from mdtree.data.values import number_text
from mdtree.maths.geometry import partition, quadrant
from mdtree.maths.polynomial import HALFWAY, Term, polynomial
from mdtree.maths.tag import equation
from mdtree.tree.notation import polynomial_text, rounded


class Split(ABC):
    """What a test must be able to do. Subclass this to make a new kind."""

    @property
    @abstractmethod
    def attributes(self) -> tuple[int, ...]:
        """The attributes that the test reads."""

    @abstractmethod
    def branch(self, row: Row) -> int | None:
        """The branch that a row takes, counting from 0, or None if that is unknown."""

    @abstractmethod
    def conditions(self, names: Sequence[str]) -> list[str]:
        """What is true of the rows in each branch, in words."""

    @property
    def branch_count(self) -> int:
        return 2

    def roundings(self) -> Iterator["Split"]:
        """Forms of this test that are easier to read, shortest first. See `settle_digits`."""
        yield self


@dataclass(frozen=True)
class Category(Split):
    """A branch for each value of a categorical attribute. (Section 2.3)

    >>> Category(0, ("Sunny", "Overcast", "Rain")).branch(("Rain", "Mild"))
    2
    """

    attribute: int
    values: tuple[str, ...]

    @property
    def attributes(self) -> tuple[int, ...]:
        return (self.attribute,)

    @property
    def branch_count(self) -> int:
        return len(self.values)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {value: i for i, value in enumerate(self.values)}

    def branch(self, row: Row) -> int | None:
        return self.positions.get(row[self.attribute])

    def conditions(self, names: Sequence[str]) -> list[str]:
        return [f"{names[self.attribute]} = {value}" for value in self.values]


@dataclass(frozen=True)
class Threshold(Split):
    """Is a numeric attribute at most this value? (Section 2.4.2)

    >>> Threshold(0, 75).conditions(["Humidity"])
    ['Humidity <= 75', 'Humidity > 75']
    """

    attribute: int
    value: float

    @property
    def attributes(self) -> tuple[int, ...]:
        return (self.attribute,)

    def branch(self, row: Row) -> int | None:
        x = row[self.attribute]
        return None if x is None else 0 if x <= self.value else 1

    def conditions(self, names: Sequence[str]) -> list[str]:
        return [f"{names[self.attribute]} {sign} {number_text(self.value)}" for sign in ("<=", ">")]

    def roundings(self) -> Iterator[Split]:
        return (replace(self, value=rounded(self.value, digits)) for digits in range(6, 18))


@dataclass(frozen=True)
class Quadrant(Split):
    """Two thresholds at once, and so four branches. (Section 3.2)

    >>> Quadrant(0, 1, corner=(2, 3)).conditions(["X", "Y"])
    ['X < 2 and Y < 3', 'X < 2 and Y >= 3', 'X >= 2 and Y < 3', 'X >= 2 and Y >= 3']
    """

    x: int
    y: int
    corner: tuple[float, float]

    @property
    def attributes(self) -> tuple[int, ...]:
        return self.x, self.y

    @property
    def branch_count(self) -> int:
        return 4

    def branch(self, row: Row) -> int | None:
        point = row[self.x], row[self.y]
        return None if None in point else quadrant(point, self.corner)

    def conditions(self, names: Sequence[str]) -> list[str]:
        across, up = (
            [f"{names[attribute]} {sign} {number_text(value)}" for sign in ("<", ">=")]
            for attribute, value in zip(self.attributes, self.corner)
        )
        return [f"{first} and {second}" for first in across for second in up]

    def roundings(self) -> Iterator[Split]:
        x, y = self.corner
        return (replace(self, corner=(rounded(x, n), rounded(y, n))) for n in range(6, 18))


@equation("4.2", "4.3", "4.12")
@dataclass(frozen=True)
class Line(Split):
    """Is a row on or below a line? The thesis's y = m·x + c is held as a·x + b·y ≤ c.

    So a = -m and b = 1, unless the line is vertical. We follow 4.3; 4.2 has the wrong sign on c.
    A row within `slack` of the line is on it: LAC2 draws lines through training rows, and
    rounding error must not decide their side.

    >>> line = Line(0, 1, a=0.4872, b=1, c=2.7495)  # Section 4.2.1
    >>> line.conditions(["X", "Y"])[line.branch((1.5, 1.5))]
    'Y + 0.4872 X <= 2.7495'
    """

    x: int
    y: int
    a: float
    b: float
    c: float
    slack: float = 0.0

    @cached_property
    def attributes(self) -> tuple[int, ...]:
        return tuple(i for i, factor in [(self.x, self.a), (self.y, self.b)] if factor != 0)

    def branch(self, row: Row) -> int | None:
        point = row[self.x] if self.a else 0.0, row[self.y] if self.b else 0.0
        return None if None in point else self.sides([point])[0]

    def sides(self, points: Sequence[Row]) -> list[int]:
        """The branch for each of many known points (x, y)."""
        return partition(points, (self.a, self.b, self.c + self.slack))

    def as_polynomial(self) -> "Polynomial":
        """The same test, as a polynomial of the first degree."""
        return Polynomial.of({(self.y,): self.b, (self.x,): self.a}, self.c, self.slack)

    def conditions(self, names: Sequence[str]) -> list[str]:
        return self.as_polynomial().conditions(names)

    def roundings(self) -> Iterator[Split]:
        return self.as_polynomial().roundings()


@dataclass(frozen=True)
class Polynomial(Split):
    """Is a polynomial in the attributes at most `bound`, give or take `slack`? (Section 5.1)

    >>> circle = Polynomial.of({(0, 0): 1, (1, 1): 1, (0,): -2}, bound=3)
    >>> circle.conditions(["X", "Y"])[circle.branch((0.5, 1))]
    'X^2 + Y^2 - 2 X <= 3'
    """

    terms: tuple[Term, ...]
    coefficients: tuple[float, ...]
    bound: float = HALFWAY
    slack: float = 0.0

    @classmethod
    def of(cls, factors: dict[Term, float], bound: float, slack: float = 0.0) -> "Polynomial":
        """From each term's coefficient, leaving out those that are 0."""
        terms = tuple(term for term, factor in factors.items() if factor != 0)
        return cls(terms, tuple(factors[term] for term in terms), bound, slack)

    @cached_property
    def attributes(self) -> tuple[int, ...]:
        return tuple(sorted({attribute for term in self.terms for attribute in term}))

    def branch(self, row: Row) -> int | None:
        if None in row and any(row[attribute] is None for attribute in self.attributes):
            return None
        return 0 if polynomial(self.coefficients, self.terms, row) <= self.bound + self.slack else 1

    def conditions(self, names: Sequence[str]) -> list[str]:
        left = polynomial_text(self.coefficients, self.terms, names)
        return [f"{left} {sign} {number_text(self.bound)}" for sign in ("<=", ">")]

    def roundings(self) -> Iterator[Split]:
        exact = 0.0 if abs(self.bound) <= self.slack else self.bound
        for digits in range(4, 18):
            coefficients = tuple(rounded(value, digits) for value in self.coefficients)
            for room in (0, self.slack + 10**-digits, self.slack):  # for rows on the boundary
                yield Polynomial(self.terms, coefficients, rounded(exact + room, digits))
