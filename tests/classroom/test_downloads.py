"""From a download to the gradebook and the file to import, with simulated students."""

import json
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from assignment_tools import (
    BLANK,
    CANVAS,
    MOODLE,
    RIGHT,
    WRONG,
    csv_rows,
    inside,
    moodle_feedback,
    totals,
    zipped,
)

from mdtree.classroom.grading import files
from mdtree.classroom.grading.reports import Report
from mdtree.classroom.marks import homework as marking

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names")


def test_a_class_as_it_is_really_handed_in(grade):
    cells = [{"cell_type": "code", "source": ["%matplotlib inline\n", RIGHT]}]
    marked = {
        "s01/tasks.py": RIGHT,
        "s01/old/tasks.py": "",
        "s02/week2/student/Tasks.py": b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode(),
        "s03/tasks.py": BLANK,
        "s03/tasks_final.py": RIGHT,
        "s04.py": b"# Zo\xeb\n" + RIGHT.encode(),
        "s04.pdf": b"%PDF",
        "s05.py.txt": RIGHT,
        "s06/work.zip": zipped({"../../tasks.py": RIGHT, "__MACOSX/._tasks.py": "\0"}),
        "s07.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": "("}, *cells]}),
        "cy_tasks": RIGHT,
        "hal.pyw": RIGHT,
    }
    unmarked = {
        "u1/essay.txt": ("I ran out of time.", "no tasks.py"),
        "u2.zip": (b"PK", "damaged zip"),
        "u3/tasks.py": (RIGHT.encode("utf-16"), "UTF-8"),
        "u4/tasks.py": ("#" * 10**6, "KB"),
        "u5.tar": (b"\0", "cannot be marked"),
        "u6.pages": (b"PK", "cannot be marked"),
        "u7.zip": (zipped({"a.zip": zipped({"tasks.py": RIGHT})}), "zip inside a zip"),
        "u8.ipynb": ("{", "damaged notebook"),
    }
    work = marked | {name: content for name, (content, _) in unmarked.items()}
    Path("all/u9").mkdir(parents=True)
    rows = grade(inside("all", work | {".DS_Store": ""}))
    right = [f"s0{n}" for n in range(1, 8)] + ["cy_tasks", "hal"]
    assert totals(rows) == dict.fromkeys(right, "10") | {f"u{n}": "" for n in range(1, 10)}
    assert all(cause in rows[name[:2]]["notes"] for name, (_, cause) in unmarked.items())
    assert "marked tasks_final.py" in rows["s03"]["notes"]
    listed = "; ".join(row["files"] for row in rows.values())
    assert all(f"all/{name}" in listed for name in work)
    assert "not marked; see the notes (9)" in grade.messages
    assert not Path("tasks.py").exists()


@pytest.mark.parametrize(
    ("work", "arguments", "students"),
    [
        ("s1/tasks.py s1/backup/tasks.py s1/notes.pdf", "s1", "s1"),
        ("s1/week2.py", "s1", "s1"),
        ("s1/tasks.py", "s1/tasks.py s1/tasks.py", "s1"),
        ("all/s1/week2/tasks.py", "all", "s1"),
        ("all/all/s1/tasks.py all/all/s2/week2/tasks.py", "all", "s1,s2"),
        ("all/student_1/tasks.py all/student_2/tasks.py", "all", "student_1,student_2"),
        ("all/j.doe/tasks.py all/j.roe/tasks.py all/j.poe.py", "all", "j.doe,j.poe,j.roe"),
        ("s1/week2/tasks.py s2/week2/tasks.py", "s1 s2", "s1,s2"),
        ("a/s1.py a/s2.py b/s1.py b/s3.py", "a b", "s1,s2,s1 (2),s3"),
        ("all/ann.py all/bob.py all/cy.py all/tasks.py", "all", "ann,bob,cy,tasks"),
        ("all/ann_2026_1_x.py all/bob_2026_1_x.py", "all", "ann_2026_1_x,bob_2026_1_x"),
        ("all/A/s1/tasks.py all/A/s2/tasks.py all/B/s3/tasks.py", "all --depth 2", "s1,s2,s3"),
        ("all/ann.py all/tasks.py", "all --depth 1", "ann,tasks"),
        ("all/ann.py all/tasks.py", "all --depth 0", "all"),
    ],
)
def test_who_the_students_are(grade, work, arguments, students, monkeypatch):
    monkeypatch.setattr(marking, "mark_files", lambda *_: Report([], []))
    assert ",".join(grade(dict.fromkeys(work.split(), RIGHT), arguments)) == students


def test_feedback_names_no_other_student(grade):
    rows = grade({f"all/{name}.py": RIGHT for name in ["ann", "bob", "tasks"]})
    assert totals(rows) == {"ann": "10", "bob": "10", "tasks": "10"}
    assert [p.parent.name for p in Path("marks").glob("*/*") if "bob" in p.read_text()] == ["bob"]


@pytest.mark.parametrize(
    "work",
    ["A/s1/tasks.py A/s2/tasks.py B/s3/tasks.py", "ann.py tasks.py", "A/s1.py A/s2.py s3.py"],
)
def test_an_unclear_layout_is_refused(grade, work):
    assert "--depth" in grade(inside("all", dict.fromkeys(work.split(), RIGHT)))


def test_a_roster_settles_any_layout(grade):
    work = ["A/s1/tasks.py", "A/S2_tasks.py", "B/c@x.edu.py", "B/who/tasks.py", "B/what.py"]
    roster = {"r.csv": "id,email\ns1,a@x.edu\ns2,b@x.edu\ns3,c@x.edu\ns4,d@x.edu\n"}
    rows = grade(roster | inside("all", dict.fromkeys(work, RIGHT)), "all --roster r.csv")
    assert totals(rows) == dict.fromkeys(["s1", "s2", "s3", "who", "what"], "10") | {"s4": ""}
    assert "handed in nothing (1): s4" in grade.messages
    assert "matches nobody (2): what; who" in grade.messages
    assert "for a file to import" in grade.messages


def test_a_zip_of_a_class_is_a_class(grade):
    download = zipped(
        {"all/s1/tasks.py": RIGHT, "all/s2.zip": zipped({"tasks.py": WRONG}), "all/s3/": ""}
    )
    assert totals(grade({"all.zip": download}, "all.zip")) == {"s1": "10", "s2": "0", "s3": ""}
    assert "all.zip is a damaged zip" in grade({"all.zip": download[:100]}, "all.zip")


def test_a_zip_that_holds_too_much_costs_only_its_owner(grade, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10**5)
    monkeypatch.setattr(files, "MOST_IN_A_ZIP", 20)
    large = zipped({f"{n}.py": "#" * 10**4 for n in range(11)})
    many = zipped({f"{n}.py": "" for n in range(21)})
    rows = grade({"all.zip": zipped({"a.py": RIGHT, "b.zip": large, "c.zip": many})}, "all.zip")
    assert totals(rows) == {"a": "10", "b": "", "c": ""}
    assert all("holds too much" in rows[name]["notes"] for name in "bc")


CANVAS_WORK = {
    "doejane_101_9001_tasks.py": RIGHT,
    "doejane_102_9005_week2.zip": zipped({"student/tasks.py": WRONG}),
    "roerick_LATE_103_9002_tasks-1.py": RIGHT,
    "roerick_LATE_103_9003_notes.pdf": "%PDF",
    "poeed_104_text.html": "<p>See me.</p>",
    "studenttest_109_9009_tasks.py": RIGHT,
}


@pytest.mark.parametrize("options", ["", "--roster r.csv", "--roster r.csv --id 4"])
def test_canvas_download(grade, options):
    rows = grade({"all.zip": zipped(CANVAS_WORK), "r.csv": CANVAS}, f"all.zip {options}")
    absent = [""] if options else []
    assert list(totals(rows).values()) == ["10", "0", "10", "", *absent, "10"]
    assert list(rows.values())[2]["notes"] == "Late."


@pytest.mark.parametrize("name", ["cs_2026_10_all.zip", "cs_2026_10_all"])
@pytest.mark.parametrize("options", ["", "--roster r.csv"])
def test_the_downloads_own_name_does_not_make_the_class_one_student(grade, name, options):
    work = {"doejane_101_1_tasks.py": RIGHT, "doejane_102_2_a.zip": zipped({"tasks.py": WRONG})}
    download = {name: zipped(work)} if name.endswith(".zip") else inside(name, work)
    found = totals(grade(download | {"r.csv": CANVAS}, f"{name} {options}"))
    assert (found["101"], found["102"]) == ("10", "0")


@pytest.mark.parametrize(
    ("roster", "names"),
    [
        (CANVAS, ["doejane_101_1_tasks.py", "doejane_101_2_a.pdf", "notes.txt", "b.txt"]),
        (CANVAS, ["doejane_101_1_tasks.py", "roejane_101_2_a.pdf"]),
        (MOODLE, ["DOE, Jane_101_assignsubmission_file/tasks.py"]),
        (MOODLE, ["Participant_101_assignsubmission_file/tasks.py"]),
    ],
    ids=["stray files", "a new name in Canvas", "the surname first", "a hidden name"],
)
def test_one_oddity_does_not_hide_a_sites_layout(grade, roster, names):
    download = zipped({name: RIGHT if name.endswith(".py") else "" for name in names})
    rows = grade({"all.zip": download, "r.csv": roster}, "all.zip --roster r.csv")
    assert list(totals(rows).values())[:2] == ["10", ""]


def test_the_latest_upload_to_canvas_is_marked(grade):
    work = {"1_tasks.py": WRONG, "2_tasks-2.py": WRONG, "3_tasks-10.py": RIGHT}
    rows = grade({f"all/doejane_101_{name}": text for name, text in work.items()})
    assert totals(rows) == {"101": "10"} and "marked tasks-10.py" in rows["101"]["notes"]


def test_a_section_that_is_named_like_a_student_is_not_that_student(grade):
    work = {"r.csv": "id\n101\n102\n103", "all/101/102.py": RIGHT, "all/101/103.py": RIGHT}
    assert "--depth 2 for several" in grade(work, "all --roster r.csv")
    rows = grade(work, "all --roster r.csv --depth 2")
    assert totals(rows) == {"101": "", "102": "10", "103": "10"}


def test_another_assignments_moodle_worksheet_gives_advice_and_nothing_to_import(grade):
    work = {"all/Jane Doe_901_assignsubmission_file/tasks.py": RIGHT, "r.csv": MOODLE}
    assert "this assignment's Moodle" in grade(work, "all --roster r.csv")
    assert not Path("marks/moodle.csv").exists()


@pytest.mark.parametrize(
    ("points", "options", "mark"),
    [("5,00", "", "10,00"), ("", "", "10,00"), ("1.000,00", "--column Quiz", "1000,00")],
)
def test_canvas_gets_numbers_as_it_writes_them(grade, points, options, mark):
    roster = f"Student;ID;Section;Quiz (7)\nPoints Possible;;;{points}\nDoe, Jane;101;A;\n"
    grade({"all/doejane_101_1_tasks.py": RIGHT, "r.csv": roster}, f"all --roster r.csv {options}")
    assert Path("marks/canvas.csv").read_text("utf-8").endswith(f";101;A;{mark}\n")


def test_the_canvas_file_touches_one_assignment_and_only_marked_students(grade):
    work = {"all.zip": zipped(CANVAS_WORK), "r.csv": CANVAS}
    grade(work, "all.zip --roster r.csv")
    assert csv_rows("marks/canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "2.5 [kit]"],
        ["Points Possible", "", "", "", "", "10.00"],
        ["Doe, Jane", "101", "S1", "jd", "A", "10.00"],
        ["Doe, Jane", "102", "S2", "jd2", "A", "0.00"],
        ["Roe, Rick", "103", "S3", "rr", "B", "10.00"],
    ]
    work["r.csv"] = CANVAS.replace("Homework ", "HW")
    grade(work, "all.zip --roster r.csv --column hw2")
    marks = [row[-1] for row in csv_rows("marks/canvas.csv")]
    assert marks == ["HW2 (72)", "50.00", "50.00", "0.00", "50.00"]
    assert "did you mean" in grade(work, "all.zip --roster r.csv --column HW9")
    work["r.csv"] = CANVAS.replace("Homework 1", "2.5")
    assert "--column" in grade(work, "all.zip --roster r.csv -o new"), "that column has marks"


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_download_and_worksheet_in_german(grade, joint):
    work = {
        f"Jane Doe_101_assignsubmission_file{joint}tasks.py": RIGHT,
        f"Jane Doe_101_assignsubmission_onlinetext{joint}onlinetext.html": "Done.",
        f"Jane Doe_102_assignsubmission_file{joint}tasks.py": WRONG,
        f"Ed Poe_104_assignsubmission_onlinetext{joint}onlinetext.html": "Ill.",
    }
    header = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Geändert,Feedback"
    body = MOODLE.partition("\n")[2].replace("Participant ", "Teilnehmer/in")
    roster = f"{header}\n" + body.replace("100.00", '"100,00"')
    rows = grade({"all.zip": zipped(work), "r.csv": roster}, "all.zip --roster r.csv")
    assert list(totals(rows).values()) == ["10", "0", "", "", ""]
    top, first, second = csv_rows("marks/moodle.csv")
    assert top == header.split(",")
    assert (first[0], first[4:7]) == ("Teilnehmer/in101", ["100,00", "100,00", "-"])
    assert second[4] == "0,00" and "&lt;b&gt;" in second[7]


@pytest.mark.parametrize("options", ["", "--roster r.csv"])
def test_blackboard_marks_the_latest_attempt(grade, options):
    attempts = [("jdoe", 1, WRONG), ("jdoe", 2, RIGHT), ("a_roe", 1, RIGHT), ("a_roe", 3, WRONG)]
    work = {}
    for user, day, source in attempts:
        start = f"Week_2_{user}_attempt_2026-10-0{day}-10-11-12"
        work |= {f"{start}_tasks.py": source, f"{start}.txt": "Name: ...\ndef entropy"}
    roster = "Last Name,First Name,Username,Student ID\nDoe,J,jdoe,7\nRoe,A,a_roe,8\n"
    rows = grade({"all.zip": zipped(work), "r.csv": roster}, f"all.zip {options}")
    assert totals(rows) == {"jdoe": "10", "a_roe": "0"}
    assert rows["jdoe"]["files"].count("attempt") == 4


def test_the_totals_line_up_beside_wide_letters(grade, cli):
    grade({"all/王小明/tasks.py": RIGHT, "all/Ann/tasks.py": RIGHT})
    assert cli("grade", "kit", "all")[1].startswith("Ann     10/10\n王小明  10/10\n")


@linux_only
def test_names_stay_text(grade):
    names = ["=1+1", "O'Neil & <b>", "..\\x", "Zoë", "zoë", "two\nlines", os.fsdecode(b"\xff")]
    rows = grade({f"all/{name}/tasks.py": RIGHT for name in names})
    assert {"'=1+1", "O'Neil & <b>", "..\\x", "Zoë", "zoë"} < set(rows)
    folders = {path.parent.name.lower() for path in Path().glob("marks/*/results.json")}
    assert len(folders) == len(rows) == len(names)


@linux_only
def test_a_link_to_the_solutions_is_not_followed(grade):
    Path("s1").mkdir()
    Path("s1/tasks.py").symlink_to(Path("kit/teacher/solutions.py").resolve())
    assert "is a link" in grade({}, "s1")["s1"]["notes"]


@pytest.mark.parametrize("ending", ["-answers-2", "-answers (2)", "-answers copy 2", "_tasks-1"])
def test_a_numbered_copy_of_a_file_is_still_the_students(grade, ending):
    rows = grade({f"all/s1{ending}.py": RIGHT, "r.csv": "id\ns1\ns2"}, "all --roster r.csv")
    assert totals(rows) == {"s1": "10", "s2": ""}


@pytest.mark.parametrize(
    "roster", [MOODLE, CANVAS, "id\n101\n102"], ids=["moodle", "canvas", "own"]
)
def test_a_moodle_groups_mark_does_not_go_to_the_student_with_its_number(grade, roster):
    work = {"all/Group A_102_assignsubmission_file/tasks.py": RIGHT, "r.csv": roster}
    message = grade(work, "all --roster r.csv")
    assert "Group A" in message and "group's" in message and "nothing was recorded" in message
    assert "Total: 10/10" in grade.output and not list(Path("marks").glob("*.csv"))


def with_groups(groups, heading="Group"):
    """Moodle's worksheet for work in groups, which has their names before the grade."""
    header, *rows = MOODLE.splitlines()
    rows = [row.replace(",,", f',"{group}",,') for row, group in zip(rows, groups, strict=True)]
    return "\n".join([header.replace(",Grade,", f",{heading},Grade,"), *rows])


@pytest.mark.parametrize("heading", ["Group", "Gruppe"])
def test_each_member_of_a_moodle_group_gets_its_mark_and_feedback(grade, heading):
    long = RIGHT + "def unused(n): return " + " + ".join(["n"] * 100)
    roster = with_groups(["Zoë's_12", "Zoë's_21", "Zoë's_12", "Bits & Bytes", "Default"], heading)
    work = {"Zoe\u0308s 12_102": long, "Zoës 21_7": WRONG, "Bits  Bytes_101": long}
    download = zipped({f"{name}_assignsubmission_file/tasks.py": work[name] for name in work})
    rows = grade({"all.zip": download, "r.csv": roster}, "all.zip --roster r.csv")
    assert list(totals(rows).values()) == ["10", "0", "10", "10", ""]
    assert [float(row[5]) for row in csv_rows("marks/moodle.csv")[1:]] == [100, 0, 100, 100]
    assert list(moodle_feedback("marks/feedback-1.zip")) == ["101", "102", "103", "104"]
    assert rows["Participant 101"]["notes"].endswith("the same as the work of Participant 104.")


def test_an_older_moodle_names_each_member_after_the_group(grade):
    names = ["Lab-1-Jane Doe_101", "Lab-1-Participant_103", "Lab-2-Jane Doe_104"]
    work = {f"all/{name}_assignsubmission_file_/tasks.py": RIGHT for name in names}
    rows = grade(work | {"r.csv": MOODLE}, "all --roster r.csv")
    assert list(totals(rows).values())[:5] == ["10", "", "10", "", ""]


@pytest.mark.parametrize("groups", ["1/2 12 A A A", "A A A A A"], ids=["two fit", "none fits"])
def test_a_moodle_group_that_is_not_clearly_on_the_roster_is_named_as_the_cause(grade, groups):
    work = {"all/12_7_assignsubmission_file/tasks.py": RIGHT, "r.csv": with_groups(groups.split())}
    message = grade(work, "all --roster r.csv")
    assert "group's" in message and "nothing was recorded" in message


@pytest.mark.parametrize("maximum", ["100", "100.0", "100.000", "100.00000"])
def test_a_moodle_worksheet_with_other_decimals_outcomes_and_late_work(grade, maximum):
    late = "Submitted for grading - 2 hours 5 mins late"
    lines = MOODLE.replace("100.00", maximum).replace("Submitted", late, 1).splitlines()
    roster = "\n".join([lines[0] + ",Outcomes", *(line + "," for line in lines[1:])])
    work = {f"all/Jane Doe_{n}_assignsubmission_file/tasks.py": WRONG for n in (101, 102)}
    rows = grade(work | {"r.csv": roster}, "all --roster r.csv --adjust jd@example.edu=8")
    assert [late in row["notes"] for row in rows.values()] == [True, False, False, False, False]
    _, first, _ = csv_rows("marks/moodle.csv")
    assert (first[4], first[8]) == ("80.00", "")
    assert first[7].count("<br>") > 3 and first[7].endswith("to 8/10")


def test_a_roster_with_a_constant_number_is_not_moodles(grade):
    roster = (
        "id,name,email,group,year,course\nuser1,Ann,a@x.edu,A,2026,CS\nuser2,Al,b@x.edu,B,2026,CS"
    )
    grade({"all/user1.py": RIGHT, "r.csv": roster}, "all --roster r.csv")
    assert "for a file to import" in grade.messages


def test_canvas_gets_no_byte_order_mark(grade):
    roster = "\ufeffLastName,FirstName,ID,Section\nDoe,Jane,101,A\n"
    grade({"all/doejane_101_1_tasks.py": RIGHT, "r.csv": roster}, "all --roster r.csv")
    assert Path("marks/canvas.csv").read_bytes().startswith(b"LastName,FirstName,ID,Section,")


@pytest.mark.parametrize("options", ["", "--column 2.5"])
def test_canvas_keeps_its_excused_students_and_its_0_points(grade, options):
    roster = "Student,ID,Section,2.5 (7)\nPoints Possible,,,0.00\nA,101,X,EX\nB,102,X,N/A\nC,103,X,"
    work = {f"all/x_{n}_1_tasks.py": RIGHT for n in (101, 102, 103)}
    grade(work | {"r.csv": roster}, f"all --roster r.csv {options}")
    assert csv_rows("marks/canvas.csv")[1:] == [
        ["Points Possible", "", "", "0.00"],
        ["C", "103", "X", "10.00"],
    ]
    assert all(told in grade.messages for told in ["(101) has EX", "(102) has N/A", "0 points"])


@pytest.mark.parametrize("start", ["anon_aB3xZ", "anon_LATE_aB3xZ"])
def test_anonymous_grading_is_named(grade, start):
    work = {"all.zip": zipped({f"{start}_9001_tasks.py": RIGHT}), "r.csv": CANVAS}
    assert "grading is anonymous" in grade(work, "all.zip --roster r.csv")


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("kit/student kit/student", "name first the folder"),
        ("kit nobody", "no file or folder"),
        ("kit", "nothing is marked"),
        ("kit kit/student --adjust ann", "ID=15"),
        ("kit kit/student --adjust ann=3", "no student"),
        ("kit kit/student --column Quiz", "Canvas"),
        ("kit kit/student --id 2", "--roster"),
    ],
)
def test_a_mistake_in_the_command(grade, cli, arguments, cure):
    status, _, message = cli("grade", *arguments.split())
    assert status == 2 and cure in message


def test_a_download_is_refused_as_soon_as_its_students_zips_hold_too_much(tmp_path, monkeypatch):
    small_zip = zipped({"tasks.py": b"#" * 100_000})
    (tmp_path / "all.zip").write_bytes(zipped({f"s{i}.zip": small_zip for i in range(50)}))
    monkeypatch.setattr(files, "LARGEST_DOWNLOAD", 250_000)
    monkeypatch.setattr(files, "read", read := Mock(wraps=files.read))
    with pytest.raises(ValueError, match="it holds over"):
        files.files_in(tmp_path / "all.zip")
    assert read.call_count == 6  # three of the zips, and the file in each
