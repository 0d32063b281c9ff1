"""A worksheet's questions and blanks, which are written down as the solution is worked out.

The solution is an ordinary function. At each step it calls `ask` with the value that it found, and
goes on with the value that `ask` returns. With no typed answers, that is the right value, and the
paper becomes the key. With a student's answers it is theirs, so a mistake is followed through.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, log10
from typing import Any

from mdtree.explanation.blocks import Inline

Value = Any  # a tuple of numbers, or one of a blank's choices
EXACT = 1e-6
ROUNDING = 0.006  # a score may be rounded to two decimals
MOST_FOLLOWED = 2  # wrong answers that a question follows; each sound answer allows one more


@dataclass
class Blank:
    """One place to write in. It has no right answers if it should be left empty."""

    key: str  # its name in the file that a student saves, so this must not change
    right: Sequence[Value]
    size: int = 1  # how many numbers it takes
    choices: Sequence[str] = ()
    tolerance: float = EXACT
    mistakes: Mapping[str, Value] = field(default_factory=dict)  # what each usual mistake gives
    label: str = ""
    typed: str = ""
    is_earned: bool = False
    mistake: str = ""  # the usual mistake that the typed answer shows

    def agrees(self, given: Value, wanted: Value) -> bool:
        """Tell whether an answer is the wanted one, apart from rounding."""
        if self.choices or given is None:
            return bool(given == wanted)
        return all(abs(a - b) <= self.tolerance for a, b in zip(given, wanted))


@dataclass
class Question:
    """A question, with a table of blanks. Each row has a label, and its blanks by heading."""

    name: str
    points: float
    text: Inline
    rows: dict[str, dict[str, Blank]] = field(default_factory=dict)

    @property
    def blanks(self) -> list[Blank]:
        return [blank for row in self.rows.values() for blank in row.values()]


class Paper:
    """The questions that have been asked so far, and how a student's answers to them fared."""

    def __init__(self, typed: Mapping[str, str] | None = None, key: "Paper | None" = None) -> None:
        self.typed = typed or {}
        self.key = {b.key: b.right[:1] for q in key.questions for b in q.blanks} if key else {}
        self.questions: list[Question] = []
        self.paid_for: dict[str, str] = {}  # the question in which each usual mistake was charged
        self.row_label, self.patience = "", MOST_FOLLOWED

    def question(self, name: str, points: float, text: Inline) -> None:
        """Start a question."""
        self.questions.append(Question(name, points, text))
        self.row_label, self.patience = "", MOST_FOLLOWED

    def row(self, label: str) -> None:
        """Start a row of the question's table."""
        self.row_label = label

    def ask(self, heading: str, right: Sequence[Value], **details: Any) -> Value:
        """Add a blank for which any of some values is right, and return the value to go on with.

        The key's answer is right too, whatever the student wrote before.
        """
        question = self.questions[-1]
        key = ", ".join(filter(None, [question.name, self.row_label, heading]))
        blank = Blank(key, right, typed=self.typed.get(key, "").strip(), **details)
        question.rows.setdefault(self.row_label, {})[heading] = blank
        given = read_answer(blank)
        if given is None or not right:
            return right[0] if right else None
        is_right = any(blank.agrees(given, value) for value in [*right, *self.key.get(key, ())])
        fitting = [name for name, value in blank.mistakes.items() if blank.agrees(given, value)]
        if fitting and not is_right:
            # Two mistakes can give one number. Then it is the one that the student made before.
            mistake = blank.mistake = max(fitting, key=lambda name: name in self.paid_for)
            blank.is_earned = self.paid_for.setdefault(mistake, question.name) != question.name
            return given
        # Random answers are not followed, or they would earn the marks for the later steps.
        blank.is_earned = is_right
        if not is_right:
            self.patience -= 1
        elif all(each.is_earned for each in question.rows[self.row_label].values()):
            self.patience += 1
        return given if is_right or self.patience >= 0 else right[0]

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
        self, heading: str, right: Sequence[float], label: str = "", **mistakes: Sequence[float]
    ) -> tuple[float, ...]:
        """Ask for the number of rows of each class."""
        wrong = {"the classes in the other order": tuple(right[::-1]), **mistakes}
        found = self.ask(heading, [tuple(right)], size=len(right), mistakes=wrong, label=label)
        return tuple(map(abs, found))


def read_answer(blank: Blank) -> Value:
    """Return what was typed in a blank, or None if it is empty or cannot be read."""
    if blank.choices:
        return blank.typed if blank.typed in blank.choices else None
    given = read_numbers(blank.typed, blank.size)
    exact = [v for v in blank.right if blank.tolerance == EXACT and blank.agrees(given, v)]
    return exact[0] if exact else given  # a threshold's last digits decide where its own row goes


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


def value_text(blank: Blank, value: Value) -> str:
    """Return a value as the key and the feedback show it."""
    if blank.choices:
        return str(value)
    digits = max(2, ceil(-log10(blank.tolerance)))
    return ", ".join(f"{round(number, digits) + 0.0:.10g}" for number in value)
