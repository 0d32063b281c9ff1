"""The one function that answers the page, whether it runs behind a server or in the browser."""

import json
import re
import sys
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

from mdtree.data.folds import hold_out
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.explanation import explain
from mdtree.explanation.blocks import Figure
from mdtree.explanation.wording import cell_text, listed
from mdtree.files.source import TABLES, bundled_names
from mdtree.fitting.job import SMALL_NUMERIC_ATTRIBUTES, SMALL_ROWS, is_small
from mdtree.fitting.options import ALGORITHMS, PRUNERS, configure, options_of
from mdtree.playground import sharing, steps
from mdtree.playground.outlines import View
from mdtree.playground.tables import SHAPES, Json, read_upload, require_small, shape, table_of
from mdtree.playground.tracing import Debugger
from mdtree.playground.trees import Run, path_text, run_of, tree_json
from mdtree.show.boxes import DiagramOptions, diagram_of
from mdtree.show.diagram import dot_of
from mdtree.show.palette import class_ranks, colour, marker, tint
from mdtree.show.render import render
from mdtree.show.typeset import algorithm_title
from mdtree.tree.judge import CRITERIA
from mdtree.tree.nodes import Node

DRAWING = Lock()  # Graphviz and matplotlib can each draw only one picture at a time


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


def start(table: Json | None) -> str:
    """Return what the page needs before its first question: the menus, and a table to show."""
    algorithms = [
        {
            "name": name,
            "title": algorithm_title(name),
            "about": about(name),
            "options": options_of(configure(name)),
        }
        for name in ALGORITHMS
    ]
    tables = [name for name in bundled_names() if not name.endswith("-test")]
    menus = {"shapes": SHAPES, "tables": tables, "criteria": [*CRITERIA], "pruners": [*PRUNERS]}
    first = table or shape(SHAPES[0])
    return json.dumps({"algorithms": algorithms, **menus, "table": first})


def about(name: str) -> str:
    """Return the first line of an algorithm's file, which says what the algorithm does."""
    line = str(sys.modules[configure(name).__module__].__doc__).split("\n")[0]
    return re.sub(r"(\(Section.*)\)", r"\1 of the thesis)", line)


def example(name: str) -> Json:
    """Return a shape or a bundled table. No other name is ever taken for a path."""
    require_name("example", name, [*SHAPES, *bundled_names()])
    if name in SHAPES:
        return {"table": shape(name)}
    return {"table": table_of(read_upload(Path(TABLES, f"{name}.csv").read_bytes()), name)}


def upload(name: str, content: str, flags: str) -> Json:
    """Return the table in a file that the learner has opened or pasted, given as base 64."""
    data = read_upload(b64decode(content), flags)
    return {"table": table_of(data, name), "notes": data.notes}


def show(table: Json, settings: Json, lesson: Json) -> Json:
    """Return all that the page draws: each class's style, each tree, and the current step."""
    require_small(table)
    ranks = class_ranks(Schema((), tuple(table["classes"])))
    styles = [{"colour": colour(r), "tint": tint(colour(r)), "marker": marker(r)} for r in ranks]
    reply: Json = {"styles": styles, "trees": [], "remark": remark(table)}
    try:
        for run, root in current_trees(table, settings, lesson):
            box = settings["box"]
            view = View(run.training, settings["x"], settings["y"], box) if box else None
            reply["trees"].append(tree_json(run, root, view))
            reply["slice"] = slice_text(view) if view else ""
            if settings["mode"] == "code":
                reply["code"] = code_json(run, view, lesson)
            elif settings["mode"] != "play":
                reply["step"] = step_json(run, view, settings, lesson)
    except MdtreeError as error:
        reply |= {"trees": [], "remark": str(error)}
    return reply


def remark(table: Json) -> str:
    """Return what is unusual about the training rows, if anything is."""
    rows = {number: row for number, row in enumerate(table["rows"], 1) if not row["held"]}
    if not rows:
        return "there are no training rows yet; add some, of at least two classes"
    if len({row["label"] for row in rows.values()}) == 1:
        return "every training row is of one class, so the tree is one leaf; add another class"
    first: dict[Any, int] = {}
    for number, row in rows.items():
        twin = first.setdefault(tuple(row["cells"]), number)
        if rows[twin]["label"] != row["label"]:
            return f"rows {twin} and {number} coincide but differ in class; no test separates them"
    return ""


def slice_text(view: View) -> str:
    """Return the values at which the attributes off the plane are held."""
    names = view.training.schema.names
    return listed((f"{names[a]} = {cell_text(value)}" for a, value in view.fixed.items()), 4)


def current_trees(table: Json, settings: Json, lesson: Json) -> list[tuple[Run, Node]]:
    """Return the one or two trees on the page. In a lesson, the tree may be unfinished."""
    if all(row["held"] for row in table["rows"]):
        return []
    first = run_of(table, settings, settings["algorithm"])
    if settings["mode"] in ("step", "try"):
        index = step_index(first, settings)
        is_pruning = len(first.recorder.paths) <= index < step_count(first, settings) - 1
        is_hidden = settings["mode"] == "try" and not lesson.get("revealed")
        return [(first, steps.tree_after(first, index + (not is_pruning and not is_hidden)))]
    is_paired = settings["mode"] == "play" and settings["second"]
    runs = [first, run_of(table, settings, settings["second"])] if is_paired else [first]
    return [(run, run.history.root) for run in runs]


def step_count(run: Run, settings: Json) -> int:
    """Return the number of steps: the searches, the pruner's decisions, and the finished tree."""
    if settings["mode"] == "try":
        return max(1, len(run.recorder.paths))
    return len(run.recorder.paths) + len(steps.pruning_steps(run)) + 1


def step_index(run: Run, settings: Json) -> int:
    """Return the step that the page asks for, or the last one if the tree has fewer now."""
    return min(int(settings["step"]), step_count(run, settings) - 1)


def step_json(run: Run, view: View | None, settings: Json, lesson: Json) -> Json:
    """Return the current step, with its place among the others."""
    paths, index, count = run.recorder.paths, step_index(run, settings), step_count(run, settings)
    place = {"index": index, "count": count, "paths": list(map(path_text, paths))}
    if index < len(paths) and settings["mode"] == "try":
        return place | steps.trial_json(run, paths[index], lesson.get("trial", {}), view)
    if index < len(paths):
        return place | steps.growing_json(run, paths[index], view)
    if index < count - 1:
        return place | steps.pruning_json(run, index - len(paths))
    return place | {"title": "The finished tree"}


def code_json(run: Run, view: View | None, lesson: Json) -> Json:
    """Return where the running code stands after one more move, if the table is small enough."""
    if not is_small(run.training):
        most = f"{SMALL_ROWS} training rows and {SMALL_NUMERIC_ATTRIBUTES} numeric attributes"
        return {"at": 0, "frames": [], "limit": most}
    return Debugger(run, view, lesson.get("at", 0), lesson.get("move", "node")).moved()


def diagrams(table: Json, settings: Json, lesson: Json) -> Json:
    """Return each tree in DOT, with the path of each box, and as SVG if Graphviz is here."""
    drawn = []
    for run, root in current_trees(table, settings, lesson):
        diagram = diagram_of(root, DiagramOptions(run.schema))
        caption = [line for line in diagram.caption if line.startswith(("Cut short", "Left out"))]
        dot, svg = dot_of(diagram._replace(caption=caption), horizontal=False), None
        with DRAWING, suppress(MdtreeError):
            svg = render(dot, "svg").decode()
        drawn.append({"dot": dot, "svg": svg, "paths": list(map(path_text, diagram.boxes))})
    return {"diagrams": drawn}


def take_away(table: Json, settings: Json) -> Json:
    """Return the link and, if there is a tree, its files and its command."""
    reply: Json = {"link": sharing.link_of(table, settings), "commands": [], "files": []}
    with suppress(MdtreeError):
        for run, _ in current_trees(table, settings | {"mode": "play"}, {}):
            reply["commands"].append(sharing.command_of(run))
            reply["files"] = [sharing.table_file(run, held) for held in (False, True)]
    return reply


def notes(table: Json, settings: Json) -> Json:
    """Return the page that `mdtree explain` writes. In a browser it has no pictures."""
    run = run_of(table, settings, settings["algorithm"])
    document = explain(run.data, settings["algorithm"], **run.options)
    if sys.platform == "emscripten":
        document = replace(document, blocks=[b for b in document.blocks if type(b) is not Figure])
    with DRAWING:
        return {"html": document.render("html")}


QUESTIONS: dict[str, Callable[..., Json]] = {
    "example": example,
    "upload": upload,
    "restore": sharing.restored,
    "hold": lambda labels: {"held": hold_out(labels, test_share=0.25, seed=0)[1]},
    "show": show,
    "diagrams": diagrams,
    "take away": take_away,
    "notes": notes,
}
