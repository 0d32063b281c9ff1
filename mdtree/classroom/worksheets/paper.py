"""A worksheet's questions and blanks, which are written down as the solution is worked out.

The solution is an ordinary function. At each step it calls `ask` with the value that it found, and
goes on with the value that `ask` returns. With no typed answers, that is the right value, and the
paper becomes the key. With a student's answers it is theirs, so a mistake is followed through.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, log10
from typing import Any, NamedTuple

from mdtree.data.sample import ClassCounts
from mdtree.explanation.blocks import Inline

Value = Any  # a tuple of numbers, or one of a blank's choices
EXACT = 1e-6
ROUNDING = 0.006  # a score may be rounded to two decimals
MOST_FOLLOWED = 2  # wrong answers that a question follows; each right answer allows one more


@dataclass
class Blank:
    """One place to write in. It has no right answers if it should be left empty."""

    key: str  # its name in the file that a student saves, so this must not change
    right: Sequence[Value]
    typed: str
    size: int = 1  # how many numbers it takes
    choices: Sequence[str] = ()
    tolerance: float = EXACT
    mistakes: Mapping[str, Value] = field(default_factory=dict)  # what each usual mistake gives
    label: str = ""
    is_earned: bool = False
    mistake: str = ""  # the usual mistake that the typed answer shows

    def read(self) -> Value:
        """Return what was typed, or None if it is empty or cannot be read."""
        if self.choices:
            return self.typed if self.typed in self.choices else None
        given = read_numbers(self.typed, self.size)
        # A threshold's last digits decide where its own row goes, so we go on with the exact one.
        exact = [v for v in self.right if self.tolerance == EXACT and self.agrees(given, v)]
        return exact[0] if exact else given

    def agrees(self, given: Value, wanted: Value) -> bool:
        """Tell whether an answer is the wanted one, apart from rounding."""
        if self.choices or given is None:
            return bool(given == wanted)
        return all(abs(a - b) <= self.tolerance for a, b in zip(given, wanted))

    def text(self, value: Value) -> str:
        """Return a value as the key and the feedback show it."""
        if self.choices:
            return str(value)
        digits = max(2, ceil(-log10(self.tolerance)))
        return ", ".join(f"{round(number, digits) + 0.0:.10g}" for number in value)

    @property
    def answer(self) -> str:
        """The right answer as text, or a dash if the blank should be left empty."""
        return self.text(self.right[0]) if self.right else "-"


class Question(NamedTuple):
    """A question, with a table of blanks. Each row has a label, and its blanks by heading."""

    name: str
    points: float
    text: Inline
    rows: dict[str, dict[str, Blank]]


class Paper:
    """The questions that have been asked so far, and the marks for a student's answers to them."""

    def __init__(self, typed: Mapping[str, str], key: Iterable[Blank] = ()) -> None:
        self.typed, self.key = typed, {blank.key: blank.right[:1] for blank in key}
        self.questions: list[Question] = []
        self.blanks: list[Blank] = []
        self.charged: dict[str, str] = {}  # the question in which each usual mistake cost marks

    def question(self, name: str, points: float, text: Inline) -> None:
        """Start a question."""
        self.questions.append(Question(name, points, text, {}))
        self.row_label, self.may_follow = "", MOST_FOLLOWED

    def row(self, label: str) -> None:
        """Start a row of the question's table."""
        self.row_label = label

    def ask(self, heading: str, right: Sequence[Value], **details: Any) -> Value:
        """Add a blank for which any of some values is right, and return the value to go on with.

        The key's answer is right too, whatever the student wrote before.
        """
        question = self.questions[-1]
        key = ", ".join(filter(None, [question.name, self.row_label, heading]))
        blank = Blank(key, right, self.typed.get(key, "").strip(), **details)
        question.rows.setdefault(self.row_label, {})[heading] = blank
        self.blanks.append(blank)
        if not right or (given := blank.read()) is None:
            return right[0] if right else None
        blank.is_earned = any(blank.agrees(given, v) for v in [*right, *self.key.get(key, ())])
        fitting = [name for name, value in blank.mistakes.items() if blank.agrees(given, value)]
        if fitting and not blank.is_earned:
            # Two mistakes can give one number. Then it is the one that the student made before.
            blank.mistake = max(fitting, key=lambda name: name in self.charged)
            blank.is_earned = self.charged.setdefault(blank.mistake, question.name) != question.name
        elif not blank.is_earned:
            # Random answers are not followed, or they would earn the marks for the later steps.
            self.may_follow -= 1
            return given if self.may_follow >= 0 else right[0]
        elif all(each.is_earned for each in question.rows[self.row_label].values()):
            self.may_follow += 1
        return given

    def number(
        self,
        heading: str,
        right: float | None,
        mistakes: Mapping[str, float] | None = None,
        tolerance: float = ROUNDING,
    ) -> float:
        """Ask for one number, or for nothing if `right` is None."""
        wrong = {name: (value,) for name, value in (mistakes or {}).items()}
        wanted = [] if right is None else [(right,)]
        found = self.ask(heading, wanted, mistakes=wrong, tolerance=tolerance)
        return float(found[0]) if found else 0.0

    def counts(
        self, heading: str, right: ClassCounts, label: str = "", **mistakes: ClassCounts
    ) -> ClassCounts:
        """Ask for the number of rows of each class."""
        wrong = {"the classes in the other order": right[::-1], **mistakes}
        found = self.ask(heading, [right], size=len(right), mistakes=wrong, label=label)
        return tuple(map(abs, found))

    def one_of(self, heading: str, unused: list[Value], **details: Any) -> Value:
        """Ask for the next item of a list that may be written in any order, and cross it off."""
        earlier = [row[heading].typed for row in self.questions[-1].rows.values()]
        found = self.ask(heading, list(unused), size=len(unused[0]), **details)
        if found not in unused and self.blanks[-1].typed in earlier:
            found = unused[0]  # repeating one test must not earn the marks for scoring another
        if found in unused:
            unused.remove(found)
        return found


def read_numbers(text: str, size: int) -> tuple[float, ...] | None:
    """Return the numbers in some text, if there are `size` of them. page.js reads them alike.

    A comma is a decimal mark, and a slash makes a fraction, unless that gives too few numbers.

    >>> [read_numbers(text, 1) for text in ["0,94", " .5 bits", "9/2", "−1.5", "1/0", "two"]]
    [(0.94,), (0.5,), (4.5,), (-1.5,), None, None]
    >>> [read_numbers(text, 2) for text in ["3,2", "3/2", "(1,5; 2)", "3,2.5", "3"]]
    [(3.0, 2.0), (3.0, 2.0), (1.5, 2.0), (3.0, 2.5), None]
    """
    text = text[:100].replace("−", "-").replace("–", "-")
    with_points = text if "." in text else re.sub(r"(?<=\d),(?=\d)", ".", text)
    for written, below in (with_points, r"(?:/([1-9]\d*))?"), (text, "()"):
        found = re.findall(rf"((?<![\d.])-?\d*\.?\d+|\d+){below}", written, re.ASCII)
        if len(found) == size:
            return tuple(float(top) / float(bottom or 1) for top, bottom in found)
    return None
