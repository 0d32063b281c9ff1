"""Rosters, as registrars and course sites export them."""

import pytest
from assignment_tools import CANVAS

from mdtree import MdtreeError
from mdtree.classroom.roster import read_roster


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        path = tmp_path / "roster.csv"
        path.write_bytes(text.encode(options.get("encoding", "utf-8")))
        return read_roster(path, **options).students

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
        "S.No,Name,Roll No\n1,Ann,001\n2,Bob,002\n3,Cy,010\n",
        "Sl. No.,Name,Student ID\n1,Ann,001\n2,Bob,002\n4,Cy,010\n",
        "Lfd,Name,Login\n3,Ann,001\n1,Bob,002\n2,Cy,010\n",
        "Nr.;Nachname;Vorname;Matrikelnummer\n1;A;B;001\n2;A;C;002\n3;D;C;010\n",
        "Name,Student number\nAnn,001\nAnn,002\nCy,010\n",
        "First Name,Last Name,SID,Email,Role\nA,B,001,a@x,Student\nP,Q,,p@x,Instructor\n"
        "C,D,002,c@x,Student\nT,U,9,t@x,TA\nE,F,010,e@x,Student\n",
        "LastName;FirstName;ID;SIS User ID;Section;Q (7)\n;;;;;Muted\nPoints Possible;;;;;10,00\n"
        "Doe;Jo;001;S1;A;\nDoe;Jo;002;S2;A;\nRoe;Al;010;;B;\nStudent;Test;109;;A;\n",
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
    try:
        students = read("\n".join(ids))
    except MdtreeError as error:
        assert "--no-header" in str(error)
        students = read("\n".join(ids), header=False)
    assert [student.id for student in students] == ids


def test_a_first_username_without_a_digit_is_not_dropped(read):
    text = "jdoe,Jo Doe\nasmith2,Al Smith\nasmith3,Amy Smith\n"
    with pytest.raises(MdtreeError, match="--no-header"):
        read(text)
    assert len(read(text, header=False)) == 3


@pytest.mark.parametrize(
    "header", ["Vorname,Nachname,E-Mail-Adresse,Gruppen", "Prénom,Nom,Courriel,G"]
)
def test_moodles_list_of_participants_in_any_language(read, header):
    students = read(f"{header}\nAnna,Muster,am@x.de,A\nBen,Muster,bm@x.de,A\n")
    assert [student.id for student in students] == ["am@x.de", "bm@x.de"]


def test_canvas_identifies_by_id_and_has_a_dummy(read):
    students = read(CANVAS)
    assert list(map(str, students[:2])) == ["Doe, Jane (101)", "Doe, Jane (102)"]
    assert [student.id for student in students] == ["101", "102", "103", "104", "105"]
    assert students[0].other_ids == ("S1", "jd")


def test_moodles_status_is_not_taken_for_a_name_that_it_hides(read):
    header = "Identifier,Status,Grade,Maximum Grade,Last modified (grade)"
    rows = "Participant 1,Submitted,,10.00,-\nParticipant 2,No submission,,10.00,-"
    assert list(map(str, read(f"{header}\n{rows}"))) == ["Participant 1", "Participant 2"]


def test_a_column_can_be_named_by_its_number(read):
    assert [student.id for student in read("1,Ann,r1\n2,Bob,r2", id_column="3")] == ["r1", "r2"]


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
        ("No.,Name\n1,Ann\n2,Bob\n", "--id"),
        ("1,Ann,r1\n2,Bob,r2\n", "--id"),
        ("First name,Last name\nA,B\nC,D\n", "--id"),
        ("Alumno\nana\nbea\n", "--header"),
        ("id\n1.23457E+11\n", "rounded"),
        ("\n".join(map(str, range(5001))), "5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_roster_that_cannot_be_used(read, text, message):
    with pytest.raises(MdtreeError, match=message):
        read(text)


def test_names_are_read_in_french_and_half_of_one_is_no_id(read):
    assert read("Prénom,Nom,Courriel\nZoé,Roy,z@x.fr\n")[0].name == "Zoé Roy"
    with pytest.raises(MdtreeError, match="--id"):
        read("Prénom,Nom\nZoé,Roy\nLéo,Roy\n")
