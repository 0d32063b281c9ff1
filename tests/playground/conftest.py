"""Fixtures for the browser tests. The helpers that drive a page are in playground_sites.py."""

import pytest
from playground_sites import NODE_MODULES, Hand, exported, served, settle


@pytest.fixture(scope="session")
def address():
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def site():
    """The address of an exported site, which starts on the thesis's Table 3.1."""
    if not NODE_MODULES.is_dir():
        pytest.skip("needs npm's packages: run make lint")
    with exported("table-3.1") as address:
        yield address


@pytest.fixture
def visit(browser):
    """Open a page, and fail the test if its JavaScript throws an error."""
    pytest.importorskip("playwright.sync_api").expect.set_options(timeout=20_000)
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


@pytest.fixture(params=["mouse", "touch"])
def hand(request, visit, address):
    """A hand on the served page: a mouse on a laptop, and then a finger on a phone."""
    is_touch = request.param == "touch"
    page = visit(address, 390, 844, has_touch=True) if is_touch else visit(address)
    settle(page)
    return Hand(page, is_touch)
