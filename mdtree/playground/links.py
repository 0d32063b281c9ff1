"""The link that holds a learner's table and settings. It is a stored format."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from math import isfinite

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files.entries import all_differ, entries, entry, require
from mdtree.fitting.options import ALGORITHMS
from mdtree.playground.answers import TABS
from mdtree.playground.growing import ENSEMBLES
from mdtree.playground.tables import Json, require_small
from mdtree.show.palette import class_ranks

VERSION = "v1"  # of the link, which docs/playground.md describes
MOST_BYTES = 20_000_000  # in a request, or in a link once it is unpacked


def link_of(table: Json, settings: Json) -> str:
    """Return the part of a link that follows its "#".

    A link never carries code, so it cannot name the learner's own algorithm, or the original.
    """
    for place, usual in [("algorithm", "id3"), ("second", "")]:
        if settings[place] not in ALGORITHMS:
            settings = settings | {place: usual}
    rows = [{part: row[part] for part in ("cells", "label", "held")} for row in table["rows"]]
    saved = {"table": table | {"rows": rows}, "settings": settings}
    packed = zlib.compress(json.dumps(saved, separators=(",", ":")).encode(), 9)
    return f"{VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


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
    entry(table, "name", str)
    entry(table, "declared", bool)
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
    entry(settings, "options", dict)
    entry(settings, "planeOnly", bool)
    require(settings["mode"] in TABS and settings["step"] >= 0, "mode")
    if settings["box"]:
        left, right, bottom, top = settings["box"]
        numeric = {column["name"] for column in table["columns"] if column["numeric"]}
        require(left < right and bottom < top and {settings["x"], settings["y"]} <= numeric, "plot")
