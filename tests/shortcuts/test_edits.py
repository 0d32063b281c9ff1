"""The code that you read is the code that runs: an edit or a breakpoint works on a large table."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import mdtree
from mdtree.fitting import plain_code
from mdtree.shortcuts import source
from mdtree.shortcuts.sample import FastSample

# Each edit is an algorithm, a file, some text in it, and what a student changes that text to.
EDITS = [
    ("id3", "algorithms/id3.py", "attribute, midpoint(low, high))", "attribute, low)"),
    ("id3", "algorithms/id3.py", "in pairwise(values)]", "in pairwise(values[::2])]"),
    ("id3", "maths/information.py", "max(0.0, impurity(pooled(branches)) - ", "max(0.0, "),
    ("id3", "tree/splits.py", "row[self.attribute] <= self", "row[self.attribute] + 0.2 <= self"),
    ("je", "algorithms/je.py", "sample.values(x), ", "sample.values(x)[::5], "),
    ("je", "maths/geometry.py", "point[0] >= corner[0]", "point[0] > corner[0]"),
    (
        "lac1",
        "algorithms/lac1.py",
        "line_between(*construction.point)",
        "(-1, 1, construction[2][1])",
    ),
    ("lac2", "algorithms/lac2.py", "pivot(*inner_points)", "pivot(*means)"),
    ("lac2", "maths/pivot.py", "*bisectors(angles_0, angles_1), *extremes", "min(extremes)"),
    ("nlac", "algorithms/nlac.py", "else 0.0 for label", "else -1.0 for label"),
    (
        "nlac",
        "maths/gauss_newton.py",
        "add_to_diagonal(curvature, damping)",
        "add_to_diagonal(curvature, 1)",
    ),
    ("nlac", "maths/polynomial.py", "0 if value <= bound", "0 if value <= bound + 0.2"),
    ("cart", "extensions/cart.py", "return super().tests_of(attribute, sample)", "return []"),
    ("cart", "maths/impurity.py", "[p * (1 - p) for", "[p**9 * (1 - p) for"),
]
TREES = """
import json, sys, mdtree
data = mdtree.read("iris").take(range(0, 150, 3))
trees = [mdtree.fit(data, sys.argv[1], max_depth=2, shortcuts=on) for on in (None, False)]
print(json.dumps([str(tree) for tree in trees]))
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A copy of the package, whose checksums are up to date even if you have edited ours."""
    package = tmp_path_factory.mktemp("copy") / "mdtree"
    shutil.copytree(Path(mdtree.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    python(package, "-m", "mdtree.shortcuts.source")
    shutil.rmtree(package / "shortcuts" / "__pycache__", ignore_errors=True)
    return package


def python(package, *arguments):
    command = [sys.executable, "-S", *arguments]
    environment = os.environ | {"MDTREE_SHORTCUTS": "", "PYTHONPATH": str(package.parent)}
    options = {"capture_output": True, "text": True, "check": True}
    return subprocess.run(command, cwd=package.parent, env=environment, **options)


@pytest.fixture
def rewrite(copy):
    """A function that changes one file of the copy, until the test ends."""
    originals = {}

    def write(path, content):
        path.write_bytes(content)
        for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
            compiled.unlink()  # Python would miss an edit of the same length in the same second

    def change(name, old, new):
        text = originals[copy / name] = (copy / name).read_bytes()
        if old.encode() not in text:
            assert name in source.edited_files(), f"{name} no longer has {old}"
            pytest.skip("you have edited this line yourself")
        write(copy / name, text.replace(old.encode(), new.encode()))

    yield change
    for path, content in originals.items():
        write(path, content)


@pytest.mark.parametrize(("algorithm", "name", "old", "new"), EDITS)
def test_an_edit_takes_effect(algorithm, name, old, new, copy, rewrite):
    before = mdtree.fit(mdtree.read("iris").take(range(0, 150, 3)), algorithm, max_depth=2)
    rewrite(name, old, new)
    done = python(copy, "-c", TREES, algorithm)
    by_default, plain = json.loads(done.stdout)
    assert by_default == plain != str(before)
    said = f"mdtree: mdtree/{name} has been edited, so the plain code runs, with no short cuts\n"
    assert done.stderr == (said if name in source.CHECKSUMS else "")


def test_windows_line_endings_are_not_an_edit(copy, rewrite):
    if b"\r\n" not in (copy / "algorithms/id3.py").read_bytes():
        rewrite("algorithms/id3.py", "\n", "\r\n")
    assert python(copy, "-c", TREES, "id3").stderr == ""


def uses_shortcuts(algorithm="id3", data="iris", **options):
    tree = mdtree.fit(mdtree.read(data), algorithm, max_depth=1, **options)
    return isinstance(tree.history.sample, FastSample)


def test_the_user_has_the_last_word(cli, monkeypatch):
    assert uses_shortcuts() and not uses_shortcuts(shortcuts=False)
    assert uses_shortcuts(data="golf", shortcuts=True) and not uses_shortcuts(data="golf")
    monkeypatch.setattr(FastSample, "__init__", None)  # so that using a short cut fails
    assert cli("compare", "iris", "-a", "id3", "--repeats", "1", "--no-shortcuts")[0] == 0
    with pytest.raises(TypeError):
        cli("fit", "golf", "--shortcuts")
    assert os.environ["MDTREE_SHORTCUTS"] == "trust"


def test_a_breakpoint_in_our_code_is_hit(copy):
    line = (copy / "algorithms/id3.py").read_text().partition("values = sample")[0].count("\n") + 1
    (copy.parent / "run.py").write_text("import mdtree\nmdtree.fit(mdtree.read('iris'))\n")
    commands = [f"break mdtree/algorithms/id3.py:{line}", "continue", "print(len(sample))"]
    flags = [f"-c{command}" for command in [*commands, "import os; os._exit(0)"]]
    done = python(copy, "-u", "-m", "pdb", *flags, "run.py")
    assert "150" in done.stdout.split()
    assert "a debugger is attached" in done.stderr


def test_a_breakpoint_in_a_subclass_leads_into_the_plain_code():
    class Mine(mdtree.ID3):
        def candidates(self, sample):
            if not sample.rows:
                breakpoint()
            return super().candidates(sample)

    assert not uses_shortcuts(Mine()) and uses_shortcuts(Mine(), shortcuts=True)


@pytest.mark.parametrize(("module", "is_debugger"), [("bdb", True), ("coverage.pytracer", False)])
def test_coverage_is_not_a_debugger(module, is_debugger, monkeypatch):
    tracer = type("Tracer", (), {"__module__": module})()
    monkeypatch.setattr(sys, "gettrace", lambda: tracer)
    assert uses_shortcuts() != is_debugger


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs sys.monitoring")
def test_a_debugger_that_uses_monitoring():
    sys.monitoring.use_tool_id(sys.monitoring.DEBUGGER_ID, "a debugger")
    try:
        assert plain_code.is_debugger_attached()
    finally:
        sys.monitoring.free_tool_id(sys.monitoring.DEBUGGER_ID)


@pytest.mark.parametrize(("algorithm", "rows"), [("id3", 12_000), ("je", 600)])
def test_too_much_plain_work_is_refused(algorithm, rows):
    random = Random(0)
    data = mdtree.Dataset(
        [[random.random(), random.random()] for _ in range(rows)], [0, 1] * (rows // 2)
    )
    with pytest.raises(mdtree.MdtreeError, match="too long .* turned them off; .* --shortcuts"):
        mdtree.fit(data, algorithm, shortcuts=False)
    assert mdtree.fit(data, algorithm, max_depth=0).leaf_count == 1
