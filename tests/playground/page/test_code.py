"""Read the code, in a real browser."""

import re

from playground_sites import choose, click, expect, open_example, settle


def test_the_place_in_the_code_is_kept(visit, address):
    page = visit(address)
    settle(page)
    choose(page, "table-3.1", 12)
    click(page, "#algorithms [value=lac2]")
    click(page, "#modes [value=code]", "#moves [value=equation]")
    expect(page.locator(".badge")).to_have_text("Equation 4.4")
    assert page.inner_text("#work h3").startswith("mdtree/")  # a file's name gets no capital
    click(page, "#modes [value=step]", "#next", "#modes [value=code]")
    expect(page.locator(".badge")).to_have_text("Equation 4.4")
    click(page, "#moves [value=back]")
    expect(page.locator(".now")).to_contain_text("self.candidates(sample)")


def test_next_turns_the_plot_to_each_test_and_survives_a_failed_request(hand):
    page = hand.page

    def move(*names):
        for name in names:
            settle(page)
            hand.press(f"#moves [value={name}]")

    open_example(page, "table-4.3", algorithm="lac2", mode="code")
    move(*["candidate"] * 7)
    expect(page.locator("#y")).to_have_value("Z")
    expect(page.locator("#data-0 .plot")).to_contain_text("pivot")
    expect(page.locator(".scoreboard")).to_contain_text("Candidate 7")
    page.select_option("#y", "Y")  # the best so far is in this plane
    expect(page.locator("#data-0 .plot .best")).to_have_attribute("d", re.compile("L"))
    page.route("**/answer", lambda route: route.abort(), times=1)
    move("candidate")
    expect(page.locator("#message")).to_contain_text("stopped")
    move("candidate")
    expect(page.locator("#y")).to_have_value("Z")
    expect(page.locator(".scoreboard")).to_contain_text("Candidate 8")
    move("choice")
    expect(page.locator(".scoreboard")).to_contain_text(re.compile(r"ChosenY \+ 0.5492 X"))
    expect(page.locator("#y")).to_have_value("Y")
    expect(page.locator("#data-0 .plot .chosen")).to_have_attribute("d", re.compile("L"))
