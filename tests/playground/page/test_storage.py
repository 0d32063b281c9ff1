"""What the browser keeps: it opens in later releases, and the page works if nothing can be kept."""

import json

from playground_sites import POINTS, ROOT, click, expect, settle

# All that the exported site of release 3.0.0 had in localStorage, after two lessons and two edits.
STORED = json.loads((ROOT / "tests/fixtures/browser-3.0.0.json").read_text("utf-8"))
CODE = "mdtree code /site/ "
FORBID = """
for (const area of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
Object.defineProperty(navigator, "clipboard", { value: undefined }); // as on plain http
"""


def test_the_code_and_the_progress_that_3_0_0_stored(visit, site):
    stored = STORED | {f"{CODE}mdtree/tree/renamed_since.py": "# my work\n"}
    page = visit(site + "course/own_algorithm.txt")
    page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    page.goto(site)
    page.click("#to-learn")
    expect(page.locator("#learn h1")).to_contain_text("7. ")
    expect(page.locator("#learn form.right select")).to_have_value("Only down")
    assert page.eval_on_selector("#learn article", "text => text.scrollTop") > 1000
    page.click("#learn >> text=Contents")
    expect(page.locator("#learn td:has-text('✓')")).to_have_text("Numbers ✓")
    page.click("#learn >> text=Numbers")
    expect(page.locator("#learn form.right")).to_have_count(3)
    expect(page.locator("#learn input").nth(1)).to_have_value("77,5")

    page.click("#edit-again")
    for name in ["mdtree/tree/renamed_since.py", "mdtree/maths/ranking.py"]:
        expect(page.locator("#changed")).to_contain_text(name)
        page.select_option("#files", name)
        expect(page.locator("#text")).to_have_value(stored[CODE + name])
        page.click("#restore-file")  # an old copy of our own file need not suit today's others
    page.select_option("#files", "mine.py")
    expect(page.locator("#text")).to_have_value(stored[CODE + "mine.py"])
    tree = page.locator("#tree-0 .outline")  # the learner's code cuts 1.25 below the largest value
    expect(tree).to_contain_text("Y <= 2.75X <= 1.75: 0 (6 rows)", timeout=90_000)


def test_a_browser_that_forbids_storage_and_has_no_clipboard(browser, address):
    with browser.new_page() as page:
        page.add_init_script(FORBID)
        page.goto(address + "#lesson-4")
        expect(page.locator(POINTS)).to_have_count(80)
        page.click("#learn >> text=Open Table 3.1 in")
        expect(page.locator(POINTS)).to_have_count(12)
        settle(page)
        click(page, "#share", "#copy", "#sharing >> text=Close", "#open", "#pasted")
        page.keyboard.press("ControlOrMeta+v")
        expect(page.locator("#pasted")).to_have_value(page.input_value("#link"))
