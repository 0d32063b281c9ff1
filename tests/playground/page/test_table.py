"""Editing the rows as a table, in a real browser."""

import re

from playground_sites import (
    POINTS,
    Hand,
    cell,
    centre,
    click,
    drag,
    expect,
    open_example,
    paste,
    rows_on,
    served,
    settle,
)


def first_of(held, page):
    """Wait until a route has held back a request, and return it."""
    while not held:
        page.wait_for_timeout(10)
    return held[0]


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
        expect(page.locator("#tree-0 .diagram > svg")).to_contain_text("2024-10-15")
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
        expect(page.locator("[aria-label='joined, row 2']")).to_have_value("2024-03-01 09:07 UTC")
        expect(page.locator("[aria-label='wait, row 2']")).to_have_value("0:00")
        held = []  # Python reads the date only after the learner has started on the next cell
        page.route("**/answer", lambda route: held.append(route), times=1)
        joined.fill("2025/01/02")
        page.keyboard.press("Tab")
        page.keyboard.type("3:3")
        first_of(held, page).continue_()
        expect(page.locator("#tree-0 .diagram > svg")).to_contain_text("2025-03-18")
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
                held.append(route) if '"cell"' in route.request.post_data else route.fallback()
            ),
        )
        page.fill("[aria-label='joined, row 2']", "2025-05-05")
        page.click("[aria-label='Delete row 1']")
        first_of(held, page).continue_()
        expect(page.locator("[aria-label='joined, row 1']")).to_have_value("2025-05-05")
        expect(page.locator("[aria-label='joined, row 2']")).to_have_value("2024-03-03")


def test_the_class_is_chosen_from_a_list_and_each_file_is_read_afresh(hand, tmp_path):
    page = hand.page
    (tmp_path / "pets.csv").write_text("pet,legs,age,home\ncat,4,0,in\nhen,2,1,out\ncat,4,3,out")
    hand.press("#open")
    page.set_input_files("#file", tmp_path / "pets.csv")
    page.select_option("#target", "pet")
    hand.press("#used [value=home]")
    page.fill("#flags", "--unknown 0")
    hand.press("#read", "#as-table")
    assert rows_on(page)[0] == ["4", "?", "cat", False]
    hand.press("#open", "#used [value=home]", "#read")  # a second try, with the same file
    expect(page.locator("#data-0 .caption")).to_contain_text("unknown: 1 of 3 rows")
    hand.press("#as-table")
    assert rows_on(page)[0] == ["4", "?", "in", "cat", False]
    paste(hand, "n,class\n0,a\n1,b")
    assert rows_on(page)[0] == ["0", "a", False]


def test_typing_numbers_and_classes(hand):
    page = hand.page
    open_example(page, "iris")
    looks = page.locator("#pens .marker").evaluate_all("all => all.map((each) => each.innerHTML)")
    box = page.evaluate("import('./state.js').then(({ state }) => state.settings.box)")
    hand.press("[aria-label='Add a class']", "#as-table")
    for column, text, shown in [
        ("petal_width", "1,5", "1.5"),
        ("petal_width", "0x10", "1.5"),
        ("species", "aetosa", "aetosa"),
        ("species", "setosa", "setosa"),
    ]:
        cell(page, column, 1).fill(text)
        page.keyboard.press("Enter")
        expect(cell(page, column, 1)).to_have_value(shown)
    hand.press("#later", "#as-table")
    settle(page)
    expect(page.locator("#pens span")).to_have_text(["setosa", "versicolor", "virginica", "A"])
    after = page.locator("#pens .marker").evaluate_all("all => all.map((each) => each.innerHTML)")
    assert after[:3] == looks
    assert page.evaluate("import('./state.js').then(({ state }) => state.settings.box)") == box
    open_example(page, "penguins")
    hand.press("#as-table")
    expect(page.locator("#table tbody th").first).to_have_text("1")


def test_ordered_categories_are_shown_and_typed_by_name(visit, tmp_path):
    (tmp_path / "sizes.csv").write_text("size,age,class\nlow,5,a\nhigh,2,b\nmid,9,a\n")
    with served(tmp_path / "sizes.csv", "--ordered", "size=low,mid,high") as address:
        page = visit(address)
        expect(page.locator("#data-0 .plot")).to_contain_text("lowmidhigh")
        click(page, "#as-table")
        cell(page, "size", 3).fill("low")
        page.keyboard.press("Enter")
        for way, name in [("#undo", "mid"), ("#redo", "low")]:
            page.click(way)
            expect(cell(page, "size", 3)).to_have_value(name)


def test_the_limits_of_a_table(visit, address):
    hand = Hand(page := visit(address), is_touch=False)
    paste(hand, "x,class\n" + "".join(f"{i % 20},c{i % 20}\n" for i in range(2000)))
    hand.press("#add-row")
    expect(page.locator("#message")).to_contain_text("up to 2,000 rows")
    paste(hand, "x,y,class\n" + "".join(f"{i % 20},{i},c{i % 20}\n" for i in range(60)))
    hand.press("[aria-label='Add a class']")
    expect(page.locator("#message")).to_contain_text("up to 20 classes")
    paste(hand, "x,y,class\n1e308,1,a\n-1e308,2,b\n")
    expect(page.locator("#data-0 .caption")).to_contain_text("too large to plot")
    expect(page.locator("#data-0 .scores")).to_contain_text("100% of 2")
