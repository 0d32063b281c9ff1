"""The lengths, slopes, places and colours in a picture are those of the numbers it stands for."""

import re
from math import radians, tan

import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import mdtree
from mdtree.show import plots
from mdtree.show.boxes import diagram_of
from mdtree.show.palette import PAPER, colour, tint
from mdtree.show.plots.canvas import blank_figure
from mdtree.show.plots.cards import box_card
from mdtree.show.plots.tree_figure import lay_out

GOLF, TABLE = mdtree.read("golf"), mdtree.read("table-3.1")
TREE = mdtree.fit(GOLF)
N, P = colour(0), colour(1)


@pytest.fixture
def ax():
    return Figure().subplots()


def labelled(ax, label):
    return [line for line in ax.lines if line.get_label() == label]


def test_a_graphviz_bar_has_its_own_share_and_colour():
    root = TREE.to_dot().split("n1 ")[0]
    bars = re.findall(r'>(\w): \d+</td>.*?<td width="(\d+)" height="10" bgcolor="(.*?)"', root)
    shares = [(name, pytest.approx(int(width) / 48, abs=0.02), c) for name, width, c in bars]
    assert shares == [("N", 5 / 14, N), ("P", 9 / 14, P)]


def test_a_matplotlib_bar_has_its_own_share_and_colour():
    box = diagram_of(TREE.root, TREE.diagram().options).boxes[()]
    card = box_card(blank_figure(), box)
    bars = [a for a in card.artists if hasattr(a, "get_height") and a.get_height() == -10]
    drawn = [(to_hex(bar.get_facecolor()), bar.get_width() / bars[0].get_width()) for bar in bars]
    assert drawn == [(PAPER, 1), (N, pytest.approx(5 / 14)), (PAPER, 1), (P, pytest.approx(9 / 14))]


def test_matplotlib_draws_only_the_rows_path_in_bold():
    figure, options = blank_figure(), TREE.diagram(highlight=GOLF.rows[0]).options
    lay_out(figure, [diagram_of(TREE.root, options)], horizontal=False)
    [edges] = [artist for artist in figure.artists if hasattr(artist, "get_segments")]
    assert sorted(edges.get_linewidths()) == [1.2] * 5 + [3] * 2


def test_lac2s_lines_go_through_the_pivot_at_their_angles(ax):
    plots.plot_construction(ax, TABLE, mdtree.LAC2(angle_step=40))
    lines = labelled(ax, "lines tried")
    assert [line.get_slope() for line in lines] == pytest.approx(
        [tan(radians(angle)) for angle in range(0, 180, 40)]
    )
    assert all(line.get_xy1() == pytest.approx((1.4823, 2.0274), abs=1e-4) for line in lines)


def test_lac1s_lines_join_the_intercepts_of_rectangles_in_their_own_colour(ax):
    plots.plot_construction(ax, TABLE, "lac1")
    ends = {tuple(line.get_xydata().ravel()) for line in labelled(ax, "lines tried")}
    assert ends == {(x, 0, 0, y) for x in (0.5, 1, 1.5, 3.5) for y in (0.5, 2, 2.2, 4)}
    boxes = {
        line.get_color(): (*line.get_xydata().min(0), *line.get_xydata().max(0))
        for line in ax.lines
        if len(line.get_xdata()) == 5
    }
    assert boxes == {colour(0): (0.5, 0.5, 1.5, 2.2), colour(1): (1, 2, 3.5, 4)}


def test_a_histogram_has_each_row_in_its_bin_and_shades_each_side(ax):
    data = mdtree.Dataset([[0], [1], [3], [9], [9], [9], [16]], list("NNNPPNP"))
    plots.plot_node(ax, mdtree.fit(data), data)
    *bars, below, above = ax.patches
    assert [(to_hex(b.get_facecolor()), b.get_y(), b.get_height()) for b in bars] == [
        *[(N, 0, 1)] * 4,
        *[(P, 1, 2), (P, 0, 1)],
    ]
    for bar, value in zip(bars, [0, 1, 3, 9, 9, 16]):
        assert bar.get_x() < value <= bar.get_x() + bar.get_width()
    sides = {to_hex(side.get_facecolor()): side.get_x() > 6 for side in (below, above)}
    assert sides == {tint(N): False, tint(P): True}
