"""What a learner takes away: a link, the table as a file, and the command that grows the tree."""

import json
import shlex
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from math import isfinite
from typing import Any

from mdtree.classroom.spreadsheet import as_cell, csv_text
from mdtree.data.schema import Schema
from mdtree.data.values import number_text
from mdtree.errors import MdtreeError
from mdtree.files.entries import all_differ, entries, entry, require
from mdtree.fitting.options import ALGORITHMS
from mdtree.inputs.cells import notation_of
from mdtree.playground import source
from mdtree.playground.ensembles import ENSEMBLES
from mdtree.playground.tables import Json, is_same, read_upload, require_small
from mdtree.playground.trees import Setup, setups_of
from mdtree.show.palette import class_ranks

VERSION = "v1"  # of the link, which docs/playground.md describes
MOST_BYTES = 20_000_000  # in a request, or in a link once it is unpacked


def take_away(table: Json, settings: Json) -> Json:
    """Return the link and, if there is a tree, its files and its command."""
    if settings["second"] == source.ORIGINAL:
        settings = settings | {"second": ""}
    # A link never carries code, so it cannot name the learner's own algorithm.
    others = {"algorithm": "id3", "second": ""}
    linked = settings | {key: others[key] for key in others if settings[key] == source.MINE}
    reply: Json = {"link": link_of(table, linked), "commands": [], "files": []}
    with suppress(MdtreeError):
        for setup in setups_of(table, settings | {"mode": "play"}):
            run = Setup(**setup)
            reply["commands"].append(command_of(run, settings))
            reply["files"] = [table_file(run, held) for held in (False, True)]
    return reply


def link_of(table: Json, settings: Json) -> str:
    """Return the part of a link that follows its "#"."""
    rows = [{part: row[part] for part in ("cells", "label", "held")} for row in table["rows"]]
    text = json.dumps(
        {"table": table | {"rows": rows}, "settings": settings}, separators=(",", ":")
    )
    return f"{VERSION}.{urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip('=')}"


def read_link(link: str) -> Json:
    """Return the table and the settings in a link. Nothing in it is trusted."""
    version, _, packed = link.partition(".")
    if version != VERSION and version[:1] == "v" and version[1:].isdigit():
        raise MdtreeError("this link was made by a newer mdtree; upgrade mdtree to open it")
    try:
        unpacker = zlib.decompressobj()
        saved = json.loads(unpacker.decompress(urlsafe_b64decode(packed + "=="), MOST_BYTES))
        require(unpacker.eof, "it is cut short")
        usual_styles = class_ranks(Schema((), tuple(saved["table"]["classes"])))
        saved["table"].setdefault("styles", usual_styles)
        check_table(saved["table"])
        check_settings(saved["settings"], saved["table"])
        return {"table": saved["table"], "settings": saved["settings"]}
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, zlib.error) as error:
        raise MdtreeError("this link is damaged or cut short; ask for it again, whole") from error


def check_table(table: Json) -> None:
    """Refuse a table that the page could not have made."""
    require_small(table)
    columns, classes = entries(table, "columns", dict), entries(table, "classes", str)
    names = [entry(column, "name", str) for column in columns] + [entry(table, "target", str)]
    require(columns and classes and all_differ(names) and all_differ(classes), "bad names")
    require(all(c.get("unit") in (None, "date", "duration") for c in columns), "no such unit")
    require(len(entries(table, "styles", int)) == len(classes), "a class has no style")
    entry(table, "name", str), entry(table, "declared", bool)
    for row in entries(table, "rows", dict):
        require(entry(row, "label", int) in range(len(classes)), "no such class")
        entry(row, "held", bool)
        for column, cell in zip(columns, row["cells"], strict=True):
            is_right = cell is None or (isfinite(cell) if column["numeric"] else type(cell) is str)
            require(is_right and isinstance(column["order"], list), "a cell of the wrong kind")


def check_settings(settings: Json, table: Json) -> None:
    """Refuse settings that the page could not have made."""
    require({settings["algorithm"], settings["second"] or "id3"} <= {*ALGORITHMS}, "algorithm")
    require(settings.get("ensemble", "") in ("", *ENSEMBLES), "no such ensemble")
    entry(settings, "options", dict), entry(settings, "planeOnly", bool)
    require(settings["mode"] in ("play", "step", "try", "code") and settings["step"] >= 0, "mode")
    if settings["box"]:
        left, right, bottom, top = settings["box"]
        numeric = {column["name"] for column in table["columns"] if column["numeric"]}
        require(left < right and bottom < top and {settings["x"], settings["y"]} <= numeric, "plot")


def table_file(run: Setup, held: bool) -> tuple[str, str]:
    """Return the name and the text of a file of the training rows, or of the held-out rows.

    The file is CSV, unless the table's categories are in an order that only ARFF can declare.
    """
    table, schema, stem = run.table, run.all_rows.schema, "held-out" if held else "playground"
    columns = [written_column(run, attribute) for attribute in range(len(schema.names))]
    pairs = zip(zip(*columns), table["rows"])
    rows = [[*cells, table["classes"][row["label"]]] for cells, row in pairs if row["held"] == held]
    if not table["declared"]:
        rows = [["?" if cell is None else cell for cell in row] for row in rows]
        return f"{stem}.csv", csv_text([[*schema.names, schema.target], *rows])
    schema = schema if held else run.data.schema
    kinds = [*((a.name, a.values) for a in schema.attributes), (schema.target, schema.classes)]
    lines = [f"@relation {stem}"]
    for name, values in kinds:
        kind = "numeric" if values is None else "{" + arff_row(values) + "}"
        lines.append(f"@attribute {arff_row([name])} {kind}")
    return f"{stem}.arff", "\n".join([*lines, "@data", *map(arff_row, rows), ""])


def written_column(run: Setup, attribute: int) -> list[Any]:
    """Return a column's cells for a file: as the attribute writes them, or else as they are."""
    cells, column = run.all_rows.columns[attribute], run.schema.attributes[attribute]
    if not is_written_as_text(run, attribute):
        return list(cells)
    return [None if cell is None else column.text(cell) for cell in cells]


def is_written_as_text(run: Setup, attribute: int) -> bool:
    """Return whether a column holds dates, durations or ordered categories that are safe as text.

    They are not safe in ARFF, or if a spreadsheet would take one for a formula.
    """
    column = run.schema.attributes[attribute]
    texts = map(column.text, run.all_rows.columns[attribute])
    is_csv = not run.table["declared"]
    return is_csv and bool(notation_of(column).scale) and all(as_cell(t) == t for t in texts)


def arff_row(cells: Sequence[object]) -> str:
    """Return some values as ARFF writes them."""
    return ",".join("?" if c is None else json.dumps(c, ensure_ascii=False) for c in cells)


def command_of(run: Setup, settings: Json) -> str:
    """Return the command that grows the same tree from the downloaded table."""
    name, text = table_file(run, held=False)
    algorithm = (source.own_algorithm or "mine.py") if run.name == source.MINE else run.name
    words = ["mdtree", "fit", name, "-a", algorithm]
    ensemble = {settings["ensemble"]: settings["trees"]} if settings.get("ensemble") else {}
    for option, value in (ensemble | run.options).items():
        value = value if isinstance(value, str) else number_text(value)
        words += [f"--{option.replace('_', '-')}", value]
    return shlex.join([*words, *reading_flags(run, name, text)])


def reading_flags(run: Setup, name: str, text: str) -> list[str]:
    """Return the flags that make mdtree read the downloaded file as the page's table."""
    with suppress(MdtreeError):
        if is_same(read_upload(text.encode()), run.data):
            return []
    schema = run.data.schema  # the reader would guess wrongly, so say what each column is
    flags = ["--target", str(as_cell(schema.target))]
    if name.endswith(".csv"):
        flags += ["--header", "--decimal", "point", "--as-typed", str(as_cell(schema.target))]
        for i, attribute in enumerate(schema.attributes):
            column, levels = str(as_cell(attribute.name)), notation_of(attribute).levels
            if levels and is_written_as_text(run, i):
                flags += ["--ordered", f"{column}={','.join(levels)}"]
            else:
                flags += ["--numeric" if attribute.is_numeric else "--as-typed", column]
    return flags
