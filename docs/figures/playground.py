"""Take the README's picture of the playground: `make screenshot`. It needs Chromium."""

import shutil
from pathlib import Path

from playground_sites import served, settle
from playwright.sync_api import sync_playwright

with sync_playwright() as driver, served() as address:
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address + "#lesson-8")
    settle(page)
    page.select_option("#second", "lac2")
    page.wait_for_selector("#tree-1 [data-path]:visible")
    page.wait_for_selector("#learn h1")
    page.screenshot(path=Path(__file__).with_suffix(".png"))
