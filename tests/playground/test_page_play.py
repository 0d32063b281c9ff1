"""Playing on the plot and taking the work away, in a real browser."""

from xml.etree import ElementTree

import pytest
from playground_sites import (
    POINTS,
    centre,
    check_against_the_command,
    choose,
    click,
    drag,
    expect,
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


def test_with_no_graphviz_the_tree_is_text(visit, address, cli):
    page = visit(address)
    settle(page)
    no_svg = {"diagrams": [{"svg": None}]}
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
    click(page, "#as-table", "#share")
    with page.expect_download() as picture:
        page.click("#downloads >> text=Picture")
    words = " ".join("".join(ElementTree.parse(picture.value.path()).getroot().itertext()).split())
    assert all(line in words for line in lines)
