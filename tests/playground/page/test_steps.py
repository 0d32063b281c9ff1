"""Step and Try it first, in a real browser."""

import pytest
from playground_sites import (
    POINTS,
    Hand,
    centre,
    choose,
    click,
    drag,
    expect,
    open_example,
    paste,
    settle,
)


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


def test_the_steps_follow_the_tree(hand):
    page, title = hand.page, hand.page.locator("#step-title")
    open_example(page, "golf", mode="step")
    hand.press("#next")
    expect(title).to_contain_text("Node 2")
    expect(page.locator("#tree-0 .current:visible")).to_contain_text("node 2")
    tree, button = (page.locator(part).bounding_box() for part in ("#tree-0", "#next"))
    assert abs(tree["y"] - button["y"]) < 300
    hand.press("#more")
    page.select_option("[name=prune]", "reduced-error")
    expect(title).to_contain_text("step 1 of")
    expect(page.locator("#message")).to_contain_text("grown again")
    open_example(page, "table-3.1", algorithm="lac2")
    assert page.locator(".candidates").evaluate("(e) => e.scrollHeight <= e.clientHeight")
    open_example(page, "empty plane")
    expect(title).to_be_hidden()
    expect(page.locator("#work")).to_be_empty()


def test_a_challenge_can_be_met_with_the_tests_on_offer(hand):
    page, verdict = hand.page, hand.page.locator("#work [role=status]")
    open_example(page, "golf", algorithm="cart", mode="try")
    page.select_option("#kind", "Outlook")
    expect(verdict).to_contain_text("CART is ahead")
    hand.press("#subset >> text=Rain")
    expect(verdict).to_contain_text("You have matched CART")
    hand.press("#modes [value=step]", "#modes [value=try]")
    settle(page)
    expect(verdict).to_contain_text("You have matched CART")
    open_example(page, "table-3.1")
    page.select_option("#kind", ":X")
    page.press("#threshold", "Home")
    for threshold in ["0.75", "1.25", "1.75", "2.25"]:
        expect(page.locator(".mine")).to_contain_text(f"X ≤ {threshold}")
        page.press("#threshold", "ArrowRight")
    open_example(page, "rings", algorithm="nlac")
    expect(page.locator(".mine")).to_contain_text("X²")
    before = page.text_content(".mine h3")
    page.evaluate("scrollTo(0, 0)")
    hand.drag(centre(page.locator(".handle").first), 10, -30)
    expect(page.locator(".mine h3")).not_to_have_text(before)


def test_a_category_that_no_row_knows_is_not_offered(visit, address):
    page = visit(address)
    paste(Hand(page, is_touch=False), "sky,wind,class\nsun,?,a\nrain,?,b\nsun,gale,a")
    click(page, "[aria-label='Hold out row 3']", "#modes [value=try]")
    expect(page.locator("#kind :not([hidden])")).to_have_text(["sky"])
    expect(page.locator("#kind [hidden]:checked")).to_have_attribute(
        "disabled", "true"
    )  # for Safari


def test_many_trees(hand):
    page = hand.page
    page.select_option("#ensemble", "forest")
    page.fill("#trees", "7")
    expect(page.locator("#data-0 h2")).to_have_text("Forest of 7 × ID3")
    expect(page.locator("#data-0 .vote")).to_be_visible()
    hand.press("#modes [value=step]", "#next")
    expect(page.locator("#data-0 h2")).to_have_text("Forest of 2 × ID3")
    expect(page.locator("#tree-0 h2")).to_contain_text("Tree 2 of 7")
    expect(page.locator("#work")).to_contain_text("never drawn")
    assert 30 < page.locator(f"{POINTS}:not([opacity])").count() < 45  # about 63% of 60
    page.select_option("#ensemble", "adaboost")
    expect(page.locator("#work")).to_contain_text("New weight")
    hand.press("#next")
    expect(page.locator("#step-title")).to_contain_text("Tree 2")
    script = "all => all.slice(0, 60).map((point) => point.getScreenCTM().a ** 2)"
    areas = page.locator(POINTS).evaluate_all(script)
    assert max(areas) / min(areas) == pytest.approx(49 / 11)  # the first tree got 11 of 60 wrong
