"""A sheet as a page to fill in, offline. page.js keeps and saves what the student types."""

import html
import json
import re
from collections.abc import Mapping, Sequence
from hashlib import pbkdf2_hmac
from importlib.resources import files

from mdtree.classroom.roster import Student
from mdtree.classroom.worksheets.paper import Blank, Paper
from mdtree.classroom.worksheets.sheet import sheet
from mdtree.classroom.worksheets.variants import Variant
from mdtree.explanation.document import Document
from mdtree.explanation.formats.html import html_fragment

ITERATIONS = 10_000  # of the hash that stands for an id, to slow down guessing


def form_html(variant: Variant, key: Paper, owner: str, is_practice: bool = False) -> str:
    """Return a sheet's HTML, with an input in place of each blank."""
    inputs: list[str] = []

    def placeholder(blank: Blank) -> str:
        inputs.append(input_html(blank, is_practice))
        return f"{variant.code}:{len(inputs) - 1}"

    document = sheet(variant, key, owner, placeholder)
    fragment = html_fragment(document.title, document.blocks)
    return re.sub(rf"{variant.code}:(\d+)", lambda found: inputs[int(found[1])], fragment)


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
        return f'<input {attributes} data-size="{blank.size}" maxlength="100"{hint}>'
    choices = map(html.escape, ["", *blank.choices])
    options = "".join(f'<option value="{choice}">{choice}</option>' for choice in choices)
    return f"<select {attributes}>{options}</select>"


def own_page(variant: Variant, key: Paper, student: Student, working: Document | None) -> str:
    """Return one student's page. With the `working` to show, it is a practice sheet."""
    form = form_html(variant, key, str(student), is_practice=working is not None)
    shown = html_fragment(working.title, working.blocks) if working else ""
    data = {"variant": variant.code, "id": student.id, "practice": bool(shown)}
    return page(variant.title, data, form, shown)


def class_page(title: str, forms: Mapping[str, str], codes: Mapping[str, str], salt: str) -> str:
    """Return one page that holds every sheet, and finds a student's by a hash of their id.

    `forms` has each variant's HTML by its code, and `codes` has each id's variant. Lines that
    several sheets share are stored once. Everything is sorted, to hide the roster's order.
    """
    lines = sorted({line for form in forms.values() for line in form.split("\n")})
    place = {line: i for i, line in enumerate(lines)}
    sheets = {code: [place[line] for line in form.split("\n")] for code, form in forms.items()}
    hashes = {
        pbkdf2_hmac("sha256", id.encode(), salt.encode(), ITERATIONS, 8).hex(): code
        for id, code in codes.items()
    }
    data = {"lines": lines, "sheets": sheets, "hashes": hashes}
    return page(title, {**data, "salt": salt, "iterations": ITERATIONS})


def page(title: str, data: Mapping[str, object], body: str = "", working: str = "") -> str:
    """Fill in page.html. The data cannot end its script element, since it has no < sign."""
    texts = {name: read(f"page.{name}") for name in ("css", "js")}
    as_json = json.dumps(data, sort_keys=True, separators=(",", ":")).replace("<", "\\u003c")
    fields = {"title": html.escape(title), "data": as_json, "body": body, "working": working}
    return read("page.html").format(**texts, **fields)


def read(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def page_to_print(title: str, forms: Sequence[str]) -> str:
    """Return every sheet in one file, to print in one go. Each starts on a new side."""
    return page(title, {}, "\n".join(f'<div class="side">{form}</div>' for form in forms))
