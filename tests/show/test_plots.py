"""Plots: that what is drawn is what the core computed, and the `plot` command."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.data.sample import Sample
from mdtree.fitting.options import configure
from mdtree.show import plots
from mdtree.show.palette import colour, marker, tint

ROOT = Path(__file__).parents[2]
TABLE = mdtree.read("table-3.1")
IRIS = mdtree.read("iris")
PETALS = Dataset([row[2:] for row in IRIS.rows], IRIS.labels, IRIS.names[2:])
AWKWARD = ["R&D", "<5", "&lt;", "a:b", "50%_x", "_hidden", "$x$", "\\$"]

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.fixture
def ax():
    return Figure().subplots()


def words(figure):
    svg = ElementTree.fromstring(plots.figure_bytes(figure, "svg"))
    return [text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")]


def points(ax, label):
    """The points of every line that carries this label."""
    return [p for line in ax.lines if line.get_label() == label for p in line.get_xydata().tolist()]


def root_figure(data, name, **options):
    sample, algorithm = Sample.of(data), configure(name, **options)
    return plots.node_figure(sample, algorithm.chooser(sample)(sample).winner, algorithm.judge)


def shades(ax, places):
    """The colour that the rendered plot has at each place, with the rows taken away."""
    for collection in ax.collections:
        collection.set_visible(collection.zorder == 0)
    ax.get_legend().remove()
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    pixels = canvas.buffer_rgba()
    spots = [(pixels.shape[0] - 1 - int(y), int(x)) for x, y in ax.transData.transform(places)]
    return [to_hex([pixels[(*spot, i)] / 255 for i in range(3)]) for spot in spots]


@dataclass(frozen=True)
class Ring(mdtree.Split):
    attributes = (0, 1)

    def branch(self, row):
        return int((row[0] - 4) ** 2 + (row[1] - 1.3) ** 2 > 1)

    def conditions(self, names):
        return ["inside", "outside"]


class Rings(mdtree.Algorithm):
    def candidates(self, sample):
        yield self.judge.try_split(Ring(), sample, construction="my own")


@pytest.mark.parametrize("algorithm", ["je", "lac2", "nlac", Rings()], ids=str)
def test_regions_have_the_colour_of_the_prediction(algorithm, ax):
    tree = mdtree.fit(PETALS, algorithm)
    plots.plot_regions(ax, tree, PETALS)
    random = Random(0)
    places = [(random.uniform(1, 7), random.uniform(0.1, 2.5)) for _ in range(300)]
    expected = [
        tint(colour(sorted(tree.schema.classes).index(label))) for label in tree.predict(places)
    ]
    wrong = sum(shade != right for shade, right in zip(shades(ax, places), expected))
    assert wrong <= 6  # those within a pixel of a boundary


def test_rows_are_matched_to_the_tree_by_name(ax):
    swapped = Dataset([row[::-1] for row in TABLE.rows[::-1]], TABLE.labels[::-1], ["Y", "X"])
    plots.plot_regions(ax, mdtree.fit(TABLE), swapped)
    class_0 = ax.collections[0]
    assert sorted(map(tuple, class_0.get_offsets().tolist())) == sorted(TABLE.rows[:6])
    assert to_hex(class_0.get_facecolor()[0]) == colour(0)


def test_rows_of_a_class_that_the_tree_never_saw_are_counted():
    data = Dataset([*TABLE.rows, (2, 2), (3, 1)], [*TABLE.labels, "new", "new"], TABLE.names)
    tree, axes = mdtree.fit(TABLE), Figure().subplots(3)
    plots.plot_regions(axes[0], tree, data)
    plots.plot_node(axes[1], tree, data)
    plots.plot_vote(axes[2], mdtree.forest(TABLE, trees=1), data)
    for ax in [*axes, plots.nodes_figure(tree, data, 1).axes[0]]:
        assert ax.get_xlabel().endswith("\n(2 rows left out: new class)")


def test_regions_refuse_a_tree_of_more_attributes(ax):
    with pytest.raises(MdtreeError, match="two numeric attributes"):
        plots.plot_regions(ax, mdtree.fit(IRIS, "lac2"), IRIS)


def test_lac1_construction_is_table_3_2(ax):
    plots.plot_construction(ax, TABLE, "lac1")
    shadows = {(x, 0) for x in (0.5, 1, 1.5, 3.5)} | {(0, y) for y in (0.5, 2, 2.2, 4)}
    assert set(map(tuple, points(ax, "intercepts"))) == shadows
    assert len(points(ax, "lines tried")) == 2 * 16
    assert ax.get_title() == "Y + 1.1429 X ≤ 4"


def test_lac2_construction_is_table_4_1(ax):
    plots.plot_construction(ax, TABLE)
    marks = [v for name in ("means", "inner points", "pivot") for p in points(ax, name) for v in p]
    table = [1, 1.2833, 2.1667, 3.0833, 1.5, 2.0548, 1.4645, 2, 1.4823, 2.0274]
    assert marks == pytest.approx(table, abs=1e-4)
    assert sum(line.get_label() == "lines tried" for line in ax.lines) == 6
    assert ax.get_title() == "Y + 0.4872 X ≤ 2.7495"


def test_lac1_far_from_the_origin(ax):
    far = Dataset([(x + 50, y + 50) for x, y in TABLE.rows], TABLE.labels)
    plots.plot_construction(ax, far, "lac1")
    assert ax.get_title() == "no line gains anything"


def test_gain_against_threshold(ax):
    plots.plot_thresholds(ax, mdtree.read("golf-numeric"), "Humidity")
    assert list(ax.lines[0].get_xdata()) == [67.5, 72.5, 76.5, 79, 82.5, 87.5, 92.5, 95.5]
    assert ax.get_title() == "highest: 0.1022, at 82.5"


def test_plots_of_dates_show_no_milliseconds(ax):
    data = Dataset([[f"2024-03-{day}"] for day in (10, 12, 20, 22)], list("NPPN"), ["day"])
    plots.plot_thresholds(ax, data, "day")
    assert ax.get_title() == "highest: 0.3113, at 2024-03-11"
    assert [text.get_text() for text in ax.get_xticklabels()] == ["2024-03-10", "2024-03-22"]
    second = plots.nodes_figure(mdtree.fit(data), data).axes[1]
    assert second.get_title() == "Test 2, on test 1's branch > 2024-03-11:\nday ≤ 2024-03-21"


def test_gain_against_angle(ax):
    plots.plot_angles(ax, TABLE, mdtree.LAC2(angle_step=15))
    perfect = [angle for angle, gain in points(ax, "tried") if gain == pytest.approx(1)]
    assert perfect == [120, 135, 150, 165]
    assert points(ax, "best") == [[120, 1]]


def test_accuracy_against_depth(ax):
    training, test = mdtree.read("penguins").split()
    plots.plot_depth(ax, training, test=test)
    trees = [mdtree.fit(training, max_depth=d) for d in range(mdtree.fit(training).depth + 1)]
    for line, rows in zip(ax.lines, [training, test]):
        assert list(line.get_ydata()) == pytest.approx([100 * t.accuracy(rows) for t in trees])
    pruned = mdtree.fit(training, prune="cost-complexity")
    assert ax.lines[2].get_xydata()[0] == pytest.approx([pruned.depth, 100 * pruned.accuracy(test)])


def test_a_test_row_of_a_new_class_counts_as_wrong_at_every_depth(ax):
    training, test = Dataset([[1], [2]], ["a", "b"]), Dataset([[1], [2], [2], [2]], list("abcc"))
    plots.plot_depth(ax, training, test=test)
    assert mdtree.fit(training).accuracy(test) == 0.5
    assert points(ax, "4 test rows") == [[0, 25], [1, 50]]


def test_points_of_one_size_share_their_outline_in_an_svg():
    figure = plots.regions_figure([mdtree.fit(PETALS, max_depth=0)], PETALS)
    assert plots.figure_bytes(figure, "svg").count(b"<path") < len(PETALS) / 2


def test_close_inner_points_are_magnified():
    [inset] = root_figure(TABLE, "lac2").axes[0].child_axes
    first, second = (inset.transLimits.transform(p) for p in points(inset, "inner points"))
    assert max(abs(first - second)) == pytest.approx(0.5)


def test_impurity_curves(ax):
    plots.plot_impurity(ax)
    peaks = {line.get_label(): max(line.get_ydata()) for line in ax.lines}
    assert peaks == pytest.approx(
        {"weak-learning": 1, "entropy": 1, "gini": 0.5, "misclassification": 0.5, "variance": 0.25}
    )


def test_each_node_has_its_own_plane_and_rows():
    data = mdtree.read("table-4.3")
    axes = plots.nodes_figure(mdtree.fit(data, "lac2"), data).axes
    assert [(ax.get_xlabel(), ax.get_ylabel()) for ax in axes] == [("X", "Y"), ("Y", "Z")]
    rows = [sum(len(c.get_offsets()) for c in ax.collections if c.zorder == 3) for ax in axes]
    assert rows == [12, 7]


def test_what_is_left_out_is_said():
    penguins = mdtree.read("penguins")
    tree = mdtree.fit(penguins, "lac2")
    text = words(plots.nodes_figure(tree, penguins, nodes=1))
    assert "(2 rows not shown: unknown)" in text
    assert f"The top 1 of {tree.decision_count} tests." in text  # with no advice: 1 was asked for


def test_bars_for_a_category(ax):
    golf = mdtree.read("golf")
    plots.plot_node(ax, mdtree.fit(golf), golf)
    assert [bar.get_width() for bar in ax.patches] == [3, 2, 2, 4, 3]
    with pytest.raises(MdtreeError, match="no test at the path"):
        plots.plot_node(ax, mdtree.fit(golf), golf, [1])


def test_a_wide_polynomial_is_cut_at_one_half():
    [ax] = root_figure(IRIS, "nlac", width="all").axes
    assert ax.lines[0].get_xdata()[0] == 0.5
    bars = [bar for group in ax.containers for bar in group]
    assert sum(bar.get_height() for bar in bars) == 150
    assert all((bar.get_center()[0] > 0.5) == (bar.get_label() == "setosa") for bar in bars)


def test_users_text_stays_text():
    names = ['6" pipe\\', "$5 to $9"]
    data = Dataset([[i, i * 3 % 8] for i in range(8)], AWKWARD, names)
    assert {*AWKWARD, *names} <= set(words(root_figure(data, "lac2")))
    assert set(AWKWARD) <= set(words(root_figure(data, "id3")))


def test_users_categories_stay_text():
    data = Dataset([[value] for value in AWKWARD], AWKWARD, ['6" pipe\\'])
    assert sorted(words(root_figure(data, "id3"))).count("$x$") == 2


def test_no_labels_overlap():
    names = [f"the {name.replace('_', ' ')} of the flower, in centimetres" for name in IRIS.names]
    data = Dataset(IRIS.rows, IRIS.labels, names)
    figure = plots.nodes_figure(mdtree.fit(data, "nlac"), data, nodes=4)
    FigureCanvasAgg(figure).draw()
    labels = [text for ax in figure.axes for text in (ax.title, ax.xaxis.label, ax.yaxis.label)]
    boxes = [part.get_window_extent() for part in [*labels, *figure.legends, *figure.axes]]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 0], [1, 1], [2, 2], [3, 3]],
        [[0, 5], [0, 6], [0, 7], [0, 8]],
        [[1, None], [2, 1], [None, 3], [4, 2]],
        [[1e-9, 1e12], [2e-9, 2e12], [3e-9, 4e12], [5e-9, 3e12]],
        [[1, 1], [1, 1], [1 + 2e-16, 1 + 2e-16], [1 + 2e-16, 1 + 2e-16]],
    ],
)
@pytest.mark.parametrize("algorithm", ["id3", "lac2"])
def test_awkward_rows(rows, algorithm):
    figure = root_figure(Dataset(rows, list("NNPP")), algorithm)
    figure.set_layout_engine(None)  # laying it out would double the time
    figure.draw_without_rendering()
    assert {"N", "P"} <= {text.get_text() for text in figure.axes[0].get_legend().texts}


def test_long_numbers_on_an_axis_do_not_touch():
    data = Dataset([[x * 100_000] for x in range(1, 9)], list("NNNNPPPP"))
    figure, [ax] = plots.new_figure(size=(4.6, 3.7))
    plots.plot_node(ax, mdtree.fit(data), data)
    ax.get_legend().remove()
    figure.draw_without_rendering()
    boxes = [text.get_window_extent().padded(3) for text in ax.get_xticklabels()]
    assert len(boxes) > 2 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_numbers_too_large_to_plot(ax):
    data = Dataset([[1e308, 1], [1.7e308, 2]], ["N", "P"])
    assert root_figure(data, "id3") is None
    with pytest.raises(MdtreeError, match="change its units"):
        plots.plot_regions(ax, mdtree.fit(data), data)


def test_an_unknown_construction_is_left_out():
    assert root_figure(PETALS, Rings()).axes[0].get_title() == "inside"


def test_classes_can_be_told_apart():
    assert len({(colour(i), marker(i)) for i in range(100)}) == 100
    greys = sorted(sum(bytes.fromhex(colour(i)[1:])) / 3 for i in range(3))
    assert min(lighter - darker for darker, lighter in zip(greys, greys[1:])) > 15


@pytest.mark.parametrize("format", ["svg", "png", "pdf"])
def test_the_same_figure_gives_the_same_bytes(format):
    def saved():
        figure = Figure(figsize=(1, 1))
        figure.subplots(subplot_kw={"xticks": [], "yticks": []}).bar(0, 1, hatch="///")
        return plots.figure_bytes(figure, format)

    assert saved() == saved() and not re.search(b"CreationDate|dc:date", saved())


def test_drawing_is_quiet_and_imports_matplotlib_late_and_pyplot_never():
    script = (
        "import sys, mdtree, mdtree.cli.plot\n"
        "xor = mdtree.read('xor'); str(mdtree.explain(xor))\n"
        "assert 'graphviz' not in sys.modules\n"
        "assert 'matplotlib' not in sys.modules\n"
        "mdtree.fit(xor).diagram().render('png')\n"
        "mdtree.cli.plot.plots.new_figure()[0]._repr_png_()\n"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("golf", "Test 3, on test 1's branch Rain:"),
        ("iris -a c45,NLAC --max-depth 1", "C4.5: 1 test"),
        ("iris --columns Sepal_Width,sepal_length --max-depth 1", "sepal_width"),
        ("table-3.1 --kind construction", "pivot"),
        ("table-3.1 --kind angles --criterion gini", "gain (gini)"),
        ("golf-numeric --kind thresholds", "threshold on Humidity"),
        ("iris --kind depth", "45 test rows"),
        ("golf --forest 2 -a , -a id3", "a random forest: 2 ID3 trees"),
        ("--kind impurity", "weak-learning"),
    ],
)
def test_plot_command(arguments, shown, cli, tmp_path):
    assert cli("plot", *arguments.split(), "-o", tmp_path / "plot.svg")[:2] == (0, "")
    assert f">{shown}<" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("", "give a table"),
        ("golf --kind impurity", "takes none"),
        ("--kind impurity --max-depth 2", "--max-depth does not apply"),
        ("golf --kind regions", "--kind nodes"),
        ("golf --kind thresholds", "--kind nodes"),
        ("golf --kind construction", "--kind nodes"),
        ("golf --max-depth 0", "single leaf"),
        ("golf --kind thresholds --columns Windy", "numeric"),
        ("iris --kind thresholds -a je", "--algorithm does not apply"),
        ("iris --kind angles -a lac1", "only lac2"),
        ("iris --kind construction -a je", "lac1 or lac2"),
        ("iris --kind regions --nodes 2", "--nodes does not apply"),
        ("iris --kind nodes -a id3,je", "one algorithm"),
        ("iris -a id3,nlac --degree 3", "does not apply to id3"),
        ("iris --columns petal_lenght", "did you mean 'petal_length'"),
    ],
)
def test_plot_refuses(arguments, cure, cli, tmp_path):
    status, output, messages = cli("plot", *arguments.split(), "-o", tmp_path / "plot.svg")
    assert (status, output, os.listdir(tmp_path)) == (2, "", [])
    assert cure in messages.splitlines()[-1]


def test_plot_without_matplotlib(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, messages = cli("plot", "golf", "-o", tmp_path / "plot.svg")
    assert (status, messages.count("\n")) == (2, 1) and ".[figures]" in messages


def test_the_example_algorithm_is_short():
    assert len((ROOT / "examples" / "own_algorithm.py").read_text().splitlines()) < 30
