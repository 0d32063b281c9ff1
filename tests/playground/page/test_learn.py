"""The Learn tab: the course beside the plane, served, exported and on a phone."""

from urllib.parse import parse_qsl

from course_tools import LESSONS, blocks, questions
from playground_sites import POINTS, centre, click, drag, expect, settle

TEXT = "#learn article"
SELECTED = "text.value.slice(text.selectionStart, text.selectionEnd)"


def answer(page, number, typed):
    """Answer a question, and return the place where the page replies."""
    form = page.locator("#learn form").nth(number - 1)
    if form.locator("select").count():
        form.locator("select").select_option(typed)
    else:
        form.locator("input").fill(typed)
    form.locator("button").click()
    return form.locator("p")


def place(page):
    return page.eval_on_selector(TEXT, "text => Math.round(text.scrollTop)")


def test_a_newcomer_sees_a_tree_and_where_to_begin(visit, address):
    page = visit(address)
    expect(page.locator("#tree-0 .diagram")).to_contain_text("rows")
    page.click("text=Learn: start here")
    page.click("text=Start lesson 1")
    expect(page.locator("#learn h1")).to_have_text("1. A tree is a list of questions")
    assert page.url.endswith("#lesson-1")
    page.wait_for_function("() => document.querySelector('#learn img').naturalWidth > 0")


def test_every_try_this_opens_and_every_question_knows_its_answers(visit, address):
    page, tried = visit(address), set()
    for lesson in LESSONS:
        page.goto(f"{address}#lesson-{lesson}")
        expect(page.locator("#learn h1")).to_contain_text(f"{lesson}. ")
        for link in page.locator("#learn a[data-setup]").all():
            if (query := link.get_attribute("data-setup")) not in tried:
                tried.add(query)
                link.dispatch_event("click")
                check_setup(page, dict(parse_qsl(query)))
        replies = page.evaluate(
            """(questions) => questions.map((answers, i) => answers.map((typed) => {
                const form = document.querySelectorAll("#learn form")[i];
                form.elements[0].value = typed;
                form.requestSubmit();
                return form.querySelector("p").textContent;
            }))""",
            questions(lesson),
        )
        for (_, *mistakes), (right, *others) in zip(questions(lesson), replies, strict=True):
            assert right == "Right."
            assert all(said.startswith(f"Not yet. {m} ") for m, said in zip(mistakes, others))
        for i, (_, [old, *_]) in enumerate(blocks(lesson, "diff")):
            page.locator("text=Open this line").nth(i).dispatch_event("click")
            page.wait_for_function(f"(line) => {SELECTED} === line", arg=old[1:].strip())
    assert len(tried) > 20


def check_setup(page, setup):
    page.evaluate("() => import('./state.js').then(({ inTurn }) => inTurn(() => {}))")
    settle(page)
    table, settings, trees, remark = page.evaluate(
        """() => import('./state.js').then(({ state: { table, settings, answer } }) =>
            [table.name, settings, answer.trees.length, answer.remark])"""
    )
    shown = {"table": table, **settings, **settings["options"]}
    assert {name: str(shown[name]) for name in setup} == setup
    assert trees == 1 + ("second" in setup) and not remark, setup


def test_a_lesson_keeps_the_learners_points_and_place(visit, address):
    page = visit(address + "#lesson-4")
    settle(page)
    drag(page, centre(page.locator(POINTS).first), 30, 30)
    settle(page)
    rows = "() => import('./state.js').then(({ state }) => state.table.rows.map((r) => r.cells))"
    own = page.evaluate(rows)
    for name in ["Table 3.1 in", "the XOR quadrants"]:
        page.click(f"#learn >> text=Open {name}")
        expect(page.locator("#kept button")).to_have_count(1)
    expect(page.locator("#examples")).to_have_value("XOR quadrants")
    before = place(page)
    click(page, "#modes [value=step]", "#next", "#modes [value=code]", "#close-learn", "#to-learn")
    page.reload()
    expect(page.locator("#learn >> text=Open the XOR quadrants")).to_be_in_viewport()
    assert place(page) == before > 0
    page.click("#kept button")
    expect(page.locator("#kept button")).to_have_count(0)
    assert page.evaluate(rows) == own


def test_a_whole_lesson_on_the_exported_site(visit, site):
    page = visit(site + "#lesson-4")
    expect(page.locator("#learn h1")).to_have_text("4. Numbers")
    page.click("#learn >> text=Open the XOR quadrants")
    expect(page.locator("#tree-0")).to_contain_text("20 decision nodes", timeout=90_000)
    expect(answer(page, 1, "five")).to_have_text("Type one number.")
    expect(answer(page, 1, "5")).to_contain_text("between equal values")
    expect(answer(page, 3, "0.5")).to_have_text("Not yet.")
    expect(answer(page, 3, "0.45")).to_contain_text("You are close")
    expect(answer(page, 3, "46")).to_contain_text("percentage")
    for number, typed in enumerate(["3", "77,5", "46%"], start=1):
        expect(answer(page, number, typed)).to_have_text("Right.")

    page.click("text=Open this line")
    expect(page.locator("#text")).to_be_focused()
    page.keyboard.insert_text(page.text_content("#learn ins")[1:].strip())
    page.click("#run")
    page.locator("#learn a[data-setup]").last.click()
    expect(page.locator("#tree-0")).to_contain_text("2.2")
    page.click("#learn >> text=Open the diagonal")
    expect(page.locator("#message")).to_contain_text("still changed")

    page.goto(site + "#lesson-13")
    for edit in (0, 1, 1):  # pressing twice must do no harm
        page.locator("text=Change it for me").nth(edit).click()
    page.click("#learn >> text=Open the diagonal")
    expect(page.locator("#tree-0")).to_contain_text("1 decision node,")

    page.goto(site + "#lesson-4")
    expect(page.locator("#learn h1")).to_have_text("4. Numbers")
    page.goto(site)
    page.click("#to-learn")
    expect(page.locator("#learn input").nth(1)).to_have_value("77,5")
    page.click("#learn >> text=Contents")
    expect(page.locator("#learn td:has-text('✓')")).to_have_text("Numbers ✓")
    expect(page.locator("#learn .start")).to_have_text("Go on with lesson 4")


def test_a_lesson_on_a_phone(visit, address):
    page = visit(address, 375, 667, has_touch=True, is_mobile=True)
    expect(page.locator("#modes [value=code]")).to_be_in_viewport(ratio=1)
    page.goto(address + "#lesson-7")
    link = page.locator("#learn >> text=Open the diagonal with LAC1")
    link.scroll_into_view_if_needed()
    before = place(page)
    link.tap()
    expect(page.locator(TEXT)).to_be_hidden()
    expect(page.locator("#data-0 h2")).to_contain_text("LAC1")
    expect(page.locator("#data-0 .plot")).to_be_in_viewport(ratio=0.9)
    page.tap("#back-to-learn")
    assert place(page) == before > 0
    expect(answer(page, 3, "Only down")).to_have_text("Right.")
    for selector in ["html", TEXT]:
        assert page.eval_on_selector(selector, "each => each.scrollWidth") <= 375


def test_a_phone_shows_what_an_edit_has_done(visit, address):
    page = visit(address + "#lesson-1", 375, 667, has_touch=True, is_mobile=True)
    link = page.locator("#learn a[data-setup]").last
    for step in link, page.locator("text=Open this line"):
        step.tap()
        settle(page)
        page.tap("#back-to-learn")
    page.tap("text=Open this line")
    expect(page.locator("#editor")).to_be_in_viewport(ratio=0.99)
    editor, button = (page.locator(part).bounding_box() for part in ("#editor", "#back-to-learn"))
    assert editor["y"] + editor["height"] <= button["y"]  # an error is written at its foot
    page.tap("#back-to-learn")
    link.tap()
    expect(page.locator("#data-0 .scores")).to_be_in_viewport()
