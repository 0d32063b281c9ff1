"""The page that students fill in, in a real browser, and the whole loop from roster to marks."""

import json
from pathlib import Path

import pytest
from assignment_tools import (
    CANVAS,
    MOODLE,
    canvas_comments,
    csv_rows,
    gradebook,
    hand_in,
    moodle_feedback,
    zipped,
)
from by_hand import Student

from mdtree.classroom.worksheets import handouts, sheet, template
from mdtree.classroom.worksheets.paper import read_numbers
from mdtree.classroom.worksheets.stored import read_worksheets


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_context(offline=True).new_page()
    page.set_default_timeout(20_000)
    page.questions = []  # each is answered with OK, but for "Open it?"
    page.on("dialog", lambda dialog: answer(dialog, page.questions))
    return page


def answer(dialog, questions):
    questions.append(dialog.message)
    (dialog.dismiss if "Open it?" in dialog.message else dialog.accept)()


@pytest.fixture
def page(tab, tmp_path, monkeypatch):
    """One tab serves every test, since a new one is slow to open. It is left with nothing kept."""
    monkeypatch.chdir(tmp_path)
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.evaluate("location.protocol == 'file:' && (localStorage.clear(), sessionStorage.clear())")
    assert errors == []


ENTER_ALL = """answers => answers.forEach(([name, text]) => {
  const [field] = document.getElementsByName(name);
  field.value = text;
  field.dispatchEvent(new Event("input", {bubbles: true}));
})"""


def type_in(page, answers):
    """Type the first answer, which waits for the sheet. Enter the rest together, which is quick."""
    first, *rest = [(k, v if "Best" in k else v.replace(".", ",")) for k, v in answers.items()]
    page.fill(f'[name="{first[0]}"]', first[1])
    page.evaluate(ENTER_ALL, list(map(list, rest)))


def work_in_the_browser(page, id, student):
    """Open the posted page, answer half, reload, answer the rest, and return the saved file."""
    page.goto(Path("week/worksheet.html").resolve().as_uri())
    page.fill("#id", "nobody")
    page.keyboard.press("Enter")
    page.get_by_text("There is no sheet for that id").wait_for()
    page.fill("#id", id)
    page.keyboard.press("Enter")
    answers = list(student.answers.items())
    type_in(page, dict(answers[:12]))
    page.reload()
    type_in(page, dict(answers[12:]))
    names = [cell.get_attribute("data-name") for cell in page.locator("td[data-name]").all()]
    assert names == student.order[student.answers["root, Best"]]
    assert student.variant in page.inner_text("#sheet")
    return save(page)


def save(page):
    with page.expect_download() as download:
        page.click("#save")
    return Path(download.value.path()).read_text("utf-8")


def simulated_class(cli, roster):
    """Make the sheets. Of five students, one is right, two make mistakes, and two do no work."""
    hand_in(Path(), {"roster.csv": roster, "secret.txt": "a long phrase"})
    command = "worksheet id3 --roster roster.csv --secret-file secret.txt --format html,md -o week"
    assert cli(*command.split(), "--title", "Homework 2")[0] == 0
    files = [row[2] for row in csv_rows("week/teacher/answers.csv")[1:]]
    pages = [Path(f"week/students/{file}.md").read_text("utf-8") for file in files]
    return list(map(Student, pages, [None, "natural logarithms", "a miscount"]))


def test_the_whole_loop_with_canvas(page, cli):
    right, logarithms, miscount = simulated_class(cli, CANVAS)
    download = {
        "doejane_101_9001_JD-answers.json": work_in_the_browser(page, " JD ", right),
        "doejane_102_9002_jd2-answers.json": logarithms.file(),
        "roerick_LATE_103_9003_rr-answers-1.json": miscount.file(),
        "roerick_LATE_103_9004_working.pdf": "%PDF",
        "poeed_104_9005_answers.json": right.file(),
    }
    Path("submissions.zip").write_bytes(zipped(download))
    status, _, messages = cli("grade", "week", "submissions.zip", "--roster", "roster.csv")
    marks = Path("week/teacher/grades")
    assert status == 0 and "handed in nothing (1): Moe, Al" in messages
    assert "It is for Doe, Jane (101)" in gradebook(marks)["104"]["notes"]
    assert csv_rows(marks / "canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 2 (72)"],
        ["Points Possible", "", "", "", "", "50.00"],
        ["Doe, Jane", "101", "S1", "jd", "A", "50.00"],
        ["Doe, Jane", "102", "S2", "jd2", "A", "47.50"],  # 1 mark of 20 is lost
        ["Roe, Rick", "103", "S3", "rr", "B", "48.60"],  # 1 blank of the 18 that share 10 marks
    ]
    sent = canvas_comments(marks / "feedback-1.zip", download)
    feedback = {id: "\n".join(json.loads(file)["feedback"]) for id, file in sent.items()}
    assert list(feedback) == ["101", "102", "103", "104"]
    assert "Total: 20/20" in feedback["101"] and "natural logarithms" in feedback["102"]
    assert "should give" in feedback["103"] and "Doe" not in feedback["104"]
    assert "1  natural logarithms" in (marks / "summary.txt").read_text("utf-8")


def test_the_whole_loop_with_moodle(page, cli):
    right, logarithms, miscount = simulated_class(cli, MOODLE)
    typed = work_in_the_browser(page, "jd2@example.edu", logarithms)
    # The assignment that collects the answers numbers the participants afresh.
    Path("grades.csv").write_text(MOODLE.replace("Participant 1", "Participant 2"), "utf-8")
    download = {
        "Jane Doe_201_assignsubmission_file/answers.json": right.file(),
        "Jane Doe_202_assignsubmission_file/answers.json": typed,
        "Rick Roe_203_assignsubmission_file/work.zip": zipped({"a.json": miscount.file()}),
        "Ed Poe_204_assignsubmission_onlinetext/onlinetext.html": "It will be late.",
    }
    Path("download.zip").write_bytes(zipped(download))
    assert cli("grade", "week", "download.zip", "--roster", "grades.csv", "-o", "marks")[0] == 0
    header, *rows = csv_rows("marks/moodle.csv")
    assert header == csv_rows("grades.csv")[0]
    grades = {row[0]: row[4] for row in rows}
    assert grades == {
        "Participant 201": "100.00",
        "Participant 202": "95.00",
        "Participant 203": "97.20",
    }
    assert "natural logarithms" in rows[1][-1]
    assert len(gradebook(Path("marks"))) == 5
    feedback = moodle_feedback("marks/feedback-1.zip")
    assert list(feedback) == ["201", "202", "203", "204"]
    assert "Total: 20/20" in feedback["201"] and "natural logarithms" in feedback["202"]


def test_saved_answers_open_again_on_their_own_sheet_only(page, cli):
    right, other, _ = simulated_class(cli, CANVAS)
    page.goto(Path("week/students/101.html").resolve().as_uri())
    with page.expect_download() as download:
        type_in(page, {"table, H(S)": "1"})
        page.click("#save")
    assert download.value.suggested_filename == "101-answers.json"
    page.click("#clear")
    hand_in(Path(), {"other.json": other.file()})
    page.set_input_files("#file", "other.json")
    page.get_by_text("answers to another sheet").wait_for()
    assert page.input_value('[name="table, H(S)"]') == ""
    page.set_input_files("#file", download.value.path())
    page.get_by_text("This browser keeps").wait_for()
    assert page.input_value('[name="table, H(S)"]') == "1"


def test_answers_that_an_earlier_release_kept_or_saved_still_open(page):
    folder = Path(__file__).parents[1] / "fixtures/worksheets-v2/threshold"
    saved = json.loads((folder / "s0-answers.json").read_text("utf-8"))
    order = handouts.Order("class", b"any secret", ["html"])
    files = handouts.folder_files(read_worksheets(folder / "teacher"), order, print, None)
    Path("sheet.html").write_text(files["students/s0.html"], "utf-8")
    shown = "fields => Object.fromEntries(fields.filter(f => f.value).map(f => [f.name, f.value]))"
    page.goto(Path("sheet.html").resolve().as_uri())
    page.set_input_files("#file", folder / "s0-answers.json")
    page.wait_for_function("localStorage.length")
    assert page.locator("#sheet [name]").evaluate_all(shown) == saved["answers"]
    # This is the name and the form in which every release has kept answers in the browser.
    kept = [f"mdtree {saved['variant']}", json.dumps(saved["answers"])]
    page.evaluate("kept => (localStorage.clear(), localStorage.setItem(...kept))", kept)
    page.reload()
    assert page.locator("#sheet [name]").evaluate_all(shown) == saved["answers"]


def test_no_answer_is_lost_to_another_tab_or_to_an_older_file(page, cli):
    answers = list(simulated_class(cli, CANVAS)[0].answers.items())
    page.goto(Path("week/students/101.html").resolve().as_uri())
    type_in(page, dict(answers[:2]))
    hand_in(Path(), {"early.json": save(page), "damaged.json": save(page)[:-9]})
    assert "starting at “tests, Soil, Branch 1”" in page.inner_text("#status")
    assert page.evaluate("document.activeElement.name") == "tests, Soil, Branch 1"
    with page.context.new_page() as second:
        second.goto(page.url)
        type_in(second, dict(answers[2:]))
    page.wait_for_function("name => document.getElementsByName(name)[0].value", arg=answers[-1][0])
    page.set_input_files("#file", "early.json")
    page.set_input_files("#file", "damaged.json")
    page.get_by_text("That file is damaged").wait_for()
    assert f"remove {len(answers) - 2} of your answers" in page.questions[-1]
    assert json.loads(save(page))["answers"].keys() == dict(answers).keys()


def test_clear_leaves_nothing_for_the_next_student(page, cli):
    simulated_class(cli, CANVAS)
    page.goto(Path("week/worksheet.html").resolve().as_uri())
    page.fill("#id", "jd")
    page.keyboard.press("Enter")
    type_in(page, {"table, H(S)": "1"})
    with page.context.new_page() as second, page.expect_event("load"):
        second.on("dialog", lambda dialog: dialog.accept())
        second.goto(page.url)
        second.fill("#id", "jd")
        second.keyboard.press("Enter")
        second.click("#clear")
    assert page.is_visible("#id") and page.inner_text("#sheet") == ""
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_finished_sheet_has_no_empty_blank_beside_its_leaves(page, cli):
    cli("worksheet", "id3", "--table", "golf", "--format", "html,md", "-o", ".")
    page.goto(Path("students/exam.html").resolve().as_uri())
    type_in(page, Student(Path("students/exam.md").read_text("utf-8")).answers)
    save(page)
    assert page.inner_text("#status").endswith("Hand it in.")


@pytest.mark.parametrize("kind", ["je", "lac2"])
def test_every_blank_is_in_sight_on_a_phone(page, cli, kind):
    cli("worksheet", kind, "--table", "table-3.1", "--ask", "pruning,gain-ratio", "-o", ".")
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(Path("students/exam.html").resolve().as_uri())
    blanks = page.locator("#sheet input, #sheet select")
    assert max(blanks.evaluate_all("all => all.map(b => b.getBoundingClientRect().right)")) <= 375


def test_a_printed_sheet_has_no_page_after_its_last_question(page, cli):
    cli("worksheet", "lac1", "--table", "table-3.1", "-o", ".")
    page.goto(Path("students/exam.html").resolve().as_uri())
    assert page.locator("#sheet .mdtree > :last-child select").count() == 1


def test_a_practice_sheet_checks_as_you_type_and_then_shows_the_working(page, cli, monkeypatch):
    monkeypatch.setattr(sheet, "working", lambda *_: [])  # its pictures are slow to draw
    cli("worksheet", "id3", "--seed", 1, "--format", "html,md", "-o", ".")
    text = Path("students/practice-1.md").read_text("utf-8")
    page.goto(Path("students/practice-1.html").resolve().as_uri())
    type_in(page, {"table, H(S)": Student(text, "natural logarithms").answers["table, H(S)"]})
    assert "Likely mistake: natural logarithms" in page.inner_text("#status")
    gain = next(key for key in Student(text).answers if key.endswith("Gain"))
    type_in(page, {gain: Student(text, "natural logarithms").answers[gain]})
    assert "Likely mistake: natural logarithms" in page.inner_text("#status")
    last, *most = Student(text).answers.items()
    type_in(page, dict(most))
    assert page.locator(".wrong").count() == 0 and not page.is_visible("#working")
    type_in(page, dict([last]))
    assert page.is_visible("#working")
    page.click("#clear")
    assert not page.is_visible("#working")


def test_a_dash_is_an_empty_blank_or_a_side_with_no_rows(page, cli, monkeypatch):
    monkeypatch.setattr(sheet, "working", lambda *_: [])
    cli("worksheet", "je", "--seed", 1, "--format", "html,md", "-o", ".")
    answers = Student(Path("students/practice-1.md").read_text("utf-8")).answers
    page.goto(Path("students/practice-1.html").resolve().as_uri())
    dashes = {key: "-" for key, text in answers.items() if text == "0; 0"}
    type_in(page, dashes | {"table, H(S)": "-", "table, Counts": "some"})
    assert page.locator(".unreadable").count() == 1
    assert page.locator(".right").count() == len(dashes)


def test_the_page_reads_numbers_as_the_marker_does(page):
    script = template("checking.js")
    function = script[script.index("function readNumbers") :].partition("\n}\n")[0] + "}"
    texts = [
        "0,94",
        ".5",
        "-,5",
        "9/2",
        "1/0",
        "−1.5°",
        "3,2",
        "3-2",
        "3,2.5",
        "1,5; 2",
        "1e-3",
        "٣",
        "1.2.3",
    ]
    cases = [(text, size) for text in texts for size in (1, 2, 3)]
    found = page.evaluate(f"cases => cases.map(c => ({function})(...c))", list(map(list, cases)))
    assert [each and tuple(each) for each in found] == [read_numbers(*case) for case in cases]
