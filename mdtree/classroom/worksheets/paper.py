"""A worksheet's questions and blanks, which are written down as the solution is worked out.

The solution is an ordinary function. At each step it calls `ask` with the value that it found, and
goes on with the value that `ask` returns. With no typed answers, that is the right value, and the
paper becomes the key. With a student's answers it is theirs, so a mistake is followed through.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, log10
from typing import Any, NamedTuple

from mdtree.data.sample import ClassCounts
from mdtree.explanation.blocks import Inline

Value = Any  # a tuple of numbers, or one of a blank's choices
Mistakes = Mapping[str, Value]  # what each usual mistake gives, by its name
DASHES = "-−–—"
EXACT = 1e-6
ROUNDING = 0.006  # a score may be rounded to two decimals
MOST_FOLLOWED = 2  # wrong answers that a question follows; each right answer allows one more


@dataclass
class Blank:
    """One place to write in. It has no right answers if it should be left empty."""

    key: str  # its name in the file that a student saves, so this must not change
    right: Sequence[Value]  # every answer that earns the marks; the key shows the first
    typed: str  # what the student wrote
    size: int = 1  # how many numbers it takes
    choices: Sequence[str] = ()
    tolerance: float = EXACT
    mistakes: Mistakes = field(default_factory=dict)
    label: str = ""  # printed before the blank
    dash: str = ""  # what a dash stands for here, if anything
    is_earned: bool = False
    mistake: str = ""  # the usual mistake that the typed answer shows

    def read(self) -> Value:
        """Return what was typed, or None if it is empty or cannot be read."""
        if self.choices:
            return self.typed if self.typed in self.choices else None
        is_dash = self.typed and not self.typed.strip(DASHES)
        given = read_numbers(self.dash if is_dash else self.typed, self.size)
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

    @property
    def needed(self) -> list[Blank]:
        """The blanks that need an answer."""
        return [blank for row in self.rows.values() for blank in row.values() if blank.right]


class Paper:
    """The questions that have been asked so far, and the marks for a student's answers to them.

    `repeated` names the usual mistakes that we suppose the student to make again and again. Without
    `follows_answers`, the solution always goes on with the right value, and not with theirs.
    """

    def __init__(
        self,
        typed: Mapping[str, str],
        key: Iterable[Blank] = (),
        repeated: Sequence[str] = (),
        follows_answers: bool = True,
    ) -> None:
        self.typed, self.repeated, self.follows_answers = typed, repeated, follows_answers
        self.key = {blank.key: blank for blank in key}
        self.questions: list[Question] = []
        self.blanks: list[Blank] = []
        self.charged: dict[str, str] = {}  # the question in which each usual mistake cost marks

    @property
    def tests(self) -> Question:
        """The question that scores the tests at the root. Every kind of sheet has one."""
        return next(question for question in self.questions if question.name == "tests")

    def question(self, name: str, points: float, text: Inline) -> None:
        """Start a question."""
        self.questions.append(Question(name, points, text, {}))
        self.row_label, self.wrong_answers_to_follow = "", MOST_FOLLOWED
        # A repeated mistake is followed only after an earlier question has charged for it.
        self.habits = [mistake for mistake in self.repeated if mistake in self.charged]

    def row(self, label: str) -> None:
        """Start a row of the question's table."""
        self.row_label = label

    def key_of(self, row_label: str, heading: str) -> str:
        """Return the name of a blank in this question."""
        return ", ".join(filter(None, [self.questions[-1].name, row_label, heading]))

    def ask(self, heading: str, right: Sequence[Value], **details: Any) -> Value:
        """Add a blank for which any of some values is right, and return the value to go on with.

        The key's answer is right too, whatever the student wrote before.
        """
        key = self.key_of(self.row_label, heading)
        blank = Blank(key, right, self.typed.get(key, "").strip(), **details)
        self.questions[-1].rows.setdefault(self.row_label, {})[heading] = blank
        self.blanks.append(blank)
        if not right or (given := blank.read()) is None:
            return right[0] if right else None
        in_key = self.key[key].right if key in self.key else ()
        blank.is_earned = any(blank.agrees(given, value) for value in [*right, *in_key])
        return self.follow(blank, given) if self.follows_answers else right[0]

    def follow(self, blank: Blank, given: Value) -> Value:
        """Note any usual mistake in an answer. Return that answer, unless it looks like a guess."""
        question = self.questions[-1]
        fitting = [name for name, value in blank.mistakes.items() if blank.agrees(given, value)]
        if blank.is_earned:
            # A row that is right so far shows that the student is not guessing.
            if all(each.is_earned for each in question.rows[self.row_label].values()):
                self.wrong_answers_to_follow += 1
        elif fitting:
            # Two mistakes can give one number. Then it is the one that the student made before.
            blank.mistake = max(fitting, key=lambda name: name in self.charged)
            self.charged.setdefault(blank.mistake, question.name)
            blank.is_earned = self.charged[blank.mistake] != question.name  # it is paid for
        else:
            # Random answers are not followed, or they would earn the marks for the later steps.
            self.wrong_answers_to_follow -= 1
            return given if self.wrong_answers_to_follow >= 0 else blank.right[0]
        return given

    def number(
        self,
        heading: str,
        right: float | None,
        mistakes: Mapping[str, float] | None = None,
        tolerance: float = ROUNDING,
        also: Sequence[float] = (),
    ) -> float:
        """Ask for one number, or for nothing if `right` is None.

        `also` holds what the other ways to work it out give. They differ only after a mistake.
        """
        wrong = {name: (value,) for name, value in (mistakes or {}).items()}
        wanted = [] if right is None else [(value,) for value in (right, *also)]
        found = self.ask(heading, wanted, mistakes=wrong, tolerance=tolerance)
        return float(found[0]) if found else 0.0

    def counts(
        self, heading: str, *right: ClassCounts, label: str = "", mistakes: Mistakes | None = None
    ) -> ClassCounts:
        """Ask for the number of rows of each class. A dash means that there are none."""
        wrong = {"the classes in the other order": right[0][::-1], **(mistakes or {})}
        size, zeros = len(right[0]), "0 " * len(right[0])
        found = self.ask(heading, right, size=size, mistakes=wrong, label=label, dash=zeros)
        return tuple(map(abs, found))

    def ask_list(
        self,
        row_name: str,
        heading: str,
        items: list[Value],
        mistakes: Mapping[Value, Mistakes] | None = None,
    ) -> Iterator[Value]:
        """Ask for some items in any order, a row for each. Yield the values to go on with.

        A row that holds none of the items is marked against one that the student left out.
        """
        labels = [f"{row_name} {number}" for number in range(1, len(items) + 1)]
        size, missing, matched = len(items[0]), list(items), {}
        texts = [self.typed.get(self.key_of(label, heading), "") for label in labels]
        given = [Blank("", items, text, size).read() for text in texts]
        # Match each row with the item that it holds. Rows that are in the key's order go first.
        for i in sorted(range(len(items)), key=lambda i: given[i] != items[i]):
            if given[i] in missing:
                matched[i] = missing.pop(missing.index(given[i]))
        for i, label in enumerate(labels):
            self.row(label)
            item = matched[i] if i in matched else missing.pop(0)
            found = self.ask(heading, [item], size=size, mistakes=(mistakes or {}).get(item, {}))
            # Listing a test twice must not earn the marks for scoring another.
            is_repeat = not self.blanks[-1].is_earned and found in [*items, *given[:i]]
            yield item if is_repeat else found


def read_numbers(text: str, size: int) -> tuple[float, ...] | None:
    """Return the numbers in some text, if there are `size` of them. checking.js reads them alike.

    A comma is a decimal mark, and a slash makes a fraction, unless that gives too few numbers.

    >>> [read_numbers(text, 1) for text in ["0,94", " .5 bits", "9/2", "−1.5", "1/0", "two"]]
    [(0.94,), (0.5,), (4.5,), (-1.5,), None, None]
    >>> [read_numbers(text, 2) for text in ["3,2", "3/2", "(1,5; 2)", "3,2.5", "3"]]
    [(3.0, 2.0), (3.0, 2.0), (1.5, 2.0), (3.0, 2.5), None]
    """
    text = text[:100].replace("−", "-").replace("–", "-")
    with_points = text if "." in text else re.sub(r"(?<=\d),(?=\d)", ".", text)
    for written, divisor in (with_points, r"(?:/([1-9]\d*))?"), (text, "()"):
        # Straight after a digit, as in 3-2, a dash separates two numbers and is not a sign.
        found = re.findall(rf"((?<![\d.])-?\d*\.?\d+|\d+){divisor}", written, re.ASCII)
        if len(found) == size:
            return tuple(float(top) / float(bottom or 1) for top, bottom in found)
    return None
