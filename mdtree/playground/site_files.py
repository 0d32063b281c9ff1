"""The files that a browser fetches to start the page, whether it is served or exported."""

import json
import re
import sys
from pathlib import Path

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import require_name
from mdtree.files.source import bundled_names
from mdtree.fitting.options import ALGORITHMS, PRUNERS, options_of
from mdtree.playground.growing import ENSEMBLES
from mdtree.playground.opening import example
from mdtree.playground.shapes import SHAPES
from mdtree.playground.source import MINE, algorithm_named, file_of
from mdtree.playground.tables import LIMITS, Json
from mdtree.playground.template import Mine
from mdtree.show.typeset import algorithm_title
from mdtree.tree.judge import CRITERIA

PAGE = Path(__file__).with_name("page")
CHECKING = PAGE.parents[1] / "classroom/worksheets/checking.js"  # judges a typed answer
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".txt": "text/plain",
    ".png": "image/png",
}


def page_files() -> dict[str, bytes]:
    """Return the name and the content of each file of the page."""
    paths = [path for path in PAGE.rglob("*") if path.suffix in TYPES]
    files = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
    return files | {CHECKING.name: CHECKING.read_bytes()}


def start_json(
    table: Json | None = None, first: str = "id3", libraries: Json | None = None
) -> bytes:
    """Return start.json: the menus, the first table and algorithm, and an export's libraries."""
    require_name("algorithm", first, [*ALGORITHMS, MINE])
    algorithms = {name: algorithm_named(name) for name in ALGORITHMS}
    algorithms[MINE] = algorithm_named(MINE) if first == MINE else Mine()
    start = {
        "table": table or example(SHAPES[0])["table"],
        "algorithm": first,
        "algorithms": [algorithm_json(name, algorithm) for name, algorithm in algorithms.items()],
        "shapes": SHAPES,
        "tables": [name for name in bundled_names() if name not in ("golf-test", "rent")],
        "criteria": list(CRITERIA),
        "pruners": list(PRUNERS),
        "ensembles": ENSEMBLES,
        "limits": LIMITS,
        "libraries": libraries,
    }
    return json.dumps(start).encode()


def algorithm_json(name: str, algorithm: Algorithm) -> Json:
    """Return an algorithm's names, the default of each option, its file, and that file's title."""
    module = sys.modules[algorithm.__module__]
    line = (module.__doc__ or "").split("\n")[0]
    about = re.sub(r"(\(Section.*)\)", r"\1 of the thesis)", line)
    title, file = algorithm_title(type(algorithm).__name__), file_of(str(module.__file__))
    options = {option: default_text(getattr(algorithm, option)) for option in options_of(algorithm)}
    return {"name": name, "title": title, "about": about, "file": file, "options": options}


def default_text(value: object) -> str:
    """Return an option's default in words. A pruner object is given by the name of its kind."""
    names = [name for name, place in PRUNERS.items() if place.endswith(f".{type(value).__name__}")]
    return "none" if value is None else names[0] if names else str(value)
