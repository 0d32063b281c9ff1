"""What a learner takes away: the table as a file, the command that grows its tree, and notes."""

import json
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import mdtree
from mdtree.classroom.spreadsheet import as_cell, csv_text
from mdtree.data.values import number_text
from mdtree.errors import MdtreeError
from mdtree.explanation.blocks import Figure
from mdtree.inputs.cells import notation_of
from mdtree.inputs.table import flag_for
from mdtree.playground import source
from mdtree.playground.ensembles import grown_ensemble
from mdtree.playground.growing import Setup, setups_of, time_limit
from mdtree.playground.links import link_of
from mdtree.playground.opening import read_upload
from mdtree.playground.tables import Json, is_same


def take_away(table: Json, settings: Json) -> Json:
    """Return the link and, if there is a tree, its files and its command."""
    reply: Json = {"link": link_of(table, settings), "commands": [], "files": []}
    with suppress(MdtreeError):
        for setup in setups_of(table, settings, with_second=settings["second"] != source.ORIGINAL):
            reply["commands"].append(command_of(setup, settings))
            reply["files"] = [table_file(setup, held) for held in (False, True)]
    return reply


def notes(table: Json, settings: Json) -> Json:
    """Return the page that `mdtree explain` writes. In a browser it has no pictures."""
    [setup] = setups_of(table, settings, with_second=False)
    if settings.get("ensemble"):
        document = grown_ensemble(setup, settings["ensemble"], settings["trees"]).explain()
    else:
        algorithm = source.algorithm_named(setup.name)
        document = mdtree.explain(setup.data, algorithm, progress=time_limit(), **setup.options)
    if sys.platform == "emscripten":
        document = replace(document, blocks=[b for b in document.blocks if type(b) is not Figure])
    return {"html": document.render("html")}


def table_file(setup: Setup, held: bool) -> tuple[str, str]:
    """Return the name and the text of a file of the training rows, or of the held-out rows.

    The file is CSV, unless the table's categories are in an order that only ARFF can declare.
    """
    table, schema, stem = setup.table, setup.all_rows.schema, "held-out" if held else "playground"
    columns = [texts_of(setup, a) or cells for a, cells in enumerate(setup.all_rows.columns)]
    pairs = zip(zip(*columns), table["rows"])
    rows = [[*cells, table["classes"][row["label"]]] for cells, row in pairs if row["held"] == held]
    if not table["declared"]:
        rows = [["?" if cell is None else cell for cell in row] for row in rows]
        return f"{stem}.csv", csv_text([[*schema.names, schema.target], *rows])
    schema = schema if held else setup.data.schema
    kinds = [*((a.name, a.values) for a in schema.attributes), (schema.target, schema.classes)]
    lines = [f"@relation {stem}"]
    for name, values in kinds:
        kind = "numeric" if values is None else "{" + arff_row(values) + "}"
        lines.append(f"@attribute {arff_row([name])} {kind}")
    return f"{stem}.arff", "\n".join([*lines, "@data", *map(arff_row, rows), ""])


def texts_of(setup: Setup, attribute: int) -> list[str]:
    """Return a column of dates, durations or ordered categories as text, or else an empty list.

    They must stay as numbers in ARFF, or if a spreadsheet would take one for a formula.
    """
    column = setup.data.schema.attributes[attribute]
    if setup.table["declared"] or not notation_of(column).scale:
        return []
    texts = [column.text(cell) for cell in setup.all_rows.columns[attribute]]
    return texts if all(as_cell(text) == text for text in texts) else []


def arff_row(cells: Sequence[object]) -> str:
    """Return some values as ARFF writes them."""
    return ",".join("?" if c is None else json.dumps(c, ensure_ascii=False) for c in cells)


def command_of(setup: Setup, settings: Json) -> str:
    """Return the command that grows the same tree from the downloaded table."""
    name, text = table_file(setup, held=False)
    algorithm = (source.own_algorithm or "mine.py") if setup.name == source.MINE else setup.name
    words = ["mdtree", "fit", name, "-a", algorithm]
    ensemble = {settings["ensemble"]: settings["trees"]} if settings.get("ensemble") else {}
    for option, value in (ensemble | setup.options).items():
        value = value if isinstance(value, str) else number_text(value)
        words += [flag_for(option), value]
    return shlex.join([*words, *reading_flags(setup, name, text)])


def reading_flags(setup: Setup, name: str, text: str) -> list[str]:
    """Return the flags that make mdtree read the downloaded file as the page's table."""
    with suppress(MdtreeError):
        if is_same(read_upload(text.encode()), setup.data):
            return []
    schema = setup.data.schema  # the reader would guess wrongly, so say what each column is
    flags = ["--target", str(as_cell(schema.target))]
    if name.endswith(".csv"):
        flags += ["--header", "--decimal", "point", "--as-typed", str(as_cell(schema.target))]
        for i, attribute in enumerate(schema.attributes):
            column, levels = str(as_cell(attribute.name)), notation_of(attribute).levels
            if levels and texts_of(setup, i):
                flags += ["--ordered", f"{column}={','.join(levels)}"]
            else:
                flags += ["--numeric" if attribute.is_numeric else "--as-typed", column]
    return flags
