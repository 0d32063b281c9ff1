"""The examples in the docs, and the scripts in examples/, run and print what they say."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SCRIPTS = sorted((ROOT / "examples").glob("[!_]*.py"))
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name(path):
    return str(path.relative_to(ROOT))


def run_console(block, cli):
    """Each `$ mdtree` line must print what follows it. `$ cat FILE` shows a file, so we make it."""
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, _, shown = step.partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        if program == "cat":
            Path(arguments[0]).parent.mkdir(parents=True, exist_ok=True)
            Path(arguments[0]).write_text(shown, encoding="utf-8")
            continue
        assert program == "mdtree"
        status, output, messages = cli(*arguments)
        if "mdtree: " in shown:  # the page shows a message too
            output = messages + output if shown.startswith("mdtree: ") else output + messages
        else:
            assert status == 0, f"{line}\n{messages}"
        matches = not shown.strip() or doctest.OutputChecker().check_output(shown, output, FLAGS)
        assert matches, f"{line}\n{output}"


def run_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    report = []
    results = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not results.failed, "".join(report)
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_examples_on_page(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    text = page.read_text(encoding="utf-8")
    for kind, block in re.findall(r"^```(\w+[^\n]*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if kind == "console":
            run_console(block, cli)
        elif kind == "pycon":
            run_python(block, names, page)
        else:
            assert kind != "python", "write Python as a pycon block, so that it is run"


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_on_page(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#?\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("script", SCRIPTS, ids=name)
def test_script(script, tmp_path):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    result = subprocess.run(
        [sys.executable, script], cwd=tmp_path, env=environment, capture_output=True
    )
    assert result.returncode == 0, result.stderr.decode()
    assert result.stdout
