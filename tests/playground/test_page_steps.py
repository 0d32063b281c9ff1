"""Step and Try it first, in a real browser."""

from playground_sites import POINTS, centre, choose, click, drag, expect, settle


def test_step_and_try_it_first(visit, address):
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
