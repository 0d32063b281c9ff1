"""The source that a learner may read and change, with an algorithm of their own."""

import re
from functools import cache
from pathlib import Path

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import require_name
from mdtree.fitting.options import ALGORITHMS, configure
from mdtree.fitting.own_algorithm import named_algorithm
from mdtree.playground.template import Mine

PACKAGE = Path(__file__).resolve().parents[1]
FOLDERS = ["algorithms", "tree", "maths", "data", "extensions"]
TEMPLATE = PACKAGE / "playground/template.py"
MINE = "mine"  # the page's name for the learner's own algorithm, or else for the template
ORIGINAL = "original"  # and for the chosen algorithm as it was before the code was changed

own_algorithm = ""  # such as "mine.py:Circles"; it is set at the start, and never by a request


@cache
def editable_files(own: str) -> dict[str, Path]:
    """Return the name and the path of each file that a learner may change, with their `own`."""
    paths = [path for folder in FOLDERS for path in sorted((PACKAGE / folder).rglob("[!_]*.py"))]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path for path in paths}
    own_file = Path(re.sub(r":\w*$", "", own)).resolve()
    return files | {own_file.name: own_file} if own else files


@cache
def file_of(path: str) -> str:
    """Return the page's name for a file, or "" if a learner may not change it."""
    names = {file: name for name, file in editable_files(own_algorithm).items()}
    return (names | {TEMPLATE: "mine.py"}).get(Path(path).resolve(), "")


def algorithm_named(name: str) -> Algorithm:
    """Return an algorithm that the page has asked for. A name is never taken for a path."""
    if name == MINE:
        return configure(named_algorithm(own_algorithm) if own_algorithm else Mine())
    require_name("algorithm", name, ALGORITHMS)
    return configure(name)
