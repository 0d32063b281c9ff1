"""Rosters, as registrars and course sites export them."""

import pytest

from mdtree import MdtreeError
from mdtree.classroom.roster import read_roster


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        path = tmp_path / "roster.csv"
        path.write_bytes(text.encode(options.get("encoding", "utf-8")))
        return read_roster(path, **options)[0]

    return run


@pytest.mark.parametrize(
    "text",
    [
        "001\n002\n010",
        "Student ID\n001\n002\n010\n",
        "\ufeffID,Name,Level\r\n001,A,UG\r\n\r\n002,B,UG\r\n010,C,PG\r\n,,\r\n",
        '001,"A, B",Student\n002,"C, D",Student\n010,"E, F",Student\n',
        "Matrikelnummer;Vorname\r001;A\r002;B\r010;C\r",
        "学号\t姓名\n001\tA\n002\tB\n010\tC\n",
        "sep=;\nid;name\n001;A\n002;B\n010;C\n",
        "Class list,,\nCourse:,Trees 101,\n\nID,Last,First\n001,A,B\n002,C\n010,E,F\nTotal: 3,,\n",
        'OrgDefinedId,Name\n="001",A\n="002",B\n="010",C\n',
        "ID,Name\n 001 ,A\n002,B\nID,Name\n010,C\n",
        "First name,Last name,ID number,Email address\nA,B,001,a@x\nA,C,002,b@x\nD,C,010,c@x\n",
        "Surname,First name,ID number,Username\nA,B,,001\nA,C,,002\nD,C,,010\n",
        "ID,Quiz 1\n    Points Possible,10\n001,\n002,7\n010,9\n",
    ],
)
def test_the_same_three_students(read, text):
    assert [student.id for student in read(text)] == ["001", "002", "010"]


@pytest.mark.parametrize(
    "ids",
    [
        ["Student A", "Student B"],
        ["student1", "student2"],
        ["abc", "de12", "fg34"],
        ["NA", "None", "?"],
        ["zed", "sid", "count"],
        ["a@example.org"],
    ],
)
def test_a_student_is_not_taken_for_a_heading_or_a_remark(read, ids):
    assert [student.id for student in read("\n".join(ids))] == ids


def test_names_are_kept_and_nothing_else(read):
    text = "#,First name,Last name,Login,Grade\n1,Ä,B,s001,3.5\n2,C,D,s002,4\n"
    students = read(text, id_column="login", encoding="cp1252")
    assert list(map(str, students)) == ["Ä B (s001)", "C D (s002)"]


def test_the_teacher_can_say_whether_there_is_a_header(read):
    assert len(read("Alumno\na\nb", header=True)) == len(read("id\na", header=False)) == 2


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "0 students"),
        ("id,name\n", "0 students"),
        ("id\ns001\ns002\ns001\n", "row 2 and row 4"),
        ("id,name\ns001,A\n,B\n", "row 3 has no id"),
        ("No.,ID\n1,s001\n2,s002\n", "--id"),
        ("id\n1.23457E+11\n", "rounded"),
        ("\n".join(map(str, range(5001))), "5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_roster_that_cannot_be_used(read, text, message):
    with pytest.raises(MdtreeError, match=message):
        read(text)
