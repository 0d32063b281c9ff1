"""One call in progress, as the debugger shows it: its source, and its variables in words."""

import inspect
from collections.abc import Callable
from functools import cache
from itertools import islice
from textwrap import dedent, shorten
from types import CodeType, FrameType
from typing import Any

from mdtree.algorithms.plane import Plane
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.explanation.candidate_table import ranked
from mdtree.explanation.context import name_of
from mdtree.explanation.wording import brief, mix_text
from mdtree.fitting.digits import roundings
from mdtree.maths.tag import EQUATIONS
from mdtree.playground.source import file_of
from mdtree.playground.tables import Json
from mdtree.show.text import counted, summary_text
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.nodes import Node
from mdtree.tree.splits import Split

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


def frame_json(frame: FrameType, extra: Json, schema: Schema) -> Json:
    """Return a call's source, the line that it has reached, and its variables with some `extra`."""
    code, variables = frame.f_code, extra | dict(frame.f_locals)
    values = {name: readable(value, schema) for name, value in variables.items() if name != "self"}
    for name in ("attribute", "x", "y"):
        if type(variables.get(name)) is int and variables[name] in range(len(schema.names)):
            values[name] += f" ({schema.names[variables[name]]})"
    source, first = source_of(code)
    return {
        "function": code.co_name,
        "file": file_of(code.co_filename),
        "source": source,
        "first": first,
        "line": frame.f_lineno,
        "equations": equations_of(code),
        "variables": [pair for pair in values.items() if pair[0].isidentifier()],
    }


@cache
def source_of(code: CodeType) -> tuple[list[str], int]:
    """Return a function's lines, and the number of the first."""
    lines, first = inspect.getsourcelines(code)
    return dedent("".join(lines)).splitlines(), first


@cache
def equations_of(code: CodeType) -> list[str]:
    """Return the numbers of the equations that a function's code stands for."""
    return [n for n, function in EQUATIONS.items() if getattr(function, "__code__", None) is code]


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
    if len(items) > 1 and all(isinstance(item, Candidate) for item in items):
        leaders = [readable(each, schema) for each in ranked(items, best(items).winner)[:3]]
        more = " …" if len(items) > 3 else ""
        return f"{len(items)} candidates, best first: {'; '.join(leaders)}{more}"
    named = items._asdict() if hasattr(items, "_asdict") else items
    parts = [readable(item, schema) for item in islice(named, MOST_ITEMS)]
    if isinstance(named, dict):
        values = (readable(value, schema) for value in named.values())
        parts = [key.strip("'") + f": {value}" for key, value in zip(parts, values)]
    text = shorten(", ".join(parts), 240, placeholder=" …")
    text += f" … {len(items)} in all" * (len(items) > MOST_ITEMS)
    return f"[{text}]" if isinstance(items, list) else f"({text})"
