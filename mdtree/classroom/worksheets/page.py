"""A sheet as a page to fill in, offline. page.js keeps and saves what the student types."""

import html
import json
import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import pbkdf2_hmac

from mdtree.classroom.roster import by_any_id
from mdtree.classroom.worksheets import template
from mdtree.classroom.worksheets.paper import Blank
from mdtree.classroom.worksheets.questions import Variant
from mdtree.classroom.worksheets.sheet import sheet
from mdtree.classroom.worksheets.stored import Worksheets
from mdtree.explanation.formats.html import html_fragment

ITERATIONS = 10_000  # of the hash that stands for an id, to slow down guessing
IMPORT = 'import { checkAnswer } from "./checking.js";'  # a page is one file, so we paste that in


def form_html(variant: Variant, owner: str, is_practice: bool = False) -> str:
    """Return a sheet's HTML, with an input in place of each blank.

    A document cannot hold HTML. So each blank is first written as the sheet's code and a number.
    """
    code = variant.entry.code
    inputs: list[str] = []

    def placeholder(blank: Blank) -> str:
        inputs.append(input_html(blank, is_practice))
        return f"{code}:{len(inputs) - 1}"

    fragment = html_fragment(variant.title, sheet(variant, owner, placeholder).blocks)
    return re.sub(rf"{code}:(\d+)", lambda found: inputs[int(found[1])], fragment)


def input_html(blank: Blank, is_practice: bool) -> str:
    """Return the input for a blank. Only a practice sheet's says what the answer is."""
    name = html.escape(blank.key)
    attributes = f'name="{name}" aria-label="{name}"'
    if is_practice:
        right = blank.right if blank.choices else blank.right[:1]
        check = {"right": right, "tolerance": blank.tolerance, "mistakes": blank.mistakes}
        attributes += f' data-check="{html.escape(json.dumps(check))}"'
    if not blank.choices:
        hint = ' placeholder="' + ", ".join("·" * blank.size) + '"' if blank.size > 1 else ""
        attributes += f' data-dash="{blank.dash}"' if blank.dash else ""
        return f'<input {attributes} data-size="{blank.size}" maxlength="100"{hint}>'
    choices = map(html.escape, ["", *blank.choices])
    options = "".join(f'<option value="{choice}">{choice}</option>' for choice in choices)
    return f"<select {attributes}>{options}</select>"


def class_page(sheets: Worksheets, forms: Mapping[str, str]) -> str:
    """Return one page that holds every variant's form, and finds a student's by a hash of their id.

    Lines that several sheets share are stored once. Everything is sorted, to hide the roster's
    order.
    """
    lines = sorted({line for form in forms.values() for line in form.split("\n")})
    place = {line: i for i, line in enumerate(lines)}
    places = {code: [place[line] for line in form.split("\n")] for code, form in forms.items()}
    codes, salt = {entry.student.id: entry.code for entry in sheets.entries}, sheets.secret_check
    owners = by_any_id(entry.student for entry in sheets.entries)
    with ThreadPoolExecutor() as threads:  # hashing is slow, and can use every core
        hashed = threads.map(lambda id: id_hash(id, salt), owners)
    hashes = {each: codes[student.id] for each, student in zip(hashed, owners.values())}
    finding = {"hashes": hashes, "salt": salt, "iterations": ITERATIONS}
    return page(sheets.title, "", "", lines=lines, sheets=places, **finding)


def id_hash(id: str, salt: str) -> str:
    """Return the hash that stands for a student's id. page.js works out the same one."""
    return pbkdf2_hmac("sha256", id.encode(), salt.encode(), ITERATIONS, dklen=8).hex()


def page(title: str, body: str = "", working: str = "", **data: object) -> str:
    """Fill in page.html. The `data` is for page.js. It has no < sign, so it cannot end a script."""
    script = template("page.js").replace(IMPORT, template("checking.js"))
    as_json = json.dumps(data, sort_keys=True, separators=(",", ":")).replace("<", "\\u003c")
    fields = {"title": html.escape(title), "data": as_json, "body": body, "working": working}
    return template("page.html").format(css=template("page.css"), js=script, **fields)
