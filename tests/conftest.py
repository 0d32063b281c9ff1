"""Settings and fixtures that all the tests share."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from mdtree.cli import main

# An edit to the source must fail a test only if it changes a result. CI checks the checksums.
os.environ["MDTREE_SHORTCUTS"] = "trust"

settings.register_profile(
    "quick",
    max_examples=int(os.environ.get("MDTREE_EXAMPLES", 40)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference():
    """The folder of public data sets (data/) and Weka's trees (j48/), which we do not ship."""
    folder = os.environ.get("MDTREE_REFERENCE")
    if not folder or not Path(folder).is_dir():
        pytest.skip("MDTREE_REFERENCE does not name a folder of reference data")
    return Path(folder)


@pytest.fixture(scope="module")
def browser():
    """A headless Chromium, driven by Playwright. It is the one that is installed on the system."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def cli(capsys):
    """Run a command in this process, and return its exit status, output and messages."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
