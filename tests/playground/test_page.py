"""The served page and the exported page, in a real browser."""

import re
import shlex
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from playground_sites import NODE_MODULES, centre, exported, served, settle

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)
POINTS = "#data-0 .point"


@pytest.fixture(scope="module")
def address():
    with served() as address:
        yield address


@pytest.fixture
def visit(browser):
    """Open a page, and fail the test if its JavaScript throws an error."""
    errors, contexts = [], []

    def visit(address, width=1366, height=768, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def click(page, *selectors):
    for selector in selectors:
        settle(page)
        page.click(selector)
    settle(page)


def choose(page, example, rows):
    page.select_option("#examples", example)
    expect(page.locator("#data-0 .scores")).to_contain_text(f"of {rows} training")


def drag(page, start, across, down):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + across, start[1] + down, steps=4)
    page.mouse.up()


def check_against_the_command(page, cli, folder):
    """Check the diagram against the tree that `mdtree fit` prints for the downloaded table."""
    click(page, "#share")
    with page.expect_download() as download:
        page.click("#downloads >> text=Table")
    download.value.save_as(folder / "table.csv")
    flags = shlex.split(page.text_content("#command"))[3:]
    page.keyboard.press("Escape")
    tree = cli("fit", folder / "table.csv", *flags)[1]
    expect(page.locator("#tree-0 .node")).to_have_count(tree.count("\n") + 1)
    for number in set(re.findall(r"\d+\.\d+|\d+ rows?", tree)):
        expect(page.locator("#tree-0 svg")).to_contain_text(number)


def test_playing_and_taking_it_away(visit, address, cli, tmp_path):
    page = visit(address)
    expect(page.locator("#tree-0 .node").first).to_be_visible()
    page.hover("#tree-0 [data-path='/1/']")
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
    expect(page.locator("#tree-1 svg")).to_contain_text("X²")
    click(page, "#share")
    with page.expect_download() as picture:
        page.click("#downloads >> text=Picture")
    assert len(ElementTree.parse(picture.value.path()).findall(".//*[@class='point']")) == 2 * 79
    other = visit(page.input_value("#link"))
    expect(other.locator("#data-1 h2")).to_have_text(page.text_content("#data-1 h2"))
    expect(other.locator(POINTS)).to_have_count(79)


def test_the_three_lessons(visit, address):
    page = visit(address)
    settle(page)
    choose(page, "table-3.1", 12)
    click(page, "#algorithms [value=lac2]", "#modes [value=step]")
    expect(page.locator(".candidates .winner")).to_contain_text("Y + 0.4872 X ≤ 2.7495")
    expect(page.locator("#work")).to_contain_text("candidates, by information gain")
    expect(page.locator("#data-0 .plot")).to_contain_text("pivot")
    click(page, "#next")
    expect(page.locator("#step-title")).to_contain_text("finished")
    click(page, "#modes [value=try]")
    expect(page.locator(".theirs")).to_contain_text("gain 1.0000")
    expect(page.locator("#hint")).to_contain_text("move it")
    mine = page.text_content(".mine h3")
    drag(page, centre(page.locator(".handle").first), 0, -150)
    expect(page.locator(".mine h3")).not_to_have_text(mine)
    click(page, "text=Show its test")
    expect(page.locator(".theirs")).to_contain_text("0.4872")
    click(page, "#modes [value=code]", "#moves [value=equation]")
    expect(page.locator(".badge")).to_have_text("Equation 4.4")
    click(page, "#modes [value=step]", "#back", "#modes [value=code]")
    expect(page.locator(".badge")).to_have_text("Equation 4.4")
    click(page, "#moves [value=back]")
    expect(page.locator(".now")).to_contain_text("for plane in planes(sample):")
    page.select_option("#examples", "iris")
    expect(page.locator(POINTS)).to_have_count(150)
    click(page, "#modes [value=try]")
    expect(page.locator(".handle")).to_have_count(2)
    page.select_option("#kind", ":sepal_length")  # it is not on the plot, so a click cannot move it
    settle(page)
    mine = page.text_content(".mine")
    click(page, "#data-0 .plot")
    assert page.text_content(".mine") == mine
    page.press("#threshold", "End")  # the slider stops in each gap between two values
    page.press("#threshold", "ArrowLeft")
    expect(page.locator(".mine")).to_contain_text("sepal_length ≤ 7.65")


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
    expect(page.locator("#tree-1 svg")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#tree-0 svg")).to_be_hidden()  # it would be too small to read
    expect(page.locator("#tree-0 .lines")).to_be_in_viewport(ratio=0.9)
    page.click("#tree-0 >> text=Diagram")
    expect(page.locator("#tree-0 svg")).to_be_visible()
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
    expect(page.locator("#data-0 h2")).to_contain_text("2 leaves")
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


def test_a_late_answer_is_dropped_and_the_page_stays_alive(visit, address):
    page, waiting = visit(address), []
    settle(page)
    page.route("**/answer", lambda route: waiting.append(route))
    page.click("#algorithms [value=je]")
    before = centre(page.locator(POINTS).first)
    page.click("#algorithms [value=nlac]")
    drag(page, before, 30, 0)
    assert centre(page.locator(POINTS).first)[0] == pytest.approx(before[0] + 30, abs=2)
    heading = page.text_content("#data-0 h2")
    [late] = [route for route in waiting if route.request.post_data_json["question"] == "show"]
    with page.expect_request(lambda request: '"nlac"' in (request.post_data or "")):
        late.continue_()
    assert page.text_content("#data-0 h2") == heading


def test_trouble_gets_a_message_and_keeps_the_points(visit):
    with served("golf") as address:
        page = visit(address)
        settle(page)
        page.fill("[aria-label='Outlook, row 3']", "<b>")
        page.keyboard.press("Tab")
        expect(page.locator("#tree-0 svg")).to_contain_text("<b>")
        page.keyboard.press("Control+z")
        expect(page.locator("[aria-label='Outlook, row 3']")).not_to_have_value("<b>")
        click(page, "#redo", "#modes [value=try]")
        expect(page.locator(".mine")).to_contain_text("no test")
        page.select_option("#kind", "Outlook")
        expect(page.locator("#work")).to_contain_text("You have matched ID3")
        expect(page.locator("#hint")).to_contain_text("Choose an attribute")
        click(page, "#modes [value=step]")
        expect(page.locator("#work")).to_contain_text("<b>")
        click(page, "#open")
        page.fill("#pasted", "a,b,class\n1,2,x\n1,2,3,4,y")
        page.click("#read")
        expect(page.locator("#problem")).to_contain_text("row 3")
        page.keyboard.press("Escape")
        page.goto(f"{address}#v1.abcd")
        expect(page.locator("#message")).to_contain_text("damaged")
        page.reload()
        settle(page)
    page.click("[aria-label='Delete row 1']")
    expect(page.locator("#message")).to_contain_text("server has stopped")
    expect(page.locator("[aria-label='Outlook, row 2']")).to_have_value("<b>")
    page.select_option("#examples", "iris")
    expect(page.locator("#examples")).not_to_have_value("iris")


def test_dates_and_durations_are_shown_and_typed_as_such(visit, tmp_path):
    rows = [
        "2024-01-05,0:10,no",
        "2024-03-01 9:07,1:30,no",
        "2025-06-01,0:45,yes",
        "2025-09-09,?,yes",
    ]
    (tmp_path / "times.csv").write_text("\n".join(["joined,wait,stayed", *rows]))
    with served(tmp_path / "times.csv") as address:
        page = visit(address)
        expect(page.locator("#tree-0 svg")).to_contain_text("2024-10-15")
        expect(page.locator("#data-0 .plot")).to_contain_text(re.compile(r"2025-01-01.*1:00"))
        page.focus("#data-0 .plot")
        for key in ["n", "n", *["Shift+ArrowDown"] * 14]:  # row 2 goes to the foot of the plot
            page.keyboard.press(key)
        drag(page, centre(page.locator(POINTS).first), 40, -40)
        click(page, "#as-table")
        joined, wait = (
            page.locator(f"[aria-label='{name}, row 1']") for name in ("joined", "wait")
        )
        expect(joined).to_have_value(re.compile(r"^2024-0[23]-\d\d$"))
        expect(wait).to_have_value(re.compile(r"^0:[12]\d"))
        expect(page.locator("[aria-label='joined, row 2']")).to_have_value("2024-03-01 09:07")
        expect(page.locator("[aria-label='wait, row 2']")).to_have_value("0:00")
        held = []  # Python reads the date only after the learner has started on the next cell
        page.route("**/answer", lambda route: held.append(route), times=1)
        joined.fill("2025/01/02")
        page.keyboard.press("Tab")
        page.keyboard.type("3:3", delay=30)
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()
        expect(page.locator("#tree-0 svg")).to_contain_text("2025-03-18")
        page.keyboard.type("3\n")
        expect(joined).to_have_value("2025-01-02")
        expect(wait).to_have_value("3:33")
        joined.fill("01/02/2025")
        page.keyboard.press("Tab")
        expect(page.locator("#message")).to_contain_text("'01/02/2025' is not a date such as")
        expect(joined).to_have_value("2025-01-02")


def test_a_date_that_is_read_late_does_not_go_into_another_row(visit, tmp_path):
    (tmp_path / "days.csv").write_text(
        "joined,stayed\n2024-01-01,no\n2024-02-02,no\n2024-03-03,yes"
    )
    with served(tmp_path / "days.csv") as address:
        page, held = visit(address), []
        settle(page)
        page.route(
            "**/answer",
            lambda route: (
                held.append(route) if '"time"' in route.request.post_data else route.fallback()
            ),
        )
        page.fill("[aria-label='joined, row 2']", "2025-05-05")
        page.click("[aria-label='Delete row 1']")
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()
        expect(page.locator("#message")).to_contain_text("type 2025-05-05 again")
        expect(page.locator("[aria-label='joined, row 2']")).to_have_value("2024-03-03")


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
    expect(page.locator("#tree-0 .lines div")).to_have_text(cli("fit", "iris")[1].splitlines())


@pytest.mark.skipif(not NODE_MODULES.is_dir(), reason="needs npm's packages: run make lint")
def test_the_exported_page(browser, visit, cli, tmp_path):
    with exported("table-3.1") as address:
        page, requests = visit(address), []
        page.context.on("request", lambda request: requests.append(request))
        expect(page.locator("#loading progress[value]")).to_be_visible()
        settle(page)
        click(page, "#algorithms [value=nlac]")
        drag(page, centre(page.locator(POINTS).first), 40, -30)
        check_against_the_command(page, cli, tmp_path)
        click(page, "#modes [value=step]")
        expect(page.locator("#work math").first).to_be_visible()
        click(page, "#modes [value=code]", "#moves [value=equation]")
        expect(page.locator(".badge")).to_have_text("Equation 5.2")
        click(page, "#share")
        with page.expect_download() as notes:
            page.click("#downloads >> text=Notes")
        assert "Growing a decision tree with NLAC" in notes.value.path().read_text(encoding="utf-8")
        sent = {(request.method, urlsplit(request.url).netloc) for request in requests}
        assert sent == {("GET", urlsplit(address).netloc)}
