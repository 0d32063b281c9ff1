"""No edit is lost or misplaced: typing, Undo and reloading, in a real browser."""

import csv
import io
from random import Random

import pytest
from playground_sites import (
    POINTS,
    ROOT,
    cell,
    centre,
    expect,
    open_example,
    paste,
    rows_on,
    settle,
)

ROWS = [[str(10 * i), f"2024-01-0{i}", "pq"[i % 2]] for i in range(1, 7)]
TEXT = "\n".join(map(",".join, [["x", "day", "class"], *ROWS]))


def test_a_typed_cell_is_used_before_the_next_action(hand):
    page = hand.page
    paste(hand, TEXT)
    hand.press("#as-table", "[aria-label='Delete row 1']")
    expect(cell(page, "x", 1)).to_have_value("20")
    cell(page, "x", 2).fill("99")
    hand.press("#undo")  # this undoes the typing, and not the deletion
    expect(cell(page, "x", 2)).to_have_value("30")
    assert rows_on(page) == [[*row, False] for row in ROWS[1:]]
    cell(page, "day", 2).fill("2025/5/5")
    page.evaluate("document.querySelector('#share').click()")  # as Safari does: the box keeps focus
    with page.expect_download() as download:
        hand.press("#downloads >> text=Table")
    rows = list(csv.reader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))
    assert rows[2] == ["30.0", "2025-05-05", "q"]
    page.goto(page.input_value("#link"))
    hand.press("#sharing >> text=Close")
    page.wait_for_function("!location.hash")
    hand.press("#as-table")
    expect(cell(page, "day", 2)).to_have_value("2025-05-05")


class Model:
    """What the table should hold, as a list of rows, with the lists for Undo and Redo."""

    def __init__(self):
        self.rows, self.undo, self.redo = [[*row, False] for row in ROWS], [], []

    def change(self):
        self.undo, self.redo = [*self.undo, [list(row) for row in self.rows]], []

    def travel(self, source, target):
        target.append(self.rows)
        self.rows = source.pop()


def random_action(hand, model, random, number):
    """Do one thing on the page and to the model. Typing is not followed by Enter or Tab."""
    page, i = hand.page, random.randrange(len(model.rows))
    action = random.choice(
        ["type"] * 4 + ["hold", "add", "delete", "undo", "undo", "redo", "reload"]
    )
    if action == "type":
        column = random.randrange(3)
        text = [str(100 + number), f"{2030 + number}-02-03", f"class {number}"][column]
        model.change()
        model.rows[i][column] = text
        page.evaluate("document.activeElement.blur()")  # it may be the same box as last time
        cell(page, ["x", "day", "class"][column], i + 1).fill(text)
    elif action == "hold":
        model.change()
        model.rows[i][3] = not model.rows[i][3]
        hand.press(f"[aria-label='Hold out row {i + 1}']")
    elif action == "add":
        model.change()
        model.rows.append(list(model.rows[-1]))
        hand.press("#add-row")
    elif action == "delete" and len(model.rows) > 3:
        model.change()
        del model.rows[i]
        hand.press(f"[aria-label='Delete row {i + 1}']")
    elif action == "undo" and model.undo:
        model.travel(model.undo, model.redo)
        hand.press("#undo")
    elif action == "redo" and model.redo:
        model.travel(model.redo, model.undo)
        hand.press("#redo")
    elif action == "reload":
        page.reload()
        model.undo, model.redo = [], []
        hand.press("#as-table")
    return action


def test_random_edits_undos_and_reloads_agree_with_a_model(hand):
    model, random, done = Model(), Random(int(hand.is_touch)), []
    paste(hand, TEXT)
    hand.press("#as-table")
    for number in range(40):
        done.append(random_action(hand, model, random, number))
        assert rows_on(hand.page, until=model.rows) == model.rows, done
    assert len(set(done)) == 7


def test_typing_that_python_has_not_read_survives_a_reload(hand):
    page = hand.page
    paste(hand, TEXT)
    hand.press("#as-table", "[aria-label='Delete row 1']")
    page.route("**/answer", lambda route: None)  # Python is busy, or is still loading
    cell(page, "day", 1).fill("2025/5/5")
    cell(page, "x", 2).fill("7,5")
    page.reload()
    page.wait_for_selector("main[aria-busy]", state="attached")
    page.route("**/answer", lambda route: route.continue_())
    page.reload()
    hand.press("#as-table")
    expect(cell(page, "day", 1)).to_have_value("2025-05-05")
    expect(cell(page, "x", 2)).to_have_value("7.5")


def test_undo_takes_back_the_last_change_and_no_more(hand):
    page = hand.page
    for name in ("rings", "iris"):
        open_example(page, name)
    hand.press("#plane-only", "#more")
    page.type("[name=max_depth]", "3")
    hand.press("#undo") if hand.is_touch else page.keyboard.press("Control+z")
    expect(page.locator("[name=max_depth]")).to_have_value("")
    expect(page.locator("#examples")).to_have_value("iris")
    open_example(page, "empty plane")
    hand.press("#data-0 .plot")
    start = centre(page.locator(POINTS))
    if hand.is_touch:
        for move in [(40, 0), (0, -40)]:
            hand.drag(start, *move)
            hand.press("#undo")
    else:
        for key in ["n", "Shift+ArrowRight", "Control+z", "Shift+ArrowUp", "Control+z"]:
            page.keyboard.press(key)
    settle(page)
    assert centre(page.locator(POINTS)) == pytest.approx(start, abs=1)
    hand.press("#undo", "#undo")
    expect(page.locator(POINTS)).to_have_count(150)
    expect(page.locator("#plane-only")).to_be_checked()
    # A crash sends no event, so the work must be in storage already.
    assert '"planeOnly":true' in page.evaluate("Object.values(sessionStorage).join()")


def test_a_stored_link_survives_a_reload_before_python_has_read_it(hand, address):
    page, link = hand.page, (ROOT / "tests/fixtures/link-v1.txt").read_text().strip()
    page.route("**/answer", lambda route: None)
    with page.expect_request(lambda request: '"restore"' in (request.post_data or "")):
        page.goto(f"{address}#{link}")
    page.route("**/answer", lambda route: route.continue_())
    page.reload()
    expect(page.locator(POINTS)).to_have_count(12)
