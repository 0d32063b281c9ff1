"""The project's own rules: the equation index, the direction of imports, and the dependencies."""

import ast
import inspect
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import mdtree
from mdtree.cli import COMMANDS, main

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "mdtree").rglob("*.py"))
ROOMS = """
    errors maths data tree algorithms extensions shortcuts inputs fitting files show explanation
    model sklearn experiments classroom playground cli
"""
NUMBERS = [
    *[f"2.{n}" for n in range(1, 18) if n != 3],
    "3.1",
    *[f"4.{n}" for n in range(1, 19)],
    *[f"5.{n}" for n in (1, 2, 3, 4, 5, 6, 8, "8a", "8b")],
    *[f"6.1{letter}" for letter in "abcd"],
    *[f"Yildiz 2.{n}" for n in range(1, 8)],
]


@cache
def imports(path):
    return list(imported_modules(path))


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def room(path):
    return path.relative_to(ROOT / "mdtree").parts[0].removesuffix(".py")


def test_imports_point_down():
    level = {name: i for i, name in enumerate(ROOMS.split())}
    upward = [
        (path.name, module)
        for path in SOURCES
        for module in imports(path)
        if not room(path).startswith("__") and module.startswith("mdtree.")
        if level[module.split(".")[1]] > level[room(path)]
    ]
    assert upward == []


def test_no_two_files_import_each_other():
    needs = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): set(imports(path))
        for path in SOURCES
    }
    assert [(a, b) for a in needs for b in needs[a] if a in needs.get(b, ())] == []


def test_the_core_needs_only_the_standard_library():
    core = [path for path in SOURCES if room(path) in ROOMS.split()[:9]]
    packages = {module.split(".")[0] for path in core for module in imports(path)}
    assert packages - sys.stdlib_module_names == {"mdtree"}


@pytest.mark.parametrize(
    "arguments", [["examples/worked_trees.py"], ["-m", "mdtree", "explain", "iris", "-a", "omni"]]
)
def test_on_bare_python(arguments):
    command = [sys.executable, "-S", *arguments]
    assert subprocess.check_output(command, cwd=ROOT, env={"PYTHONPATH": str(ROOT)})


def test_every_equation_has_code_with_a_formula_and_an_example():
    assert list(mdtree.equations()) == NUMBERS
    for function in mdtree.equations().values():
        assert ": " in inspect.getdoc(function).split("\n\n")[0] or function is mdtree.Line
        assert ">>>" in function.__doc__


def test_the_index_is_current(cli):
    page = (ROOT / "docs" / "equations.md").read_text(encoding="utf-8")
    assert cli("equation", "--markdown")[1] == page, "run: make docs"


def test_the_equation_command(cli):
    status, output, _ = cli("equation", "4.6")
    assert status == 0
    assert "mdtree/maths/pivot.py" in output
    assert inspect.getsource(mdtree.equations()["4.6"]) in output
    assert cli("equation", "yildiz", "2.1")[1].startswith("Equation Yildiz 2.1.")
    assert cli("equation", "6.1")[1].count("Equation 6.1") == 4
    assert cli("equation", "entropy")[1].count("def ") == 1
    assert "def expected_information" in cli("equation", "joint", "entropy")[1]
    assert cli("equation", "9.9")[0] == 2


def test_the_reading_guide_visits_the_whole_core():
    guide = (ROOT / "docs" / "reading-guide.md").read_text(encoding="utf-8")
    core = [
        path for path in SOURCES if room(path) in ROOMS.split()[1:5] and path.stem != "__init__"
    ]
    assert [path for path in core if path.relative_to(ROOT).as_posix() not in guide] == []


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert f"examples:\n  mdtree {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments",
    [["fitt"], ["fit"], ["fit", "golf", "--max-depth", "x"], ["fit", "golf", "--degree", "2"]],
)
def test_a_mistake_is_one_line(cli, arguments):
    status, output, messages = cli(*arguments)
    assert (status, output, messages.count("\n")) == (2, "", 1)
