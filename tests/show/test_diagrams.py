"""Diagrams: what the DOT and the rendered SVG say, and the `draw` command."""

import os
import sys
from xml.etree import ElementTree

import pygraphviz
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mdtree
from mdtree import Dataset, Decision, Leaf, MdtreeError, Threshold, Tree
from mdtree.show.boxes import MOST_ENDS
from mdtree.show.palette import colour
from mdtree.show.render import render
from mdtree.show.typeset import wording

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ["R&D", "<5", "&lt;", "a:b", "50%_x"]
GOLF = mdtree.fit(mdtree.read("golf"))
SIGNATURES = {"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}


def words(element):
    return [text.text.replace("\xa0", " ").strip() for text in element.iter(f"{SVG}text")]


def drawn(tree, **options):
    """The words in each node and on each edge, by name, and the caption."""
    graph = ElementTree.fromstring(render(tree.to_dot(**options), "svg")).find(f"{SVG}g")
    parts = {g.find(f"{SVG}title").text: words(g) for g in graph.findall(f"{SVG}g")}
    nodes = {name: text for name, text in parts.items() if "->" not in name}
    edges = {name: text for name, text in parts.items() if "->" in name}
    caption = " ".join(text.text for text in graph.findall(f"{SVG}text"))
    return nodes, edges, caption


def edges_with(tree, attribute, value, **options):
    graph = pygraphviz.AGraph(string=tree.to_dot(**options))
    return {f"{a}->{b}" for a, b in graph.edges() if graph.get_edge(a, b).attr[attribute] == value}


def alternating(count):
    """One row to a leaf, in a chain."""
    return mdtree.fit(Dataset([[i] for i in range(count)], [i % 2 for i in range(count)]))


def test_golf():
    nodes, edges, caption = drawn(GOLF)
    assert nodes["n0"] == ["Outlook", "N: 5", "P: 9"]
    assert nodes["n4"] == ["P", "4 rows"]
    assert [edges[f"n0->n{i}"] for i in (1, 4, 5)] == [["Sunny"], ["Overcast"], ["Rain"]]
    assert (len(nodes), len(edges), caption) == (8, 7, "Class column: Class.")
    graph = pygraphviz.AGraph(string=GOLF.to_dot())
    assert colour(1) in graph.get_node("n4").attr["label"]
    assert "Overcast" in graph.get_edge("n0", "n4").attr["label"]


@pytest.mark.parametrize(
    ("algorithm", "question", "answers"),
    [
        ("id3", "Y", ["≤ 2.6", "> 2.6"]),
        ("lac2", "Y + 0.4872 X", ["≤ 2.7495", "> 2.7495"]),
        ("nlac", "−0.0221 X² + 0.0624 Y² − 0.07932 X·Y + 0.5105 X", ["≤ 0.5", "> 0.5"]),
        ("je", "X, Y", [f"X {a} 2 and Y {b} 3" for a in "<≥" for b in "<≥"]),
    ],
)
def test_tests_are_typeset(algorithm, question, answers):
    nodes, edges, _ = drawn(mdtree.fit(mdtree.read("table-3.1"), algorithm))
    assert nodes["n0"][0] == question
    assert [" ".join(text) for name, text in edges.items() if name.startswith("n0-")] == answers


@pytest.mark.parametrize("algorithm", mdtree.fitting.options.ALGORITHMS)
def test_every_edge_carries_its_own_condition(algorithm):
    tree = mdtree.fit(mdtree.read("penguins"), algorithm, max_depth=3)
    nodes, edges, _ = drawn(tree, depth=3)
    assert len(edges) == tree.decision_count + tree.leaf_count - 1
    for parent in nodes:
        own = [tuple(text) for name, text in edges.items() if name.startswith(f"{parent}->")]
        assert all(own) and len(set(own)) == len(own)
    assert sum("fallback to ID3's test" in text for text in nodes.values()) == tree.fallback_count


def test_users_text_stays_text():
    values = ["<b>", "\\N", "]", 'say "no"\\', "&amp;"]
    tree = mdtree.fit(Dataset([[value] for value in values], AWKWARD, ['6" pipe\\']))
    nodes, edges, caption = drawn(tree, highlight=["]"])
    assert nodes["n0"] == ['6" pipe\\', *[f"{name}: 1" for name in AWKWARD]]
    assert [nodes[f"n{i}"][0] for i in range(1, 6)] == AWKWARD
    assert [edges[f"n0->n{i}"] for i in range(1, 6)] == [[value] for value in values]
    assert caption.endswith("class &lt;.")


@given(st.text("\\\"'<>&;#{}[]|$%*^-NnGlé日😀", min_size=1, max_size=12))
def test_any_name_survives(name):
    nodes, _, _ = drawn(mdtree.fit(Dataset([[1], [2]], [name, "other"], [name])))
    assert nodes["n0"][0] == nodes["n1"][0] == name


@pytest.mark.parametrize("name", ["", " ", "two\nlines", "\0", "\uffff", "x" * 300])
def test_blank_and_unprintable_names_can_be_drawn(name):
    data = Dataset([[name], ["b"]], [name, "b"], [name], as_typed=[name])
    nodes, edges, _ = drawn(mdtree.fit(data))
    assert len(nodes) == 3 and all(nodes.values()) and all(edges.values())


def schema_of(names):
    return mdtree.Dataset([[0] * len(names)], ["yes"], names).schema


def test_signs_in_a_name_are_not_typeset():
    line = mdtree.Line(0, 1, a=-2e-06, b=1, c=-3)
    assert wording(line, schema_of(["a*b <= {0}", "x^2 - y"])) == (
        ["(x^2 - y)", "− 2e-06 (a*b <= {0})"],
        {0: ["≤ −3"], 1: ["> −3"]},
    )


def test_a_long_formula_says_what_it_leaves_out():
    wide = mdtree.Polynomial.of({(i,): 2 for i in range(30)}, bound=1)
    assert wording(wide, schema_of([f"x{i}" for i in range(30)])).question[-1] == "… (9 more terms)"


def test_a_students_own_split():
    class Even(Threshold):
        def conditions(self, names):
            return [f"{names[0]} is even", f"{names[0]} is odd"]

    root = Decision((1, 1), Even(0, 0), (Leaf((1, 0), 0), Leaf((0, 1), 1)))
    _, edges, _ = drawn(Tree(Dataset([[0], [1]], ["a", "b"]).schema, root))
    assert list(edges.values()) == [["x1 is even"], ["x1 is odd"]]


def test_many_classes_add_up():
    nodes, _, _ = drawn(mdtree.fit(Dataset([[0]] * 27, list("Zabcdefghijklmnopqrstuvwxy" + "y"))))
    assert nodes["n0"] == [
        "y",
        "27 rows, 25 wrong",
        "Z: 1",
        "a: 1",
        "b: 1",
        "y: 2",
        "22 others: 22",
    ]


def test_a_numbered_class_cannot_be_taken_for_a_count():
    nodes, _, _ = drawn(mdtree.fit(mdtree.read("table-3.1"), "lac2"))
    assert (nodes["n0"][1:], nodes["n1"]) == (["class 0: 6", "class 1: 6"], ["class 0", "6 rows"])


def test_a_bar_stays_beside_its_name_in_a_wide_box():
    def gap(name):
        dot = mdtree.fit(Dataset([[0], [1]], ["N", "P"], [name])).to_dot()
        svg = ElementTree.fromstring(render(dot, "svg"))
        words = next(text for text in svg.iter(f"{SVG}text") if text.text.startswith("N:"))
        bar = next(shape for shape in svg.iter(f"{SVG}polygon") if shape.get("fill") == colour(0))
        return float(bar.get("points").split(",")[0]) - float(words.get("x"))

    assert gap("w" * 40) == pytest.approx(gap("w"), abs=2)


def test_highlight():
    row = ["Rain", "Hot", "High", "True"]
    assert edges_with(GOLF, "penwidth", "3", highlight=row) == {"n0->n5", "n5->n7"}
    assert drawn(GOLF, highlight=row)[2].endswith("class N.")


def test_highlight_shares_out_an_unknown_value():
    row = [None, "Hot", "Normal", "True"]
    assert edges_with(GOLF, "style", "dashed", highlight=row) == {"n0->n1", "n0->n4", "n0->n5"}
    _, edges, caption = drawn(GOLF, highlight=row)
    assert edges["n0->n4"] == ["Overcast", "(29%)"]
    assert f"class {GOLF.predict([row])[0]}." in caption


def test_a_cut_is_never_silent():
    nodes, _, caption = drawn(GOLF, depth=1)
    assert nodes["n1"] == ["… 1 more test", "N: 3", "P: 2"]
    assert caption == "Class column: Class. Cut short: 1 of 3 tests shown."
    assert len(drawn(GOLF, depth=0)[0]) == 1
    with pytest.raises(MdtreeError, match="depth"):
        GOLF.to_dot(depth=-1)


def test_a_big_tree_is_cut_unless_asked_for_whole():
    assert "Cut short" not in alternating(MOST_ENDS).to_dot()
    tree = alternating(201)
    assert tree.depth == 200
    assert f"{MOST_ENDS - 1} of 200 tests shown" in tree.to_dot()
    assert "(--depth) to 200" in tree.to_dot()
    assert tree.to_dot(depth=200).count(" -> ") == 400
    assert tree.to_dot(highlight=[200]).count("penwidth=3") == 200


def test_a_test_with_very_many_branches():
    tree = mdtree.fit(Dataset([[f"day {i}"] for i in range(100)], ["N", "P"] * 50))
    _, edges, caption = drawn(tree, highlight=["day 99"])
    assert len(edges) == MOST_ENDS + 1 and ["day 99"] in edges.values()
    assert "59 more branches" in caption
    assert len(drawn(tree, depth=1)[1]) == 100


def test_too_many_branches_are_refused():
    with pytest.raises(MdtreeError, match="--depth"):
        render("digraph {" + "a -> b\n" * 10_001 + "}", "svg")


@pytest.mark.parametrize("suffix", SIGNATURES)
def test_a_picture_with_no_dot_on_the_path(suffix, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    GOLF.draw(tmp_path / f"golf.{suffix.upper()}")
    assert (tmp_path / f"golf.{suffix.upper()}").read_bytes().startswith(SIGNATURES[suffix])


def test_nothing_to_draw_with(cli, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert b">Overcast<" in GOLF.diagram().render("svg")[0]  # matplotlib takes over
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, messages = cli("draw", "golf", "-o", tmp_path / "golf.svg")
    assert (status, messages.count("\n"), os.listdir(tmp_path)) == (2, 1, [])
    assert 'pip install ".[figures]"' in messages
    assert GOLF._repr_svg_() is None
    assert capsys.readouterr().err.count('pip install ".[figures]"') == 1
    assert GOLF.to_dot().startswith("digraph")


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for dot is a shell script")
def test_dot_on_the_path_comes_first(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    program = tmp_path / "dot"
    program.write_text('#!/bin/sh\necho "$@"\n')
    program.chmod(0o755)
    assert b"-Tsvg" in render("digraph {}", "svg")
    program.write_text("#!/bin/sh\necho no such format >&2\nexit 1\n")
    with pytest.raises(MdtreeError, match="no such format"):
        render("digraph {}", "svg")
    program.write_text("#!/no/such/shell\n")
    with pytest.raises(MdtreeError, match="cannot start"):
        render("digraph {}", "svg")


def test_a_notebook_gets_svg():
    assert "Overcast" in words(ElementTree.fromstring(GOLF._repr_svg_()))


def test_draw_a_table_or_a_saved_tree(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mdtree.fit(mdtree.read("iris"), "lac2").save("iris.json")
    shared = ["--depth", 2, "--highlight", "5, 3, ?, 1"]
    assert cli("draw", "iris", "-a", "lac2", *shared, "-o", "grown.svg")[:2] == (0, "")
    assert cli("draw", "iris.json", *shared, "-o", "saved.svg")[:2] == (0, "")
    assert (tmp_path / "grown.svg").read_bytes() == (tmp_path / "saved.svg").read_bytes()


def test_draw_points_out_a_category_never_seen(cli, tmp_path):
    status, _, messages = cli(
        "draw", "golf", "--highlight", "Suny,Hot,?,True", "-o", tmp_path / "a.svg"
    )
    assert status == 0 and messages.count("counts as unknown") == 1 and "'Suny'" in messages


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("golf", "-o"),
        ("golf -o tree.jpg", ".svg, .png or .pdf"),
        ("golf -o tree.svg --highlight Sunny", "Outlook,Temperature,Humidity,Windy"),
        ("golf -o missing/tree.svg", "cannot write"),
        ("golf.json -o tree.svg -a je", "--algorithm does not apply"),
        ("golf.json -o tree.svg --target Windy", "--target does not apply"),
        ("golf.json -o tree.svg --plots", "--plots does not apply"),
        ("table.svg -o table.svg", "input"),
    ],
)
def test_draw_refuses(arguments, cure, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    GOLF.save("golf.json")
    (tmp_path / "table.svg").write_text("x,class\n1,a\n2,b\n")
    status, output, messages = cli("draw", *arguments.split())
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert cure in messages
    assert sorted(os.listdir()) == ["golf.json", "table.svg"]
