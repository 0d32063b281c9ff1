"""Starting and driving the playground, for its tests, its benchmark and its picture."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=20_000)
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
POINTS = "#data-0 .point"
ROOT = Path(__file__).parent.parent
NODE_MODULES = ROOT / ".ci/js/node_modules"
PLAY = [sys.executable, "-m", "mdtree", "play"]


@contextmanager
def chromium(*flags):
    """Yield a headless Chromium. It is the one that is installed on the system."""
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


@contextmanager
def served(*arguments):
    """Run `mdtree play`, and yield the address that it prints."""
    command = [*PLAY, "--no-browser", "--port", "0", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def exported(*arguments, is_compiled=True):
    """Export a site that needs nothing outside, host it in a subfolder, and yield its address.

    If it is not compiled, it is the default export, but with the libraries on the same host.
    """
    without_node = None if is_compiled else os.environ | {"PATH": ""}
    with TemporaryDirectory() as folder:
        command = [*PLAY, "--export", f"{folder}/site", "--node-modules", NODE_MODULES, *arguments]
        subprocess.run(command, cwd=ROOT, env=without_node, check=True, capture_output=True)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as host:
            Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
            yield f"http://127.0.0.1:{host.server_port}/site/"
            host.shutdown()


def settle(page):
    """Wait until the page has drawn Python's answer to the latest change."""
    page.wait_for_selector("main[aria-busy=false]", state="attached", timeout=90_000)


def centre(locator):
    """Return the middle of an element. Ask again if it was redrawn just as we asked."""
    box = locator.bounding_box() or locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(page, *selectors):
    for selector in selectors:
        settle(page)
        page.click(selector)
    settle(page)


def choose(page, example, rows):
    page.select_option("#examples", example)
    expect(page.locator("#data-0 .scores")).to_contain_text(f"of {rows} training")


def drag(page, start, across, down):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + across, start[1] + down, steps=4)
    page.mouse.up()


def check_against_the_command(page, cli, folder):
    """Check the diagram against the tree that `mdtree fit` prints for the downloaded table."""
    click(page, "#share")
    with page.expect_download() as download:
        page.click("#downloads >> text=Table")
    download.value.save_as(folder / "table.csv")
    flags = shlex.split(page.text_content("#command"))[3:]
    page.keyboard.press("Escape")
    tree = cli("fit", folder / "table.csv", *flags)[1]
    expect(page.locator("#tree-0 .node")).to_have_count(tree.count("\n") + 1)
    for number in set(re.findall(r"\d+\.\d+|\d+ rows?", tree)):
        expect(page.locator("#tree-0 .diagram > svg")).to_contain_text(number)


class Hand:
    """The same gestures, made with a mouse or with a finger."""

    def __init__(self, page, is_touch):
        self.page, self.is_touch = page, is_touch

    def press(self, *selectors):
        """Click or tap each element in turn, without waiting for the page to answer."""
        for selector in selectors:
            (self.page.tap if self.is_touch else self.page.click)(selector)

    def drag(self, start, across, down):
        if not self.is_touch:
            drag(self.page, start, across, down)
            return
        finger, (x, y) = self.page.context.new_cdp_session(self.page), start
        for i, kind in enumerate(["Start", "Move", "Move", "Move", "Move", "End"]):
            touches = [] if kind == "End" else [{"x": x + across * i / 4, "y": y + down * i / 4}]
            finger.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )


def open_example(page, name, **settings):
    """Open an example, as a lesson does, and wait for its tree."""
    script = "(given) => import('./opening.js').then(({ openExample }) => openExample(...given))"
    settle(page)
    page.evaluate(script, [name, settings])
    settle(page)


def paste(hand, text):
    """Open a table by pasting it."""
    hand.press("#open")
    hand.page.locator("#pasted").evaluate("(box, text) => (box.value = text)", text)
    hand.page.dispatch_event("#pasted", "input")  # one event, as in a real paste
    hand.press("#read")
    expect(hand.page.locator("#opening")).to_be_hidden()
    settle(hand.page)


def cell(page, column, row):
    return page.locator(f"[aria-label='{column}, row {row}']")


def rows_on(page, until=None):
    """Return what the table's boxes hold. If they do not hold `until` yet, give them some time."""
    rows = """[...document.querySelectorAll("#table tbody tr")].map((line) =>
        [...line.querySelectorAll("input")].map((box) => box.list ? box.value : box.checked))"""
    if until is not None:
        with suppress(playwright.TimeoutError):  # the caller's assertion says more
            is_equal = f"(rows) => JSON.stringify({rows}) === JSON.stringify(rows)"
            page.wait_for_function(is_equal, arg=until, timeout=5_000)
    return page.evaluate(rows)
