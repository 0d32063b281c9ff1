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


def own_file() -> Path:
    """Return the file of the learner's own algorithm."""
    return Path(re.sub(r":\w*$", "", own_algorithm)).resolve()


def editable_files() -> dict[str, Path]:
    """Return the name and the path of each file that a learner may change."""
    paths = [path for folder in FOLDERS for path in sorted((PACKAGE / folder).rglob("*.py"))]
    paths += [own_file()] if own_algorithm else []
    return {file_of(str(path)): path for path in paths if path.stem != "__init__"}


@cache
def file_of(path: str) -> str:
    """Return the page's name for a file, or "" if a learner may not change it."""
    file = Path(path).resolve()
    if file == TEMPLATE:
        return "mine.py"
    if file.is_relative_to(PACKAGE) and file.relative_to(PACKAGE).parts[0] in FOLDERS:
        return file.relative_to(PACKAGE.parent).as_posix()
    return file.name if own_algorithm and file == own_file() else ""


def algorithm_named(name: str) -> Algorithm:
    """Return an algorithm that the page has asked for. A name is never taken for a path."""
    if name == MINE:
        return configure(named_algorithm(own_algorithm) if own_algorithm else Mine())
    require_name("algorithm", name, ALGORITHMS)
    return configure(name)
