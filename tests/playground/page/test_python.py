"""Asking Python, behind the server or in the browser, and what happens if that fails."""

import shutil
from io import BytesIO
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from playground_sites import (
    POINTS,
    centre,
    check_against_the_command,
    click,
    drag,
    expect,
    served,
    settle,
)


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
        expect(page.locator("#tree-0 .diagram > svg")).to_contain_text("<b>")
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
        click(page, "#share")
        expect(page.locator("#link-note")).to_contain_text("only on this computer")
        page.keyboard.press("Escape")
    page.click("[aria-label='Delete row 1']")
    expect(page.locator("#message")).to_contain_text("has stopped. Stay in this tab")
    expect(page.locator("[aria-label='Outlook, row 2']")).to_have_value("<b>")
    page.select_option("#examples", "iris")
    expect(page.locator("#examples")).not_to_have_value("iris")


def test_the_exported_site_has_bytecode_for_its_first_tree(site):
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    for archive, module in [("lib/python_stdlib.zip", "statistics"), ("mdtree.zip", "growing")]:
        with build_opener(ProxyHandler({})).open(site + archive) as response:
            names = ZipFile(BytesIO(response.read())).namelist()
        assert any(module in name and name.endswith(".pyc") for name in names)


def test_the_exported_page(visit, cli, tmp_path, site):
    page, requests = visit(None), []
    page.context.on("request", record := lambda request: requests.append(request))
    page.goto(site)
    expect(page.locator("#loading progress[value]")).to_be_visible()
    settle(page)
    click(page, "#algorithms [value=nlac]")
    drag(page, centre(page.locator(POINTS).first), 40, -30)
    check_against_the_command(page, cli, tmp_path)
    click(page, "#modes [value=step]")
    expect(page.locator("#work math").first).to_be_visible()
    click(page, "#modes [value=code]", "#moves [value=equation]")
    expect(page.locator(".badge")).to_have_text("Equation 5.2")
    click(page, "#open")
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04xl/workbook")
    page.set_input_files("#file", tmp_path / "book.xlsx")
    expect(page.locator("#problem")).to_contain_text("save it as CSV")
    page.keyboard.press("Escape")
    click(page, "#share")
    with page.expect_download() as notes:
        page.click("#downloads >> text=Notes")
    assert "Growing a decision tree with NLAC" in notes.value.path().read_text(encoding="utf-8")
    page.context.remove_listener("request", record)
    sent = {(request.method, urlsplit(request.url).netloc) for request in requests}
    assert sent == {("GET", urlsplit(site).netloc)}


@pytest.mark.parametrize("fault", ["lost", "missing", "damaged"])
def test_a_failed_download_of_python_is_reported(visit, site, fault):
    page = visit(None)
    reply = {"status": 404 if fault == "missing" else 200, "content_type": "application/wasm"}
    page.route(
        "**/*.wasm",
        lambda route: route.abort() if fault == "lost" else route.fulfill(body="x", **reply),
    )
    page.goto(site)
    expect(page.locator("#message")).to_contain_text("Python could not be loaded")
