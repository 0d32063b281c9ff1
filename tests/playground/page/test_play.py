"""Playing on the plot and taking the work away, in a real browser."""

import re
from xml.etree import ElementTree

import pytest
from playground_sites import (
    POINTS,
    Hand,
    cell,
    centre,
    check_against_the_command,
    choose,
    click,
    drag,
    expect,
    open_example,
    settle,
)


def test_playing_and_taking_it_away(visit, address, cli, tmp_path):
    page = visit(address)
    page.hover("#tree-0 [data-path='/1/']:visible")
    assert 0 < page.locator(f"{POINTS}:not([opacity])").count() < 80
    before = centre(page.locator(POINTS).first)
    drag(page, before, 60, -50)
    settle(page)
    assert centre(page.locator(POINTS).first) == pytest.approx(
        (before[0] + 60, before[1] - 50), abs=2
    )
    click(page, "#undo")
    assert centre(page.locator(POINTS).first) == pytest.approx(before, abs=1)
    click(page, "#redo", "#pens [value=erase]")
    page.mouse.click(*centre(page.locator(POINTS).nth(1)))
    click(page, "#algorithms [value=lac1]")
    check_against_the_command(page, cli, tmp_path)
    page.select_option("#second", "nlac")
    expect(page.locator("#tree-1 .diagram > svg")).to_contain_text("X²")
    click(page, "#share")
    with page.expect_download() as picture:
        page.click("#downloads >> text=Picture")
    assert len(ElementTree.parse(picture.value.path()).findall(".//*[@class='point']")) == 2 * 79
    other = visit(page.input_value("#link"))
    expect(other.locator("#tree-1 h2")).to_have_text(page.text_content("#tree-1 h2"))
    expect(other.locator(POINTS)).to_have_count(79)


def test_options_and_pruning(visit, address):
    page = visit(address)
    click(page, "#more", "#algorithms [value=lac2]")
    page.fill("[name=angle_step]", "0")
    expect(page.locator("#message")).to_contain_text("“Angle step” must be")
    click(page, "#algorithms [value=id3]")
    expect(page.locator("#more")).to_have_text("Options")
    page.select_option("#second", "lac2")
    expect(page.locator("#message")).to_contain_text("“Angle step” must be")
    page.fill("[name=angle_step]", "")
    expect(page.locator("#tree-1 .diagram > svg")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#tree-0 .diagram > svg")).to_be_hidden()  # it would be too small to read
    expect(page.locator("#tree-0 .outline")).to_be_in_viewport(ratio=0.99)
    page.click("#tree-0 >> text=Diagram")
    expect(page.locator("#enlarged svg")).to_be_visible()
    page.keyboard.press("Escape")
    page.select_option("[name=prune]", "reduced-error")
    click(page, "#modes [value=step]")
    expect(page.locator("#data-0 .caption")).to_contain_text("pruning rows: 20 of the 60")
    expect(page.locator(f"{POINTS} path + path")).to_have_count(20)
    page.press("#step", "End")
    click(page, "#back")
    expect(page.locator("#hint")).to_contain_text("subtree")


def test_keyboard_and_touch(visit, address):
    page = visit(address, 390, 844, has_touch=True)
    settle(page)
    page.select_option("#examples", "empty plane")
    expect(page.locator("#message")).to_contain_text("no training rows")
    page.focus("#data-0 .plot")
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("one class")
    page.tap("[aria-label='Add a class']")
    settle(page)
    expect(page.locator("#pens [aria-pressed=true]")).to_have_text("C")
    x, y = centre(page.locator(POINTS))
    page.touchscreen.tap(x + 80, y)
    expect(page.locator("#tree-0 h2")).to_contain_text("2 leaves")
    finger = page.context.new_cdp_session(page)
    for kind, down in [("Start", 0), ("Move", -30), ("Move", -60), ("End", None)]:
        touches = [] if down is None else [{"x": x, "y": y + down}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    settle(page)
    assert centre(page.locator(POINTS).first) == pytest.approx((x, y - 60), abs=3)
    page.focus("#data-0 .plot")
    for key in ["Escape", "n", "Shift+ArrowLeft"]:
        page.keyboard.press(key)
    settle(page)
    assert centre(page.locator(POINTS).first)[0] == pytest.approx(x - 42, abs=3)
    page.keyboard.press("Delete")
    expect(page.locator(POINTS)).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_with_no_graphviz_the_tree_is_text(hand, cli):
    page, no_svg = hand.page, {"diagrams": [{"paths": []}]}
    page.route(
        "**/answer",
        lambda route: (
            route.fulfill(json=no_svg)
            if '"diagrams"' in route.request.post_data
            else route.continue_()
        ),
    )
    choose(page, "iris", 150)
    lines = [line.lstrip("| ") for line in cli("fit", "iris")[1].splitlines()]
    expect(page.locator("#tree-0 .branches [data-path]")).to_have_text(lines)
    hand.press("#as-table", "#share")
    with page.expect_download() as picture:
        hand.press("#downloads >> text=Picture")
    words = " ".join("".join(ElementTree.parse(picture.value.path()).getroot().itertext()).split())
    assert all(line in words for line in lines)


def test_a_finger_scrolls_unless_it_is_on_a_point(visit, address):
    hand = Hand(page := visit(address, 390, 700, has_touch=True), is_touch=True)
    open_example(page, "table-3.1")
    x, y = centre(page.locator(POINTS).first)
    hand.drag((x + 14, y), 0, -90)
    page.wait_for_function("scrollY > 0")
    expect(page.locator("#examples")).to_have_value("table-3.1")  # nothing has changed


def test_a_drag_ends_a_highlight_and_the_shape_can_be_chosen_afresh(hand):
    page, faint = hand.page, hand.page.locator(f"{POINTS}[opacity]")
    open_example(page, "diagonal", options={"max_depth": 1})
    expect(page.locator("#tree-0 .node")).to_have_count(3)
    hand.press("#tree-0 [data-path='/1/']:visible")
    tapped = page.query_selector("#tree-0 [data-path='/1/']:visible")
    expect(faint).not_to_have_count(0)
    page.evaluate("scrollTo(0, 0)")
    before = centre(page.locator(POINTS).first)
    hand.drag(before, 40, -30)
    expect(page.locator("#examples :checked")).to_have_text("diagonal, changed")
    page.wait_for_function("(node) => !node.isConnected", arg=tapped)  # the tree is drawn again
    assert faint.count() == 0
    page.select_option("#examples", "diagonal")
    expect(page.locator("#examples :checked")).to_have_text("diagonal")
    settle(page)
    assert centre(page.locator(POINTS).first) == pytest.approx(before, abs=1)
    hand.press("#algorithms [value=c45]", "#more")
    expect(page.locator("[name=prune] :checked")).to_have_text("error-based (default)")
    expect(page.locator("[name=min_rows]")).to_have_attribute("placeholder", "2")


SMALLEST_LABEL = """(pane) => Math.min(...[...pane.querySelectorAll("text, div[data-path]")]
    .filter((label) => label.getBoundingClientRect().width)
    .map((label) => parseFloat(getComputedStyle(label).fontSize) *
        (label.getScreenCTM?.().a ?? 1)))"""


def test_trees_and_headings_can_be_read(visit, address):
    page = visit(address, 1366, 650)
    for name, algorithm in [("XOR quadrants", "id3"), ("XOR quadrants", "lac1"), ("golf", "id3")]:
        open_example(page, name, algorithm=algorithm)
        leaves = int(re.search(r"(\d+) leaves", page.text_content("#tree-0 h2"))[1])
        expect(page.locator("#tree-0 .outline .marker")).to_have_count(leaves)
        assert 11 <= page.locator("#tree-0 .diagram").evaluate(SMALLEST_LABEL) < 20
        for part in ("#tree-0 h2", "#tree-0 .diagram"):
            assert page.locator(part).evaluate("(e) => e.scrollWidth <= e.clientWidth")
            assert page.locator(part).evaluate("(e) => e.scrollHeight <= e.clientHeight")
    page.set_viewport_size({"width": 1280, "height": 800})
    click(page, "#modes [value=step]")
    expect(cell(page, "Class", 1)).to_be_in_viewport(ratio=1)
    open_example(page, "diagonal", options={"max_depth": 1}, mode="play")
    expect(page.locator("[title='49 of 60 right']")).to_contain_text("82%")


def test_the_cards_can_be_read_beside_a_lesson(visit, address):
    page = visit(address)
    click(page, "#to-learn")
    open_example(page, "golf", second="c45")
    options, undo = (page.locator(part).bounding_box() for part in ("#more", "#undo"))
    assert options["y"] == pytest.approx(undo["y"], abs=2)
    windy, label = (cell(page, column, 1).bounding_box() for column in ("Windy", "Class"))
    assert windy["x"] + windy["width"] <= label["x"]
    cell(page, "Class", 1).click()
    page.keyboard.type("P\n")
    expect(cell(page, "Class", 1)).to_have_value("P")
    open_example(page, "golf", mode="step", step=2)
    expect(page.locator("#tree-0 svg .current")).to_contain_text("node 3")
    expect(page.locator("#tree-0 svg .current")).to_be_in_viewport(ratio=0.9)
    open_example(page, "rings")
    frame = page.locator("#data-0 .plot > g > g > rect").bounding_box()
    assert frame["width"] == pytest.approx(frame["height"], rel=0.05)
