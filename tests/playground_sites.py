"""Starting the playground in both its forms, for its tests, its benchmark and its picture."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

ROOT = Path(__file__).parent.parent
NODE_MODULES = ROOT / ".ci/js/node_modules"
PLAY = [sys.executable, "-m", "mdtree", "play"]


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
def exported(*arguments):
    """Export a site that needs nothing outside, host it in a subfolder, and yield its address."""
    with TemporaryDirectory() as folder:
        command = [*PLAY, "--export", f"{folder}/site", "--node-modules", NODE_MODULES, *arguments]
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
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
