"""Pictures for a slide or a notebook: plots in the nodes, scores, steps, colours and fonts."""

import io
import json
import os
import re
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy
import pytest
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.patches import Rectangle
from matplotlib.path import Path as Outline
from matplotlib.transforms import Bbox
from PIL import Image

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.data.schema import Attribute, Schema
from mdtree.show.boxes import diagram_of
from mdtree.show.palette import RED
from mdtree.show.plots.canvas import blank_figure
from mdtree.show.plots.tree_figure import lay_out
from mdtree.show.render import render

ROOT = Path(__file__).parents[2]
GOLF, IRIS = mdtree.read("golf"), mdtree.read("iris")


def boxes(tree, **options):
    return diagram_of(tree.root, tree.diagram(**options).options).boxes


def words(svg):
    return re.findall(r">([^<>]+)</text>", svg.decode())


def drawn(tree, **options):
    picture, figure = tree.diagram(**options), blank_figure()
    lay_out(figure, [diagram_of(tree.root, picture.options)], picture.options.horizontal)
    return figure


def test_a_class_keeps_its_colour_whatever_the_order_of_the_rows():
    turned = Dataset(GOLF.rows[2:] + GOLF.rows[:2], GOLF.labels[2:] + GOLF.labels[:2])
    assert turned.schema.classes != GOLF.schema.classes
    first, second = (
        {box.heading: box.fill for box in boxes(mdtree.fit(data)).values() if not box.bars}
        for data in (GOLF, turned)
    )
    assert first == second and len(set(first.values())) == 2


@pytest.mark.parametrize(
    ("criterion", "notes"),
    [
        ("entropy", ("entropy 0.9403", "gain 0.2467")),
        ("gini", ("gini 0.4592", "gain 0.1163")),
        ("gain-ratio", ("entropy 0.9403", "gain 0.2467", "gain ratio 0.1564")),
    ],
)
def test_scores_of_a_grown_or_a_saved_tree(criterion, notes, tmp_path):
    tree = mdtree.fit(GOLF, criterion=criterion)
    tree.save(tmp_path / "golf.json")
    for either in tree, mdtree.load(tmp_path / "golf.json"):
        assert boxes(either, scores=True)[()].notes == notes


def test_scores_with_unknown_values_need_the_rows():
    data = Dataset([[1], [2], [3], [4], [None]], list("YYNNY"))
    tree = mdtree.fit(data)
    assert boxes(tree, scores=True)[()].notes[1] == "gain 0.8000"
    bare = mdtree.Tree(tree.schema, tree.root)
    assert boxes(bare, scores=True, data=data)[()].notes[1] == "gain 0.8000"
    with pytest.raises(MdtreeError, match="training rows"):
        bare.to_dot(scores=True)


def test_scores_follow_the_weights_even_if_the_table_is_given():
    tree = mdtree.fit(GOLF, weights=[3] + [1] * 13)
    notes = boxes(tree, scores=True, data=GOLF)[()].notes
    assert notes == boxes(tree, scores=True)[()].notes and notes[0] == "entropy 0.9887"  # 7 and 9
    gaps = Dataset([[1], [2], [None]], list("YNY"))
    with pytest.raises(MdtreeError, match="same rows and weights"):
        mdtree.fit(gaps, weights=[3, 1, 1]).to_dot(scores=True, data=gaps)


def test_a_heavy_row_is_a_larger_point():
    tree = mdtree.fit(mdtree.read("table-3.1"), "lac2", weights=[4] + [1] * 11)
    heavy, light, *_ = drawn(tree, plots=True).axes[0].collections[0].get_sizes()
    assert heavy == pytest.approx(4 * light)


def test_the_legend_shows_bars_for_plots_of_bars():
    [legend] = drawn(mdtree.fit(GOLF, max_depth=1), plots=True).legends
    assert [patch.get_hatch() or "" for patch in legend.findobj(Rectangle)[:2]] == ["", "///"]


def test_each_node_plots_its_own_rows():
    figure = drawn(mdtree.fit(IRIS, "nlac", max_depth=2), plots=True)
    rows = [
        sum(len(c.get_offsets()) for c in ax.collections if c.zorder == 3) for ax in figure.axes
    ]
    assert rows == [150, 100]


def test_the_legend_of_the_steps_tells_nothing_of_later_plots():
    data = Dataset([["a", 1], ["a", 2], ["a", 3], ["b", 1], ["b", 2], ["b", 3]], list("NNNPPN"))
    root = mdtree.fit(data).root
    plane = replace(root.children[1], split=mdtree.Line(1, 2, a=1, b=1, c=4), rounded=None)
    data = Dataset([[*row, row[1]] for row in data.rows], data.labels)
    tree = mdtree.Tree(data.schema, replace(root, children=(root.children[0], plane)))
    picture, figure = tree.diagram(plots=True, steps=True, data=data), blank_figure()
    lay_out(figure, picture.steps, horizontal=False)
    assert len(figure.axes) == 2 and not figure.legends[0].findobj(PathCollection)


@pytest.mark.filterwarnings("ignore:column")
def test_an_axis_of_dates_shows_dates():
    data = Dataset([[f"2024-03-{day}"] for day in (10, 12, 20, 22)], list("NNPP"))
    [svg] = mdtree.fit(data).diagram(plots=True).render("svg")
    assert {"2024-03-10", "2024-03-22"} <= set(words(svg))


def test_an_svg_with_plots_is_one_file_and_text_stays_text():
    data = Dataset([["$a$"], ["<b>"]], ["$x$", "_y"], ["R&D"])
    [svg] = mdtree.fit(data).diagram(plots=True).render("svg")
    assert {"$a$", "&lt;b&gt;", "$x$", "_y", "R&amp;D"} <= set(words(svg))
    assert not re.search(rb'href="(?!#|data:)', svg)


@pytest.mark.parametrize("options", [{"horizontal": True}, {"plots": True}], ids=str)
def test_nothing_overlaps_or_is_clipped(options):
    names = [f"the {name.replace('_', ' ')} of the flower, in centimetres" for name in IRIS.names]
    figure = drawn(mdtree.fit(Dataset(IRIS.rows, IRIS.labels, names), "je", max_depth=2), **options)
    areas = [part.get_tightbbox() for part in [*figure.texts, *figure.axes, *figure.legends]]
    assert not any(a.overlaps(b) for a, b in combinations(areas, 2))
    assert all(figure.bbox.contains(*corner) for area in areas for corner in area.corners())
    [edges] = figure.findobj(lambda a: isinstance(a, LineCollection) and a.axes is None)
    lines = [edges.get_transform().transform_path(path) for path in edges.get_paths()]
    assert not any(line.intersects_bbox(area, filled=False) for line in lines for area in areas)


@pytest.mark.parametrize("horizontal", [False, True])
@pytest.mark.parametrize("table", ["table-3.1", "iris", "penguins"])
def test_graphviz_keeps_the_edges_away_from_je_labels(table, horizontal):
    tree = mdtree.fit(mdtree.read(table), "je")
    graph = json.loads(render(tree.to_dot(horizontal=horizontal), "json"))
    texts = [op for edge in graph["edges"] for op in edge["_ldraw_"] if op["op"] == "T"]
    areas = [Bbox.from_bounds(t["pt"][0], t["pt"][1] - 3, t["width"], 13) for t in texts]
    for points in (op["points"] for e in graph["edges"] for op in e["_draw_"] if op["op"] == "b"):
        curve = Outline(points, [Outline.MOVETO] + [Outline.CURVE4] * (len(points) - 1))
        assert not any(curve.intersects_bbox(area, filled=False) for area in areas)
    (x0, y0), (x1, y1) = (map(float, node["pos"].split(",")) for node in graph["objects"][:2])
    assert x1 > x0 if horizontal else y1 < y0


def test_each_step_only_adds_to_the_one_before():
    files = mdtree.fit(GOLF).diagram(steps=True).render("png")
    frames = [numpy.asarray(Image.open(io.BytesIO(file)).convert("L")) for file in files]
    assert len(frames) == 8
    for before, after in pairwise(frames):
        assert (before == after)[before < 255].all() and (before != after).any()


def test_steps_give_nothing_away_and_end_with_pruning():
    tree = mdtree.fit(GOLF, prune=mdtree.ReducedError(mdtree.read("golf-test")))
    first, *_, grown, pruned = map(words, tree.diagram(steps=True).render("svg"))
    assert set(first) == {"Outlook", "N: 5", "P: 9", "Sunny", "Overcast", "Rain", first[-1]}
    assert "Windy" in grown and "Windy" not in pruned and "5 rows, 2 wrong" in pruned
    assert "3 to keep, 0 to cut" in " ".join(pruned)


@pytest.mark.parametrize(("depth", "marked"), [(None, (2,)), (0, ())])
def test_a_frame_of_pruning_marks_the_box_that_changed(depth, marked):
    tree = mdtree.fit(GOLF, prune=mdtree.ReducedError(mdtree.read("golf-test")))
    picture = tree.diagram(steps=True, depth=depth)
    changed = [path for step in picture.steps for path, box in step.boxes.items() if box.is_changed]
    assert changed == [marked]
    *_, grown, pruned = picture.render("svg")
    assert RED.encode() in pruned and RED.encode() not in grown


@pytest.mark.parametrize("algorithm", ["c45", "omni", "cart"])
def test_the_last_step_is_the_final_tree(algorithm):
    tree = mdtree.fit(mdtree.read("penguins"), algorithm, prune="error-based")
    last = tree.diagram(steps=True, depth=20).steps[-1].boxes
    assert {p: replace(box, is_changed=False) for p, box in last.items()} == boxes(tree, depth=20)


def test_too_many_steps_are_refused():
    chain = mdtree.fit(Dataset([[i] for i in range(101)], [i % 2 for i in range(101)]))
    with pytest.raises(MdtreeError, match="over 200 steps"):
        chain.diagram(steps=True, depth=100)


def test_steps_are_numbered_files_or_pages(cli, tmp_path):
    for name in "a.svg", "b.pdf":
        assert cli("draw", "table-3.1", "-a", "lac2", "--steps", "-o", tmp_path / name)[0] == 0
    assert sorted(os.listdir(tmp_path)) == ["a-01.svg", "a-02.svg", "a-03.svg", "b.pdf"]
    assert b"/Count 3" in (tmp_path / "b.pdf").read_bytes()


def test_empty_branches_share_a_box():
    rows = [["a", "p"], ["a", "q"]] * 60 + [["b", f"v{i}"] for i in range(50)] * 2
    rows += [["b", "p"], ["b", "q"]] * 50
    tree = mdtree.fit(Dataset(rows, list("YN" * 60 + "M" * 200), as_typed=["x2"]))
    below = [box for path, box in boxes(tree, highlight=["a", "v7"]).items() if len(path) == 2]
    assert [box.share for box in below] == [0, 0, 1]
    assert below[2].condition == ("(any other value)",)


def test_the_bold_path_reaches_an_empty_branch_of_a_wide_test():
    values = tuple(f"v{i}" for i in range(50))
    leaves = (mdtree.Leaf((1,), 0),) * 45 + (mdtree.Leaf((0,), 0),) * 5
    root = mdtree.Decision((45,), mdtree.Category(0, values), leaves)
    tree = mdtree.Tree(Schema((Attribute("x", values),), ("a",)), root)
    assert tree.to_dot(highlight=["v49"]).count("penwidth=3") == 1


def test_a_letter_with_no_font_is_one_message(cli, tmp_path, recwarn):
    table = tmp_path / "table.csv"
    table.write_text("x,class\n1,a\U00017000\n2,b\n", encoding="utf-8")  # a letter of Tangut
    for command in ["draw"], ["draw", "--plots"], ["plot"]:
        status, _, messages = cli(*command, table, "-o", tmp_path / "a.png")
        if status == 0:
            pytest.skip("this computer has a font for Tangut")
        assert "no installed font" in messages.splitlines()[-1]
        assert cli(*command, table, "-o", tmp_path / "a.svg")[0] == 0
    assert not recwarn.list and not (tmp_path / "a.png").exists()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_fit_takes_a_frame_and_its_target(library):
    columns = {"Play": GOLF.labels} | dict(zip(GOLF.names, map(list, zip(*GOLF.rows))))
    frame = pytest.importorskip(library).DataFrame(columns)
    tree = mdtree.fit(frame, target="Play")
    assert str(tree) == str(mdtree.fit(GOLF)) and "Class column: Play" in tree.to_dot()
    for target, cure in [(None, "target="), ("play", "did you mean 'Play'")]:
        with pytest.raises(MdtreeError, match=cure):
            mdtree.fit(frame, target=target)


def test_a_dataset_is_a_table_in_a_notebook():
    table = Dataset([["<b>", 1.5], ["c", None]], ["N", "P"])._repr_html_()
    assert "<td>&lt;b&gt;</td><td>1.5</td><td>N</td>" in table and "<td>?</td>" in table
    assert IRIS._repr_html_().count("<tr>") == 12


def test_the_notebook_runs_in_a_fresh_kernel(tmp_path, monkeypatch):
    nbformat, nbclient = pytest.importorskip("nbformat"), pytest.importorskip("nbclient")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)
    notebook = nbclient.execute(nbformat.read(ROOT / "examples" / "golf_to_nlac.ipynb", 4))
    shown = [
        set(cell.outputs[-1].data) - {"text/plain"} for cell in notebook.cells if "outputs" in cell
    ]
    html, svg = {"text/html"}, {"image/svg+xml"}
    assert shown == [html, svg, html, {"image/png"}, svg]
