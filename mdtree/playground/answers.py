"""The one function that answers the page, whether it runs behind a server or in the browser."""

import json
import re
import shlex
import sys
from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.folds import hold_out
from mdtree.errors import MdtreeError, require_name
from mdtree.explanation import explain
from mdtree.explanation.blocks import Figure
from mdtree.explanation.wording import list_text
from mdtree.files.header import CLASS_NAMES
from mdtree.files.source import TABLES, bundled_names
from mdtree.fitting.options import ALGORITHMS, PRUNERS, options_of
from mdtree.inputs.cells import notation_of, read_number
from mdtree.inputs.numerals import is_ambiguous
from mdtree.inputs.spellings import fold
from mdtree.playground import sharing
from mdtree.playground.ensembles import ENSEMBLES, EnsembleRun
from mdtree.playground.shapes import SHAPES, shape
from mdtree.playground.source import MINE, algorithm_named, file_of
from mdtree.playground.steps import Steps
from mdtree.playground.tables import (
    LIMITS,
    Json,
    attribute_of,
    parse_upload,
    read_upload,
    require_small,
    table_of,
)
from mdtree.playground.template import Mine
from mdtree.playground.tracing import code_json
from mdtree.playground.trees import Run, path_text, setups_of, tree_json
from mdtree.playground.view import View
from mdtree.show.boxes import DiagramOptions, diagram_of
from mdtree.show.diagram import dot_of
from mdtree.show.palette import colour, marker, tint
from mdtree.show.typeset import algorithm_title
from mdtree.tree.judge import CRITERIA
from mdtree.tree.nodes import Node
from mdtree.tree.nodes import Path as NodePath


def answer(request: str | bytes) -> str:
    """Return the answer to one of the QUESTIONS, or an `error` in words. Both sides are JSON.

    >>> answer('{"question": "hold", "labels": [0, 0, 0, 0, 1, 1, 1, 1]}')
    '{"held": [0, 6]}'
    """
    try:
        arguments = json.loads(request)
        reply = QUESTIONS[arguments.pop("question")](**arguments)
        return json.dumps(reply, allow_nan=False)
    except MdtreeError as error:
        return json.dumps({"error": str(error)})
    except Exception as error:  # the page must get an answer, so that the learner can go on
        return json.dumps({"error": f"mdtree could not answer that ({error!r})"})


def start(table: Json | None = None, first: str = "id3", libraries: Json | None = None) -> bytes:
    """Return the page's first JSON: its menus, a table, and where an export has its libraries."""
    tables = [name for name in bundled_names() if name not in ("golf-test", "rent")]
    menus = {"shapes": SHAPES, "tables": tables, "criteria": [*CRITERIA], "pruners": [*PRUNERS]}
    require_name("algorithm", first, [*ALGORITHMS, MINE])
    algorithms = [algorithm_json(name, algorithm_named(name)) for name in ALGORITHMS]
    algorithms.append(algorithm_json(MINE, algorithm_named(MINE) if first == MINE else Mine()))
    chosen = {"algorithm": first, "table": table or example(SHAPES[0])["table"]}
    others = {
        "algorithms": algorithms,
        "libraries": libraries,
        "limits": LIMITS,
        "ensembles": ENSEMBLES,
    }
    return json.dumps(menus | chosen | others).encode()


def algorithm_json(name: str, plain: Algorithm) -> Json:
    """Return an algorithm's names, the default of each option, its file, and that file's title."""
    module = sys.modules[plain.__module__]
    line = (module.__doc__ or "").split("\n")[0]
    about = re.sub(r"(\(Section.*)\)", r"\1 of the thesis)", line)
    title, file = algorithm_title(type(plain).__name__), file_of(str(module.__file__))
    options = {option: default_text(getattr(plain, option)) for option in options_of(plain)}
    return {"name": name, "title": title, "about": about, "file": file, "options": options}


def default_text(value: object) -> str:
    """Return an option's default in words. A pruner object is given by the name of its kind."""
    names = [name for name, place in PRUNERS.items() if place.endswith(f".{type(value).__name__}")]
    return "none" if value is None else names[0] if names else str(value)


def example(name: str) -> Json:
    """Return a shape or a bundled table. No other name is ever taken for a path."""
    require_name("example", name, [*SHAPES, *bundled_names()])
    file = Path(TABLES, f"{name}.csv")
    table = shape(name) if name in SHAPES else table_of(read_upload(file.read_bytes()), name)
    return {"table": table | {"isExample": True}}


def column_names(content: str, flags: str) -> Json:
    """Return the names of a file's columns, and the one that seems to be the class."""
    names = [column.name for column in parse_upload(b64decode(content), flags)[0].columns]
    likely = [name for name in names if fold(name) in CLASS_NAMES]
    return {"names": names, "target": (likely or names)[-1]}


def upload(name: str, content: str, flags: str, choices: Sequence[str] = ()) -> Json:
    """Return the table in a file, given as base 64. The `choices` are more flags."""
    data = read_upload(b64decode(content), f"{shlex.join(choices)} {flags}")
    return {"table": table_of(data, name), "notes": data.notes}


def typed_cell(text: str, column: Json) -> Json:
    """Return the number that the learner has typed in a column, with either decimal mark."""
    if levels := column.get("levels"):
        require_name("category", text, levels)
        return {"cell": levels.index(text)}
    mark = "," if text.rfind(",") > text.rfind(".") else "."
    try:
        if mark == "," and is_ambiguous(text):
            raise MdtreeError("could be two different numbers; write it without the comma")
        return {"cell": read_number(text, notation_of(attribute_of(column)), mark)}
    except MdtreeError as error:
        raise MdtreeError(f"{text!r} {error}") from error


def show(table: Json, settings: Json, lesson: Json) -> Json:
    """Return all that the page draws: each class's style, each tree, and the current step."""
    require_small(table)
    ranks = table["styles"]
    styles = [{"colour": colour(r), "tint": tint(colour(r)), "marker": marker(r)} for r in ranks]
    reply: Json = {"styles": styles, "trees": [], "remark": remark(table)}
    try:
        for run in runs_of(table, settings):
            view = View(run.training, settings)
            tree = tree_json(run, *current_tree(run, settings, lesson), view)
            votes = run.votes_json(settings, view) if isinstance(run, EnsembleRun) else {}
            reply["trees"].append(tree | votes)
            reply |= lesson_json(run, settings, lesson, view)
            fixed = [(run.schema.attributes[a], value) for a, value in view.fixed.items()]
            reply["slice"] = list_text((f"{a.name} = {a.text(value)}" for a, value in fixed), 4)
    except MdtreeError as error:
        reply |= {"trees": [], "remark": str(error)}
    return reply


def runs_of(table: Json, settings: Json) -> list[Run | EnsembleRun]:
    """Return the run of each algorithm on the page. Two of the tabs always have one tree."""
    mode, setups = settings["mode"], map(json.dumps, setups_of(table, settings))
    if settings.get("ensemble") and mode in ("play", "step"):
        return [recent_run(EnsembleRun, s, settings["ensemble"], settings["trees"]) for s in setups]
    return [recent_run(Run, setup, mode != "play") for setup in setups]


@lru_cache(maxsize=4)
def recent_run(kind: Callable[..., Run | EnsembleRun], setup: str, *more: Any) -> Run | EnsembleRun:
    """Return a run, and remember it. The page asks about the same one at each of its steps."""
    return kind(json.loads(setup), *more)


def lesson_json(run: Run | EnsembleRun, settings: Json, lesson: Json, view: View) -> Json:
    """Return the step or the stop in the code, if the tab has one."""
    if settings["mode"] == "play":
        return {}
    if isinstance(run, EnsembleRun):
        return {"step": run.step_json(settings)}
    if settings["mode"] == "code":
        return {"code": code_json(run, view, lesson)}
    return {"step": Steps(run, settings, lesson).json(view)}


def current_tree(
    run: Run | EnsembleRun, settings: Json, lesson: Json
) -> tuple[Node, dict[NodePath, int]]:
    """Return the tree to show. At a step, it may be unfinished, and its nodes may have numbers."""
    if isinstance(run, EnsembleRun):
        return run.model.roots[run.index_at(settings)], {}
    if settings["mode"] in ("play", "code"):
        return run.history.root, {}
    steps = Steps(run, settings, lesson)
    return steps.tree(), steps.node_numbers()


def remark(table: Json) -> str:
    """Return what is unusual about the training rows, if anything is."""
    rows = {number: row for number, row in enumerate(table["rows"], 1) if not row["held"]}
    if not rows:
        return "there are no training rows yet; add some, of at least two classes"
    if len({row["label"] for row in rows.values()}) == 1:
        return "every training row is of one class, so the tree is one leaf; add another class"
    first: dict[object, int] = {}
    for number, row in rows.items():
        twin = first.setdefault(tuple(row["cells"]), number)
        if rows[twin]["label"] != row["label"]:
            return f"rows {twin} and {number} coincide but differ in class; no test separates them"
    return ""


def diagrams(table: Json, settings: Json, lesson: Json) -> Json:
    """Return each tree in DOT, with the path of each box. The server or the worker draws it."""
    drawn = []
    for run in runs_of(table, settings):
        root, numbers = current_tree(run, settings, lesson)
        colours = [colour(table["styles"][label]) for label in run.labels]
        diagram = diagram_of(root, DiagramOptions(run.schema, colours=colours))
        for path, box in diagram.boxes.items():
            if path in numbers:
                diagram.boxes[path] = replace(box, notes=(f"node {numbers[path]}", *box.notes))
        caption = [line for line in diagram.caption if line.startswith(("Cut short", "Left out"))]
        dot = dot_of(diagram._replace(caption=caption), horizontal=False)
        drawn.append({"dot": dot, "paths": list(map(path_text, diagram.boxes))})
    return {"diagrams": drawn}


def notes(table: Json, settings: Json) -> Json:
    """Return the page that `mdtree explain` writes. In a browser it has no pictures."""
    run = runs_of(table, settings | {"mode": "play"})[0]
    if isinstance(run, EnsembleRun):
        document = run.model.explain()
    else:
        document = explain(run.data, algorithm_named(run.name), **run.options)
    if sys.platform == "emscripten":
        document = replace(document, blocks=[b for b in document.blocks if type(b) is not Figure])
    return {"html": document.render("html")}


QUESTIONS: dict[str, Callable[..., Json]] = {
    "example": example,
    "columns": column_names,
    "upload": upload,
    "restore": sharing.read_link,
    "hold": lambda labels: {"held": hold_out(labels, test_share=0.25, seed=0)[1]},
    "cell": typed_cell,
    "texts": lambda cells: {"texts": [attribute_of(column).text(cell) for column, cell in cells]},
    "show": show,
    "diagrams": diagrams,
    "take away": sharing.take_away,
    "notes": notes,
}
