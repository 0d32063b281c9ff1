"""Read the code, in a real browser."""

from playground_sites import choose, click, expect, settle


def test_the_place_in_the_code_is_kept(visit, address):
    page = visit(address)
    settle(page)
    choose(page, "table-3.1", 12)
    click(page, "#algorithms [value=lac2]")
    click(page, "#modes [value=code]", "#moves [value=equation]")
    expect(page.locator(".badge")).to_have_text("Equation 4.4")
    click(page, "#modes [value=step]", "#next", "#modes [value=code]")
    expect(page.locator(".badge")).to_have_text("Equation 4.4")
    click(page, "#moves [value=back]")
    expect(page.locator(".now")).to_contain_text("self.candidates(sample)")
