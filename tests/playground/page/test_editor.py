"""Changing the code: in the exported page's editor, and in a file that the served page follows."""

import json
import re
import shutil
from pathlib import Path

import playground_sites
import pytest
from playground_sites import (
    POINTS,
    ROOT,
    centre,
    choose,
    click,
    drag,
    expect,
    served,
    settle,
)
from test_answers import ask

ID3 = "mdtree/algorithms/id3.py"
MIDPOINT = "Threshold(attribute, midpoint(low, high))"
OPEN = "([file, text]) => import('./editor.js').then((editor) => editor.openEditor(file, text))"
SELECTED = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
CIRCLES = """
import mdtree
from dataclasses import dataclass
from math import dist

@dataclass(frozen=True)
class Circle(mdtree.Split):
    radius: float
    attributes = (0, 1)

    def branch(self, row):
        return int(dist(row, (5, 5)) > self.radius)

    def conditions(self, names):
        return [f"{how} {self.radius}" for how in ("within", "beyond")]

class Circles(mdtree.Algorithm):
    def candidates(self, sample):
        yield self.judge.try_split(Circle(3.1), sample)
"""


def thresholds(page, side):
    """Return the numbers in the tests of a tree."""
    text = page.text_content(f"#tree-{side} .outline")
    return {float(number) for number in re.findall(r"<= ([\d.]+)", text)}


def run(page, old, new):
    page.fill("#text", page.input_value("#text").replace(old, new))
    page.click("#run")


def test_the_exported_page_runs_the_learners_code(visit, site):
    page = visit(site)
    page.evaluate(OPEN, [ID3, MIDPOINT])  # this does not wait for Python
    assert MIDPOINT in page.locator("#text").evaluate(SELECTED)
    settle(page)
    choose(page, "diagonal", 60)
    expect(page.locator("#tree-0 .outline")).not_to_contain_text(re.compile("^$|Y <= 2.6"))
    original, source = page.text_content("#tree-0 .outline"), page.input_value("#text")
    midpoints = thresholds(page, 0)
    run(page, MIDPOINT, "Threshold(attribute, low)")
    expect(page.locator("#tree-0 .outline")).not_to_have_text(original)
    rows = page.evaluate("import('./state.js').then(({state}) => state.table.rows)")
    values = {cell for row in rows for cell in row["cells"]}
    assert thresholds(page, 0) <= values and not midpoints <= values
    expect(page.locator("#changed")).to_contain_text(ID3)
    click(page, "#compare")
    expect(page.locator("#tree-1 .outline")).to_have_text(original)
    with page.expect_download() as download:
        page.click("#save-file")
    assert "Threshold(attribute, low)" in download.value.path().read_text("utf-8")

    line = source[: source.index(MIDPOINT)].count("\n") + 1
    run(page, "(attribute, low)", "(attribute, lwo)")
    expect(page.locator("#outcome")).to_contain_text(f"line {line} of {ID3}: this line uses a name")
    expect(page.locator("#lines .wrong")).to_contain_text("lwo")

    drag(page, centre(page.locator(POINTS).first), 30, 30)
    moved = page.evaluate("import('./state.js').then(({state}) => state.table.rows[0].cells)")
    page.fill("#text", page.input_value("#text").replace("lwo", "sum(iter(int, 1))"))
    page.reload()  # the endless loop is kept, and starts
    page.click("#stop", timeout=90_000)
    click(page, "#edit-again")
    expect(page.locator("#text")).to_have_value(re.compile("iter.int, 1"))
    click(page, "#restore")
    expect(page.locator("#text")).to_have_value(source)
    expect(page.locator("#tree-0 h2")).to_contain_text("leaves")
    now = page.evaluate("import('./state.js').then(({state}) => state.table.rows[0].cells)")
    assert now == moved != rows[0]["cells"]

    click(page, "#template")
    expect(page.locator("#tree-0 h2")).to_contain_text(re.compile("Mine.*leaves"))
    run(page, "split = ", "print('mean', round(mean, 3)); split = ")
    expect(page.locator("#printed")).to_contain_text("mean")
    mean = float(page.text_content("#printed").split()[-1])
    assert 0 < mean < 10
    click(page, "#modes [value=code]", "#moves [value=candidate]", "#edit")
    expect(page.locator("#files")).to_have_value("mine.py")
    click(page, "#share")
    expect(page.locator("#link-note")).to_contain_text("does not hold your code")
    link = ask("restore", link=page.input_value("#link").partition("#")[2])
    assert link["settings"]["algorithm"] == "id3" and "mine" not in json.dumps(link)


def test_the_served_page_follows_the_files(visit, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "mdtree", tmp_path / "mdtree")
    monkeypatch.setattr(playground_sites, "ROOT", tmp_path)
    monkeypatch.delenv("MDTREE_SHORTCUTS", raising=False)
    mine, id3 = tmp_path / "mine.py", tmp_path / ID3
    mine.write_text(CIRCLES)
    with served("-a", "mine.py:Circles") as address:
        page = visit(address)
        settle(page)
        page.select_option("#examples", "rings")
        expect(page.locator("#tree-0 .outline")).to_contain_text("within 3.1: A (30 rows)")
        width = page.locator("#data-0 .regions path").first.bounding_box()["width"]
        frame = page.locator("#data-0 .plot > g > g > rect").bounding_box()["width"]
        assert width == pytest.approx(frame * 0.6, 0.1)
        mine.write_text(CIRCLES.replace("3.1", "2.1"))
        expect(page.locator("#tree-0 .outline")).to_contain_text("within 2.1")
        mine.write_text(CIRCLES.replace("3.1))", "3.1)").replace("sample)\n", "sample\n"))
        expect(page.locator("#message")).to_contain_text("line 19 of mine.py: Python cannot read")
        mine.write_text(CIRCLES.replace("yield", "while True: pass\n        yield"))
        page.click("#stop")
        expect(page.locator("#message")).to_contain_text("line 19 of mine.py: the code was stopped")
        mine.write_text(CIRCLES)
        expect(page.locator("#changed")).to_be_hidden()

        click(
            page,
            "#algorithms [value=id3]",
            "#modes [value=code]",
            "#moves [value=candidate]",
            "#edit",
        )
        expect(page.locator("#where")).to_contain_text(str(Path(id3).resolve()))
        expect(page.locator("#text")).not_to_be_editable()
        expect(page.locator("#tree-0 .outline")).to_contain_text("<=")
        original = page.text_content("#tree-0 .outline")
        id3.write_text(
            id3.read_text("utf-8").replace(MIDPOINT, "Threshold(attribute, low)"), "utf-8"
        )
        click(page, "#compare")
        expect(page.locator("#tree-1 .outline")).to_have_text(original)
        expect(page.locator("#tree-0 .outline")).not_to_have_text(original)

        stranger = visit(address.partition("?")[0])  # who does not know the key
        settle(stranger)
        assert "Circle" not in stranger.evaluate(
            "import('./python.js').then(({post}) => post('source')).then(JSON.stringify)"
        )
        expect(stranger.locator("#algorithms [value=mine]")).to_be_hidden()
