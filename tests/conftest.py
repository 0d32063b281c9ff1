"""Settings and fixtures that all the tests share."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from mdtree.cli import main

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


@pytest.fixture
def cli(capsys):
    """Run a command in this process, and return its exit status, output and messages."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
