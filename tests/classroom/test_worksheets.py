"""Worksheets: fair tables, true keys, and a folder that keeps its secrets and a teacher's edits."""

import csv
import hashlib
import re
import shutil
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from assignment_tools import csv_rows
from by_hand import tables

from mdtree.classroom import folder, secret
from mdtree.classroom.worksheets import fair_tables, handouts
from mdtree.classroom.worksheets.criteria import CRITERIA
from mdtree.classroom.worksheets.fair_tables import GENERATOR, fair_table
from mdtree.classroom.worksheets.kinds import KINDS
from mdtree.classroom.worksheets.stored import read_worksheets
from mdtree.maths.impurity import entropy

FIXTURES = Path(__file__).parents[1] / "fixtures"
AWKWARD = ["../x", "=1+1", "O'Neil & <b>", "50%_x $a$ \\input", "Zoë"]


@pytest.fixture
def make(cli, tmp_path, monkeypatch):
    """Run the command in an empty folder, on a roster of these ids."""
    monkeypatch.chdir(tmp_path)
    Path("secret.txt").write_text("another phrase\n")
    # Every test makes the same secrets, and so can share its tables.
    made = (f"the phrase {n}" for n in count())
    monkeypatch.setattr(secret, "secrets", SimpleNamespace(token_hex=lambda _: next(made)))

    def run(kind, ids, *options, folder="out", header="id"):
        Path("roster.csv").write_text("\n".join([header, *ids]), encoding="utf-8")
        status, _, messages = cli(
            "worksheet", kind, "--roster", "roster.csv", "-o", folder, *options
        )
        return status, messages

    return run


def contents(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.mark.parametrize("generator", [1, 2])
def test_the_tables_change_only_with_the_generators_version(generator):
    kinds = [kind(CRITERIA["entropy"]) for kind in KINDS.values()]
    text = repr([fair_table(kind, Random(0), generator) for kind in kinds])
    expected = {1: "9d7916fe7bd7", 2: "5c1673a0149d"}
    assert (GENERATOR, hashlib.sha256(text.encode()).hexdigest()[:12]) == (2, expected[generator])


@pytest.mark.parametrize("kind", KINDS)
def test_a_folder_from_release_1_keeps_every_students_table(make, cli, kind):
    """Its roster was `S.No,Name,Roll No`, and that release took the row numbers for ids."""
    shutil.copytree(FIXTURES / "worksheets-v1" / kind, "out")
    assert "run `mdtree worksheet`" in cli("grade", "out", "secret.txt")[2]
    before = contents("out/students")
    roster = ["1,Abe,r0", "2,Ann,r1", "3,Bob,r2", "4,Cy,r3"]
    owners, options = {"1.md": "Ann (r1)", "2.md": "Bob (r2)", "3.md": "Cy (r3)"}, []
    if kind != "je":  # one student will do to show that the kind's tables are the same
        roster, owners, options = ["1,Bob,r2"], {"2.md": "Bob (r2)"}, ["--force"]
    assert make(kind, roster, "--format", "md", *options, header="S.No,Name,Roll No")[0] == 0
    for file, owner in owners.items():
        page = contents("out/students")[file]
        assert owner in page and tables(page)[0] == tables(before[file])[0]
        assert re.search(r"Variant [\w-]+", before[file])[0] in page


def test_a_row_number_never_decides_who_gets_which_sheet(make):
    header = "S.No,Name,Roll No"
    make("je", ["1,Ann,r1", "2,Bob,r2"], header=header)
    before = contents("out/students")
    assert make("je", ["1,Abe,r0", "2,Ann,r1", "3,Bob,r2"], header=header)[0] == 0
    assert before.items() < contents("out/students").items()
    make("je", ["1,Ann", "2,Bob"], header="ID,Name", folder="other")
    status, message = make("je", ["1,Abe", "2,Ann", "3,Bob"], header="ID,Name", folder="other")
    assert status == 2 and "--id" in message


def test_a_large_class_is_shared_among_processes_and_gets_the_same_files(make, monkeypatch):
    options = "--table", "table-3.1", "--secret-file", "secret.txt"
    make("lac2", ["s1", "s2"], *options)
    monkeypatch.setattr("mdtree.cli.worksheet.SHEETS_PER_PROCESS", 1)
    make("lac2", ["s1", "s2"], *options, folder="shared")
    assert contents("shared") == contents("out")


@pytest.mark.parametrize("kind", KINDS)
def test_a_stored_folder_keeps_its_codes_and_rows_when_it_is_made_again(make, kind):
    shutil.copytree(FIXTURES / "worksheets-v2" / kind, "out")
    sheets = read_worksheets(Path("out/teacher"))
    before = deepcopy(sheets.entries)
    handouts.add_students(sheets, [entry.student for entry in before], Path("out"), force=False)
    handouts.folder_files(sheets, handouts.Order("class", b"any secret", ["md"]), print, None)
    assert sheets.entries == before


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 2}', "newer mdtree"), ("{", "cannot read")]
)
def test_a_folder_that_cannot_be_read_is_refused_and_left_alone(make, text, cause):
    Path("out/teacher").mkdir(parents=True)
    Path("out/teacher/worksheets.json").write_text(text)
    assert cause in make("je", ["s001"])[1]
    assert contents("out") == {"teacher/worksheets.json": text}


def test_first_answers_are_spread_over_the_class(monkeypatch):
    """The mixture of classes is drawn first, so the slow search for fair rows is left out."""
    monkeypatch.setattr(fair_tables, "improved_table", lambda _, __, size, rarer: (size, rarer[0]))
    for kind in KINDS.values():
        drawn = [fair_table(kind(CRITERIA["entropy"]), Random(n), GENERATOR) for n in range(120)]
        firsts = Counter(round(entropy([rarer, size - rarer]), 2) for size, rarer in drawn)
        assert max(firsts.values()) <= 30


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
    make(kind, ["s001", "s002"], "--ask", "classify,pruning,gain-ratio")
    phrase, sheets = Path("out/teacher/secret.txt").read_text(), contents("out/students").values()
    assert not any(phrase in page for page in [*sheets, contents("out")["worksheet.html"]])
    questions = set()
    for page in sheets:
        part = page[page.index("<h3>Questions") : page.rindex("</table>")]
        # The number of rows varies, and LAC2 asks for the angle of each.
        questions.add(re.sub(r"Row \d+|.*(angles, |>Row 1<).*", "", part))
    assert len(questions) == 1
    assert ("each branch of the root that has a test" in part) == (kind not in ("lac1", "lac2"))


def test_every_answer_is_listed_and_lines_up_although_tables_differ_in_size(make):
    make("lac2", [f"s00{n}" for n in range(1, 6)], "--format", "md", "--ask", "classify")
    header, *rows = csv_rows("out/teacher/answers.csv")
    answered = [[name for name, cell in zip(header, row) if cell] for row in rows]
    assert len(set(map(len, answered))) > 1
    assert all(sum(name.startswith("classify") for name in names) == 3 for names in answered)
    assert all(row[header.index("root, Best")].startswith(("Bisector", "Class")) for row in rows)


@pytest.mark.parametrize("word", ["practice", "exam"])
def test_no_secret_turns_the_sheets_of_a_class_into_another_sort(make, word):
    Path("secret.txt").write_text(word)
    make("id3", ["s001"], "--table", "golf", "--secret-file", "secret.txt")
    page = contents("out")["students/s001.html"]
    assert "worksheet.html" in contents("out") and "data-check=" not in page and "Name:" not in page


def test_the_page_to_post_names_nobody(make):
    make(
        "lac1", ["s00417,Annika,annika@x.edu", "s00982,Bobbie,bobbie@x.edu"], header="id,name,email"
    )
    assert not re.search("(?i)annika|bobbie|s00417|s00982", contents("out")["worksheet.html"])


def test_the_teacher_is_told_whose_shared_id_opens_no_sheet(make):
    """Bob's login is Cy's id. Cy joins late, and must not be taken for Bob."""
    roster, header = ["s1,Ann,ann", "s2,Bob,S3", "s3,Cy,cy"], "id,name,login"
    assert "share" not in make("je", roster[:2], header=header)[1]
    status, messages = make("je", roster, header=header)
    assert status == 0 and "opens no sheet" in messages
    assert messages.endswith(": Bob (s2); Cy (s3)\n")


def test_awkward_names_stay_text(make):
    options = "--table", "golf", "--format", "html,md", "--title", "</script><b>{js}"
    assert make("id3", AWKWARD, *options)[0] == 0
    assert {path.name for path in Path().iterdir()} == {"out", "roster.csv", "secret.txt"}
    assert len(contents("out/students")) == 2 * len(AWKWARD)
    page = contents("out")["teacher/all-sheets.html"]
    assert "O'Neil &amp; &lt;b&gt;" in page
    assert "<b>" not in page + contents("out")["worksheet.html"]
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
    assert make("lac1", ["s001"], "--secret-file", "secret.txt", "--ask", "classify")[0] == 2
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
        "id3 --seed 1 --criterion variance",
        "id3 --seed 1 --criterion gini --ask gain-ratio",
        "je --seed 1 --ask subsets",
        "je --seed 1 --table golf",
        "id3 --seed 1 --target Play",
        "threshold --seed 1 --table iris",
    ],
)
def test_mistakes(make, cli, arguments):
    status, output, messages = cli("worksheet", *arguments.split(), "-o", "out")
    assert (status, output, messages.count("\n"), Path("out").exists()) == (2, "", 1, False)


def test_subsets_are_not_asked_of_an_attribute_that_never_varies(make):
    header = "@relation r\n@attribute a {p,q,r}\n@attribute b {u,v}\n@attribute c {y,n}\n@data\n"
    Path("table.arff").write_text(header + "p,u,y\np,v,n\n")
    status, messages = make("id3", ["s001"], "--table", "table.arff", "--ask", "subsets")
    assert status == 2 and "--ask subsets needs" in messages


@pytest.mark.parametrize("cell", ["2024-01-0{}", "{}:30", "0.000000{}"])
def test_a_column_whose_thresholds_could_not_be_typed_is_refused(make, cell):
    rows = [f"{cell.format(n)},{n % 3},{label}" for n, label in enumerate("aabba", 1)]
    Path("table.csv").write_text("\n".join(["when,x,class", *rows]))
    status, messages = make("threshold", ["s001"], "--table", "table.csv")
    assert status == 2 and "ordinary numbers" in messages and "--ignore 'when'" in messages
    assert make("threshold", ["s001"], "--table", "table.csv", "--ignore", "when")[0] == 0


@pytest.mark.parametrize(
    ("header", "row", "advice"),
    [
        ("x,count,class", "{odd},{n},c{odd}", "in the file itself"),
        ("", "{odd},{n},c{odd}", "in the file itself"),
        ("y,x,class", "00{odd},{n},c{odd}", "in the file itself"),
        ("day,x,class", "{n},{odd},c{odd}", "pass --ignore 'day'"),
        ("x,y,price", "{odd},{n},{n}.5", "--target"),
    ],
)
def test_advice_about_a_table_names_only_flags_that_apply_to_it(make, header, row, advice):
    rows = [row.format(n=n, odd=n % 2) for n in range(1, 13)]
    Path("table.csv").write_text("\n".join([header, *rows]))
    messages = make("threshold", ["s001"], "--table", "table.csv")[1]
    assert advice in messages and not re.search("--(count|numeric|regression|.*header)", messages)


def test_an_empty_list_of_formats_still_makes_the_sheets(make):
    make("id3", ["s001"], "--table", "golf", "--format", ",")
    assert list(contents("out/students")) == ["s001.html"]


def test_no_extra_is_needed(tmp_path):
    arguments = ["worksheet", "lac2", "--seed", "1", "-o", tmp_path]
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-S", "-m", "mdtree", *arguments], cwd=root, check=True)
    sheet, working = contents(tmp_path)["students/practice-1.html"].split('id="working"')
    assert "<img" in sheet and "No picture" not in sheet and "The tree" in working


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(make):
    make("lac2", [" ".join(AWKWARD)], "--format", "tex", "--ask", "classify,pruning,gain-ratio")
    for path in Path("out").rglob("*.tex"):
        command = ["pdflatex", "-interaction=batchmode", "-jobname=page", path]
        assert subprocess.run(command, capture_output=True).returncode == 0
    assert Path("page.pdf").exists()


@pytest.mark.parametrize("writes", [0, 1, 2, 4])
def test_a_run_that_fails_midway_can_be_repeated(make, monkeypatch, writes):
    allowed, write = iter(range(writes)), folder.write_atomically

    def fill_the_disk(path, content, **options):
        if next(allowed, None) is None:
            raise OSError("No space left on device")
        write(path, content, **options)

    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_atomically", fill_the_disk)
        assert make("lac1", ["s001"])[0] == 2
    before = contents("out/students")
    assert make("lac1", ["s001"])[0] == 0
    assert before.items() <= contents("out/students").items()
