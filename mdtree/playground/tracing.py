"""A small debugger, which shows the real source of an algorithm as it runs.

It keeps nothing between requests. For each move it grows the tree again under `sys.settrace`,
counts the lines as they run, and stops at the right one. The same rows always give the same count.
"""

import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from textwrap import dedent, shorten
from types import CodeType, FrameType
from typing import Any

import mdtree
from mdtree.algorithms.plane import Plane
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.explanation.context import name_of
from mdtree.explanation.wording import brief, mix_text
from mdtree.fitting.digits import roundings
from mdtree.fitting.job import SMALL_NUMERIC_ATTRIBUTES, SMALL_ROWS, is_small, prepare
from mdtree.maths.tag import EQUATIONS
from mdtree.playground.tables import Json
from mdtree.playground.trees import Run
from mdtree.playground.view import View
from mdtree.show.text import counted, summary_text
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.nodes import Node
from mdtree.tree.splits import Quadrant, Split

PACKAGE = os.path.dirname(mdtree.__file__) + os.sep
FOLDERS = {"maths", "data", "tree", "algorithms", "extensions"}
MOST_ITEMS = 12  # of a list, in the value of a variable


WORDING: dict[Any, Callable[[Any, Schema], str]] = {  # how to write each kind of value
    float: lambda number, _: brief(number),
    int | str | None: lambda value, _: repr(value),
    Sample: lambda rows, schema: f"{counted(rows.weight, 'row')}: {mix_text(rows.counts, schema)}",
    Split: lambda split, schema: name_of(next(roundings(split), split), schema),
    Candidate: lambda c, schema: f"{readable(c.split, schema)}, with score {brief(c.score)}",
    Choice: lambda choice, schema: f"{readable(choice.winner, schema)}, as {choice.reason}",
    Node: lambda node, _: f"a tree of {summary_text(node)}",
    Plane: lambda p, schema: f"the plane of {schema.names[p.x]} and {schema.names[p.y]}",
    list | tuple | set | dict: lambda items, schema: readable_items(items, schema),
}


class Stopped(Exception):
    """The signal that ends the run when the debugger has reached its line."""


def code_json(run: Run, view: View, lesson: Json) -> Json:
    """Return the calls in progress after one more move, or none if the tree is finished by then."""
    if not is_small(run.training):
        most = f"{SMALL_ROWS} training rows and {SMALL_NUMERIC_ATTRIBUTES} numeric attributes"
        return {"at": 0, "frames": [], "limit": most}
    debugger = Debugger(run, view, lesson.get("at", 0), lesson.get("move", "node"))
    algorithm = replace(run.algorithm)  # a new one, which has not yet made its judge
    learner, training, pruner, watch = prepare(run.data, algorithm)
    earlier = sys.gettrace()
    sys.settrace(debugger.on_call)
    try:
        learner.learn(training, pruner, watch)
    except Stopped as stop:
        return dict(stop.args[0])
    finally:
        sys.settrace(earlier)
    return {"at": debugger.count + 1, "frames": []}


class Debugger:
    """A tracer that runs to stop number `at`, and then makes one move, such as "over" or "into"."""

    def __init__(self, run: Run, view: View, at: int, move: str) -> None:
        self.run, self.view, self.at, self.move = run, view, at, move
        self.count, self.depth, self.line = 0, 0, 0
        self.is_new_call = False

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        """Follow a call only if it is to one of the functions that we show."""
        if not is_shown(frame):
            return None
        self.is_new_call = frame.f_lineno == frame.f_code.co_firstlineno  # not a resumed generator
        return self.on_event

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        """Count a stop before each line, and when an equation or a test's score is returned."""
        code = frame.f_code
        is_scored = isinstance(value, Candidate) and not code.co_flags & inspect.CO_GENERATOR
        if event == "line" or event == "return" and (is_scored or equations_of(code)):
            self.count += 1
            if self.count == self.at:
                self.depth, self.line = len(calls(frame)), frame.f_lineno
            if self.count >= self.at and self.has_arrived(frame, event, is_scored):
                raise Stopped(self.snapshot(frame, {"returns": value} if event != "line" else {}))
        self.is_new_call = False
        return self.on_event

    def has_arrived(self, frame: FrameType, event: str, is_scored: bool) -> bool:
        """Return whether this stop is the end of the move."""
        if self.count == self.at:
            return self.move == "stay"
        if self.move in ("over", "out"):
            depth, has_moved = len(calls(frame)), frame.f_lineno != self.line or event != "line"
            return depth < self.depth or self.move == "over" and depth == self.depth and has_moved
        return {
            "equation": self.is_new_call and bool(equations_of(frame.f_code)),
            "node": self.is_new_call and frame.f_code.co_name == "candidates",
            "candidate": is_scored,
        }.get(self.move, True)

    def snapshot(self, frame: FrameType, returned: Json) -> Json:
        """Return each call in progress, with the current rows, test and construction."""
        frames = calls(frame)
        variables = [dict(call.f_locals) for call in frames]
        variables[-1] |= returned
        line = variables[-1].get("line")  # an outer call may still hold LAC's previous line
        shown = [self.frame_json(call, names) for call, names in zip(frames, variables)]
        nodes = [i for i, call in enumerate(frames) if call.f_code.co_name == "grow"]
        names = {k: v for scope in variables[max(nodes, default=0) :] for k, v in scope.items()}
        sample = variables[nodes[-1]]["sample"] if nodes else self.run.training
        stop = {"at": self.count, "frames": shown, "rows": self.run.rows_of(sample)}
        return stop | self.picture({"split": line} | names)

    def picture(self, names: Json) -> Json:
        """Return the test and the construction that these variables hold, to draw on the plot."""
        split = names["split"]
        if not isinstance(split, Split):
            is_je = {"x", "y", "corner"} <= {*names}
            split = Quadrant(names["x"], names["y"], names["corner"]) if is_je else None
        built = names.get("construction") or names.get("fit")
        if "means" in names or not built and "rectangles" in names:  # it is being built now
            built = names
        plane = names.get("plane")
        marks = self.view.marks(built, (plane.x, plane.y) if plane else names.get("attributes", ()))
        test = split and {"text": readable(split, self.run.schema), **self.view.boundary(split)}
        return {"marks": marks, "test": test}

    def frame_json(self, frame: FrameType, names: Json) -> Json:
        """Return one call: its source, the line that it has reached, and its variables."""
        code, schema = frame.f_code, self.run.data.schema
        source, first = inspect.getsourcelines(code)
        values = {name: readable(value, schema) for name, value in names.items() if name != "self"}
        for name in ("attribute", "x", "y"):
            if type(names.get(name)) is int:
                values[name] += f" ({schema.names[names[name]]})"
        return {
            "function": code.co_name,
            "file": code.co_filename.removeprefix(PACKAGE).replace(os.sep, "/"),
            "source": dedent("".join(source)).splitlines(),
            "first": first,
            "line": frame.f_lineno,
            "equations": equations_of(code),
            "variables": list(values.items()),
        }


@cache
def equations_of(code: CodeType) -> list[str]:
    """Return the numbers of the equations that a function's code stands for."""
    return [n for n, function in EQUATIONS.items() if getattr(function, "__code__", None) is code]


def is_shown(frame: FrameType) -> bool:
    """Return whether a call is to a named function in the code that learns a tree."""
    folder = frame.f_code.co_filename.removeprefix(PACKAGE).partition(os.sep)[0]
    return folder in FOLDERS and not frame.f_code.co_name.startswith("<")


def calls(frame: FrameType | None) -> list[FrameType]:
    """Return the calls in progress that we show, with the outermost first."""
    return [] if frame is None else calls(frame.f_back) + [frame] * is_shown(frame)


def readable(value: Any, schema: Schema) -> str:
    """Return a variable's value as a person would write it.

    >>> readable([(5.0, 9.0), 0.940286], Schema((), ()))
    '[(5, 9), 0.9403]'
    """
    for kind, words in WORDING.items():
        if isinstance(value, kind):
            return words(value, schema)
    return str(getattr(value, "__name__", f"a {type(value).__name__}"))


def readable_items(items: Any, schema: Schema) -> str:
    """Return the first items of a collection. Those of a dict or a named tuple have their names."""
    named = items._asdict() if hasattr(items, "_asdict") else items
    parts = [readable(item, schema) for item in islice(named, MOST_ITEMS)]
    if isinstance(named, dict):
        values = (readable(value, schema) for value in named.values())
        parts = [key.strip("'") + f": {value}" for key, value in zip(parts, values)]
    text = shorten(", ".join(parts), 240, placeholder=" …")
    text += f" … {len(items)} in all" * (len(items) > MOST_ITEMS)
    return f"[{text}]" if isinstance(items, list) else f"({text})"
