"""Take the README's picture of the playground: `make screenshot`. It needs Chromium."""

from pathlib import Path

from playground_sites import chromium, served, settle

with chromium() as browser, served() as address:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address + "#lesson-8")
    settle(page)
    page.select_option("#second", "lac2")
    page.wait_for_selector("#tree-1 [data-path]:visible")
    page.wait_for_selector("#learn h1")
    page.screenshot(path=Path(__file__).with_suffix(".png"))
