"""`-a FILE.py:CLASS`: a user's own algorithm works in every command that grows a tree."""

import subprocess
import sys

import pytest

import mdtree

MINE = """
import mdtree
from helper import CUT

class AtThree(mdtree.Algorithm):
    def candidates(self, sample):
        yield self.judge.try_split(mdtree.Threshold(1, CUT), sample)

class Other(mdtree.ID3):
    pass
"""


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    """A file with the name of a standard module, in a folder with a space in its name."""
    folder = tmp_path_factory.mktemp("My Work")
    (folder / "helper.py").write_text("CUT = 3")
    (folder / "random.py").write_text(MINE)
    return folder / "random.py"


def test_each_command_uses_it(mine, cli, tmp_path):
    own = ["table-3.1", "-a", f"{mine}:AtThree"]
    assert cli("fit", *own)[1].startswith("Y <= 3:")
    assert "Y ≤ 3 wins" in cli("explain", *own)[1]
    assert cli("draw", *own, "-o", tmp_path / "tree.svg")[0] == 0
    assert "≤ 3<" in (tmp_path / "tree.svg").read_text(encoding="utf-8")
    assert cli("plot", *own, "-o", tmp_path / "plot.svg")[0] == 0
    assert "atthree" in (tmp_path / "plot.svg").read_text(encoding="utf-8").lower()


def test_a_worker_that_starts_afresh_loads_it(mine):
    program = (
        "import multiprocessing, mdtree.cli; multiprocessing.set_start_method('spawn'); "
        "raise SystemExit(mdtree.cli.main())"
    )
    arguments = ["compare", "iris", "-a", f"{mine}:AtThree,ID3", "--repeats", "2", "--jobs", "2"]
    table = subprocess.check_output([sys.executable, "-c", program, *arguments], encoding="utf-8")
    assert "atthree" in table and "id3" in table


@pytest.mark.parametrize(
    ("ending", "advice"),
    [(":AtTree", "did you mean 'AtThree'"), ("", "name one"), ("x.py:A", "there is no file")],
)
def test_a_mistake_gets_advice(ending, advice, mine, cli):
    status, _, messages = cli("fit", "golf", "-a", f"{mine}{ending}")
    assert status == 2 and advice in messages


def test_a_name_in_the_library_never_loads_code(mine):
    with pytest.raises(mdtree.MdtreeError, match="there is no algorithm"):
        mdtree.fit(mdtree.read("golf"), f"{mine}:AtThree")
