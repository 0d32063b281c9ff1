"""Reading the course's lessons, and growing the trees that they speak of."""

import re
from pathlib import Path

import mdtree
from mdtree.playground.opening import example
from mdtree.playground.tables import dataset_of

ROOT = Path(__file__).parent.parent
LESSONS = {int(path.name[:2]): path for path in sorted(ROOT.glob("docs/course/[0-9]*.md"))}


def text_of(lesson):
    return LESSONS[lesson].read_text(encoding="utf-8")


def says(lesson, phrase):
    """Check that a lesson has these words, wherever its lines are broken."""
    assert phrase in " ".join(text_of(lesson).split())


def blocks(lesson, kind):
    """Return the file that each `python` or `diff` block names, with the block's lines."""
    found = re.findall(rf"^```{kind} (.*?)\n(.*?)^```", text_of(lesson), re.M | re.S)
    return [(path, block.splitlines()) for path, block in found]


def questions(lesson):
    """Return each question's right answer, followed by its usual mistakes."""
    answers = re.findall(r"<summary>Answer</summary>(.*?)</details>", text_of(lesson), re.S)
    return [re.findall(r"^(?:- )?\*\*(.+?)\*\*", answer, re.M) for answer in answers]


def parts(name):
    """Return the training rows and the held-out rows of one of the playground's examples."""
    table = example(name)["table"]
    groups = [[row for row in table["rows"] if row["held"] == held] for held in (False, True)]
    return [dataset_of(table, rows) if rows else None for rows in groups]


def grown(name, algorithm="id3", **options):
    return mdtree.fit(parts(name)[0], algorithm, **options)


def right(model, data):
    """Return the number of rows that a model gets right."""
    return round(model.accuracy(data) * len(data))
