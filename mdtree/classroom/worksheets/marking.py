"""Marking the file of answers that a worksheet's page saves."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mdtree.classroom.grading.feedback import short_line
from mdtree.classroom.grading.files import File
from mdtree.classroom.grading.reports import Mark, Report, nothing_to_mark
from mdtree.classroom.marks.homework import Homework
from mdtree.classroom.marks.submissions import Submission
from mdtree.classroom.roster import Student
from mdtree.classroom.worksheets.paper import Blank, Paper, Question
from mdtree.classroom.worksheets.questions import BEST, Variant
from mdtree.classroom.worksheets.stored import Worksheets, link_students

NOT_YOURS = "These answers were saved from a sheet that is not this student's."
NOT_FOLLOWED = "Most answers about the tests are wrong, so each answer was compared with the key."
GUESSED = "From the tests on, no decimal is right either, so choices, 0s and 1s there earn nothing."


class Answers(NamedTuple):
    """A file that the page saved."""

    saved: str  # the time, in a form that sorts
    variant: str
    typed: dict[str, str]


def as_homework(sheets: Worksheets, students: Sequence[Student]) -> Homework:
    """Return worksheets ready to mark, for the given students or else for their own."""
    exam = sheets.entries[0] if sheets.is_exam else None
    students = students or [entry.student for entry in sheets.entries if not exam]
    own = {} if exam else link_students(students, sheets.entries)
    by_code = {entry.code: entry for entry in sheets.entries}

    def mark(submission: Submission) -> Report:
        """Mark the latest file that was saved from the student's own sheet."""
        found = [answers for file in submission.files if (answers := read_answers(file))]
        if not found:
            return nothing_to_mark("no answers saved from the worksheet's page", submission.files)
        entry = exam or own.get(submission.student.id)
        answers = max(found, key=lambda a: (bool(entry and a.variant == entry.code), a.saved))
        if answers.variant not in by_code:
            return Report([], ["These answers are to another worksheet."])
        made_for = by_code[answers.variant]
        report = mark_answers(Variant(sheets, made_for), answers.typed)
        if made_for is not entry:
            whose = f"It is for {made_for.student}, and earns {report.total_text}."
            return Report([], [NOT_YOURS], for_teacher=whose)
        notes = [f"Of {len(found)} files, marked the latest for this sheet."] if found[1:] else []
        return report._replace(notes=notes + report.notes)

    points = {m.name: m.points for m in marks_on(Variant(sheets, sheets.entries[0]).key)}
    return Homework(sheets.title, points, lambda file: bool(read_answers(file)), mark, students)


def read_answers(file: File) -> Answers | None:
    """Return the answers in a file, if the page saved it."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if (stored := json.loads(file.text))["mdtree_answers"] == 1:
            typed = {key: str(text) for key, text in stored["answers"].items()}
            return Answers(str(stored["saved"]), str(stored["variant"]), typed)
    return None


def mark_answers(variant: Variant, typed: dict[str, str]) -> Report:
    """Mark a sheet. A student may repeat a usual mistake or not, so we give the best mark.

    The first marking finds their mistakes. We then suppose that they repeat just one, or them all.
    """
    key = variant.key.blanks
    paper = variant.work_through(Paper(typed, key))
    if is_mostly_wrong(paper.tests):
        return mark_by_key(variant.work_through(Paper(typed, key, follows_answers=False)))
    mistakes = list(paper.charged)
    repeated = [[mistake] for mistake in mistakes]
    if len(mistakes) > 1:
        repeated.insert(0, mistakes)
    papers = [paper, *(variant.work_through(Paper(typed, key, each)) for each in repeated)]
    return max((Report(list(marks_on(each)), []) for each in papers), key=lambda r: r.score)


def is_mostly_wrong(question: Question) -> bool:
    """Tell whether most of a question's blanks hold wrong answers that no mistake explains."""
    wrong = [b for b in question.needed if b.typed and not (b.is_earned or b.mistake)]
    return len(wrong) > len(question.needed) / 2


def mark_by_key(paper: Paper) -> Report:
    """Return the marks of a student whose answers about the root's tests are mostly wrong.

    A right decimal, there or later, shows real work. Without one, an answer that anyone can guess
    is taken for luck.
    """
    marks, first = list(marks_on(paper)), paper.questions.index(paper.tests)
    for place, question in enumerate(paper.questions[first:], first):
        right = [blank.read() for blank in question.needed if blank.is_earned and not blank.choices]
        if any(number != round(number) for numbers in right for number in numbers):
            return Report(list(marks_on(paper)), [NOT_FOLLOWED])
        worked = [numbers for numbers in right if set(numbers) - {0, 1}]
        marks[place] = marks[place]._replace(share=len(worked) / len(question.needed))
    return Report(marks, [NOT_FOLLOWED, GUESSED])


def marks_on(paper: Paper) -> Iterator[Mark]:
    """Yield each question's mark. Each blank that needs an answer has an equal share of it."""
    has_gone_wrong = False
    for number, question in enumerate(paper.questions, 1):
        needed = question.needed
        lines = [feedback(b) for b in needed if b.mistake or (b.typed and not b.is_earned)]
        for blank in needed:
            if has_gone_wrong and blank.is_earned and blank.key.endswith(BEST):
                lines += followed_choice(blank, paper.key[blank.key])
            has_gone_wrong |= bool(blank.typed) and not blank.is_earned
        if empty := sum(not blank.typed for blank in needed):
            lines.append(f"Left empty: {empty} of {len(needed)}.")
        share = sum(blank.is_earned for blank in needed) / len(needed)
        mistakes = list(dict.fromkeys(blank.mistake for blank in needed if blank.mistake))
        yield Mark(f"{number}. {question.name}", question.points, share, "\n".join(lines), mistakes)


def followed_choice(blank: Blank, in_key: Blank) -> list[str]:
    """Return a line about a choice that earns its marks only because it follows from a mistake."""
    line = f"{blank.key}: {blank.typed} follows from an earlier mistake, so it earns the marks."
    return [] if blank.typed in in_key.right else [f"{line} The right answer is {in_key.answer}."]


def feedback(blank: Blank) -> str:
    """Return a line about a wrong answer. The value that it gives follows the student's working."""
    given = short_line(blank.typed, 40)
    line = f"{blank.key}: you gave {given}, and the step should give {blank.answer}."
    cause = f" Likely mistake: {blank.mistake}." if blank.mistake else ""
    return line + cause + (" You have already lost marks for that." if blank.is_earned else "")
