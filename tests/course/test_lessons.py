"""The lessons have their shape, quote the real source, and are current in the package."""

import ast
import re
import runpy
from itertools import groupby

import pytest
from course_tools import LESSONS, ROOT, blocks, questions, text_of

import mdtree

ONE_FILE = ROOT / "examples/id3_in_one_file.py"


@pytest.fixture(scope="module")
def build():
    return runpy.run_path(str(ROOT / "docs/course/build.py"))


def test_the_packages_copies_are_current(build):
    copies = build["copies"]()
    stale = [path.name for path, text in copies.items() if path.read_text("utf-8") != text]
    assert stale == [], "run: make docs"


def test_the_course_is_short(build):
    """We count the words that a learner reads in the page, apart from blocks of code."""
    counts = []
    for path in build["LESSONS"]:
        page = build["as_html"](path.read_text(encoding="utf-8"))
        prose = re.sub(r"<figure.*?</figure>|<[^>]*>", " ", page, flags=re.S)
        counts.append(len([word for word in prose.split() if re.search(r"\w", word)]))
    assert max(counts) <= 1000 and sum(counts) <= 12_000, counts


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_every_part(lesson):
    text = text_of(lesson)
    assert "**Guess first.**" in text and blocks(lesson, "diff")
    assert 3 <= len(questions(lesson)) <= 5
    assert text.split("## Remember")[1].count("\n- ") == 3
    assert f"]({LESSONS[lesson + 1].name})" in text if lesson < 13 else "the end" in text


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_quotes_the_source(lesson):
    """A quotation may start at any indent, and "..." stands for lines that it leaves out."""
    assert blocks(lesson, "python")
    for path, lines in blocks(lesson, "python"):
        source = [line.strip() for line in (ROOT / path).read_text("utf-8").splitlines()]
        rest = "\n".join(["", *source, ""])
        for is_gap, group in groupby(map(str.strip, lines), lambda line: line == "..."):
            if not is_gap:
                _, found, rest = rest.partition("\n".join(["", *group]))
                assert found and rest.startswith("\n"), f"{path} has changed"


def test_each_practice_has_its_own_folder():
    """A learner runs them all in one place, and a folder that holds other work is refused."""
    course = "\n".join(map(text_of, LESSONS))
    folders = re.findall(r"\$ mdtree (?:worksheet|assignment) .* -o (\S+)", course)
    assert len(set(folders)) == len(folders) > 0


def test_the_glossary_names_the_lesson_that_explains_each_word():
    glossary = (ROOT / "docs/course/README.md").read_text("utf-8").split("## Glossary")[1]
    entries = re.findall(r"^\| (.+?) \|.*\| (\d+) \|$", glossary, re.M)
    assert len(entries) > 15
    for word, lesson in entries:
        assert min(n for n in LESSONS if f"**{word.lower()}" in text_of(n).lower()) == int(
            lesson
        ), word


def test_id3_in_one_file_is_short_and_grows_the_golf_tree(capsys):
    names = runpy.run_path(str(ONE_FILE))
    golf = mdtree.read("golf")
    assert [tuple(row.values()) for row in names["golf"]] == [
        (*row, label) for row, label in zip(golf.rows, golf.labels)
    ]
    tree = re.sub(r" \(\d rows\)", "", str(mdtree.fit(golf)))
    assert capsys.readouterr().out == f"{tree}\nToday: N\n"
    source = ONE_FILE.read_text(encoding="utf-8")
    imported = {n.module for n in ast.walk(ast.parse(source)) if isinstance(n, ast.ImportFrom)}
    assert imported == {"collections", "math"} and "\nimport " not in source
    code = re.sub(r'^ *""".*?"""$', "", source, flags=re.M | re.S)
    assert len([line for line in code.splitlines() if line]) <= 60
