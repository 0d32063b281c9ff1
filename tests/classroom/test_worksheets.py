"""Worksheets: fair tables, true keys, and a folder that keeps its secrets and a teacher's edits."""

import csv
import hashlib
import re
import shutil
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from by_hand import check_folder

from mdtree.classroom import folder
from mdtree.classroom.worksheets.kinds import KINDS
from mdtree.classroom.worksheets.variants import GENERATOR, variant

AWKWARD = ["../x", "=1+1", "O'Neil & <b>", "50%_x $a$ \\input", "Zoë"]


@pytest.fixture
def make(cli, tmp_path, monkeypatch):
    """Run the command in an empty folder, on a roster of these ids."""
    monkeypatch.chdir(tmp_path)
    Path("secret.txt").write_text("a long phrase\n")

    def run(kind, ids, *options, folder="out"):
        Path("roster.csv").write_text("\n".join(["id", *ids]), encoding="utf-8")
        status, _, messages = cli(
            "worksheet", kind, "--roster", "roster.csv", "-o", folder, *options
        )
        return status, messages

    return run


def contents(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.mark.parametrize("kind", KINDS)
def test_each_key_agrees_with_an_independent_student(make, kind):
    ids = [f"s{n:03}" for n in range(12)]
    assert make(kind, ids, "--secret-file", "secret.txt", "--format", "md")[0] == 0
    assert len(check_folder(kind, Path("out"))) == 12


def test_the_key_has_the_counts_of_every_corner_that_the_sheet_asks_for(make):
    make("je", ["s001"], "--secret-file", "secret.txt", "--format", "md")
    table = contents("out")["teacher/s001.key.md"].split("| At the root")[1].split("\n\n")[0]
    data = variant(KINDS["je"], b"a long phrase", "s001").data
    xs, ys = (sorted(set(column))[1:] for column in zip(*data.rows))
    for (s, t), line in zip(product(xs, ys), table.splitlines()[2:], strict=True):
        found = Counter((x >= s, y >= t, int(c)) for (x, y), c in zip(data.rows, data.labels))
        counts = [found[cell] for cell in product([0, 1], repeat=3)]
        assert list(map(int, re.findall(r"\d+", line)[:10])) == [s, t, *counts]


def test_the_tables_change_only_with_the_generators_version():
    tables = [variant(kind, b"secret", "s001").data for kind in KINDS.values()]
    text = repr([(table.rows, table.labels) for table in tables])
    assert (GENERATOR, hashlib.sha256(text.encode()).hexdigest()[:12]) == (1, "f3fb4618ca70")


def test_a_secret_is_made_and_kept_and_a_new_student_changes_nobody_elses_sheet(make):
    make("je", ["s001", "s003"])
    before = contents("out")
    assert make("je", ["s003", "s002", "s001"])[0] == 0
    after = contents("out")
    for name in "students/s001.html", "teacher/s003.key.html", "teacher/secret.txt":
        assert after[name] == before[name]
    make("je", ["s001"], folder="other")
    assert contents("other")["students/s001.html"] != before["students/s001.html"]


@pytest.mark.parametrize("kind", KINDS)
def test_sheets_differ_only_in_their_rows_and_so_hold_no_answer(make, kind):
    make(kind, ["s001", "s002"], "--format", "html,md,tex")
    sheets, secret = contents("out/students"), Path("out/teacher/secret.txt").read_text()
    assert len(sheets) == 6
    assert not any(secret in page for page in sheets.values())
    first, second = (sheets[f"{name}.md"].split("\n\n") for name in ("s001", "s002"))
    different = [a for a, b in zip(first, second, strict=True) if a != b]
    assert all(block.startswith(("**s001** · Variant", "| Row", "```text")) for block in different)
    assert "generator version" in different[0]


def test_awkward_names_stay_text(make):
    assert make("lac1", AWKWARD, "--format", "html,md")[0] == 0
    assert {path.name for path in Path().iterdir()} == {"out", "roster.csv", "secret.txt"}
    assert len(contents("out/students")) == 2 * len(AWKWARD)
    page = contents("out")["teacher/all-sheets.html"]
    assert "O'Neil &amp; &lt;b&gt;" in page
    assert "<b>" not in page
    with open("out/teacher/answers.csv", encoding="utf-8-sig", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["../x", "'=1+1", *AWKWARD[2:]]


def test_edits_are_not_overwritten_unasked(make):
    make("lac1", ["s001"])
    Path("out/students/s001.html").write_text("edited")
    before = contents("out")
    status, messages = make("lac1", ["s001", "s002"])
    assert (status, "--force" in messages, contents("out")) == (2, True, before)
    assert make("lac1", ["s001"], "--force")[0] == 0
    assert contents("out")["students/s001.html"] != "edited"


def test_sheets_that_were_handed_out_keep_their_keys(make, cli):
    make("lac1", ["s001"], "--secret-file", "secret.txt")
    before = contents("out")
    assert make("lac1", ["s001"])[0] == 2  # the secret was forgotten
    assert make("je", ["s001"], "--secret-file", "secret.txt")[0] == 2
    assert "such as s001" in make("lac1", ["s002"], "--secret-file", "secret.txt")[1]
    assert cli("worksheet", "lac1", "--seed", 1, "-o", "out")[0] == 2
    arguments = "lac1 --roster out/teacher/answers.csv --secret-file secret.txt -o out --force"
    assert "input" in cli("worksheet", *arguments.split())[2]
    assert contents("out") == before


@pytest.mark.parametrize(
    "arguments",
    [
        "id3",
        "nlac --seed 1",
        "id3 --seed 1 --roster roster.csv",
        "id3 --seed 1 --secret-file secret.txt",
        "id3 --seed 1 --no-header",
        "id3 --seed 1 --format pdf",
        "id3 --roster missing.csv",
    ],
)
def test_mistakes(make, cli, arguments):
    status, output, messages = cli("worksheet", *arguments.split(), "-o", "out")
    assert (status, output, messages.count("\n"), Path("out").exists()) == (2, "", 1, False)


def test_no_extra_is_needed(tmp_path):
    arguments = ["worksheet", "lac2", "--seed", "1", "-o", tmp_path]
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-S", "-m", "mdtree", *arguments], cwd=root, check=True)
    for name in "students/practice-1.html", "teacher/practice-1.key.html":
        assert contents(tmp_path)[name].count("<img") == 1
        assert "No picture" not in contents(tmp_path)[name]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(make):
    make("lac2", [" ".join(AWKWARD)], "--format", "tex")
    for path in Path("out").rglob("*.tex"):
        command = ["pdflatex", "-interaction=batchmode", "-jobname=page", path]
        assert subprocess.run(command, capture_output=True).returncode == 0
    assert Path("page.pdf").exists()


@pytest.mark.parametrize("writes", [0, 1, 2, 4])
def test_a_run_that_fails_midway_can_be_repeated(make, monkeypatch, writes):
    allowed, write = iter(range(writes)), folder.write_atomically

    def fill_the_disk(path, content):
        if next(allowed, None) is None:
            raise OSError("No space left on device")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_atomically", fill_the_disk)
        assert make("lac1", ["s001", "s002"])[0] == 2
    before = contents("out/students")
    assert make("lac1", ["s001", "s002"])[0] == 0
    assert before.items() <= contents("out/students").items()
