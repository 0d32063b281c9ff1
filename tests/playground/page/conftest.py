"""Fixtures for the browser tests. The helpers that drive a page are in playground_sites.py."""

import pytest
from playground_sites import CHROMIUM, NODE_MODULES, Hand, chromium, exported, served, settle

# Each test runs Python in the browser too briefly to repay the optimizing of its WebAssembly.
UNOPTIMIZED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
# Leave a page with nothing stored and nothing to do, at an address that no test visits.
RETIRE = """() => {
  sessionStorage.clear();
  localStorage.clear();
  Storage.prototype.setItem = () => {};
  window.fetch = () => new Promise(() => {});
  history.replaceState(null, "", "/retired");
}"""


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


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium(UNOPTIMIZED) as browser:
        yield browser


@pytest.fixture(scope="package")
def spare_pages():
    """The pages that no test is using, by their options. A new page costs three times a reload."""
    return {}


@pytest.fixture
def visit(browser, spare_pages):
    """Open a page with nothing stored, and fail the test if its JavaScript throws an error."""
    errors, used = [], []

    def on_error(error):
        errors.append(error)

    def visit(address, width=1366, height=768, **options):
        spare = spare_pages.setdefault(tuple(options.items()), [])
        page = spare.pop() if spare else browser.new_page(**options)
        used.append((page, spare))
        page.on("pageerror", on_error)
        page.set_viewport_size({"width": width, "height": height})
        if address:
            page.goto(address)
        return page

    yield visit
    for page, spare in reversed(used):
        page.remove_listener("pageerror", on_error)
        page.evaluate(RETIRE)
        if page.workers:  # Python may still be starting
            page.goto("about:blank")
        page.unroute_all(behavior="ignoreErrors")
        page.mouse.move(0, 0)
        spare.append(page)
    assert errors == []


@pytest.fixture(params=["mouse", "touch"])
def hand(request, visit, address):
    """A hand on the served page: a mouse on a laptop, and then a finger on a phone."""
    is_touch = request.param == "touch"
    page = visit(address, 390, 844, has_touch=True) if is_touch else visit(address)
    settle(page)
    return Hand(page, is_touch)
