"""One box of a diagram, drawn with matplotlib. All lengths are in points, and y grows upwards."""

from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D, Bbox

from mdtree.data.sample import Sample
from mdtree.show.boxes import Bar, Box
from mdtree.show.dot import BAR_LENGTH
from mdtree.show.palette import GREY, INK, PAPER, RED, ink_on
from mdtree.show.plots.canvas import use_fallback_fonts
from mdtree.show.plots.nodes import draw_test
from mdtree.tree.splits import Split

PAD = 6
FONT: dict[str, Any] = {"ha": "center", "va": "top", "size": 12, "color": INK, "parse_math": False}
PLOT_SIZE = 150, 105  # the width and the height of a plot, without its labels


class Card:
    """Things drawn one under another, about the line x = 0, that can be moved or hidden as one."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.offset = figure, Affine2D()
        self.transform = self.offset + Affine2D().scale(1 / 72) + figure.dpi_scale_trans
        self.artists: list[Any] = []
        self.width = self.height = 0.0

    def add(self, artist: Any) -> Any:
        """Make an artist part of the card, and return the rectangle that it covers."""
        self.artists.append(artist)
        use_fallback_fonts(artist)
        return artist.get_tightbbox().transformed(self.transform.inverted())

    def grow(self, width: float, height: float) -> None:
        """Make room for something of this size at the bottom of the card."""
        self.width, self.height = max(self.width, width), self.height + height

    def write(self, lines: Sequence[str], x: float = 0, **style: Any) -> Any:
        """Write some lines at the bottom of the card, and return the rectangle that they cover."""
        text, style = "\n".join(lines), FONT | style
        return self.add(self.figure.text(x, -self.height, text, transform=self.transform, **style))

    def add_text(self, lines: Sequence[str], **style: Any) -> "Card":
        """Add some lines of text, if there are any, with a little space under them."""
        if lines:
            extent = self.write(lines, **style)
            self.grow(extent.width + 2 * PAD, extent.height + PAD)
        return self

    def add_rectangle(self, left: float, top: float, size: Sequence[float], **style: Any) -> None:
        """Add a rectangle whose upper edge is `top` points below the top of the card."""
        patch = Rectangle((left, -top), size[0], -size[1], transform=self.transform, **style)
        self.artists.append(self.figure.add_artist(patch))

    def add_bars(self, bars: Sequence[Bar]) -> None:
        """Add a bar chart, with the names on the left and the bars on the right."""
        names = Card(self.figure).add_text([line for bar in bars for line in bar.text])
        names.artists[0].remove()  # it was only for measuring the widest name
        left = (names.width - PAD - BAR_LENGTH) / 2
        for bar in bars:
            extent = self.write(bar.text, left - PAD, ha="right")
            filled = max(1, BAR_LENGTH * bar.share)
            for length, colour in [(BAR_LENGTH, PAPER), (filled, bar.colour)]:
                self.add_rectangle(left, self.height + 1, (length, 10), facecolor=colour)
            self.grow(names.width + PAD + BAR_LENGTH, extent.height + PAD)

    def add_plot(self, rows: Sample, split: Split) -> None:
        """Add the plot of a test on the rows at its node.

        We draw it anywhere, measure it with its labels, and then move its `place`. The locator
        reads `place` each time that the figure is drawn, so the plot moves with the card.
        """
        ax, place = self.figure.add_axes((0, 0, 1, 1)), Bbox.from_bounds(0, 0, *PLOT_SIZE)
        ax.set_axes_locator(lambda *_: place.transformed(self.transform - self.figure.transFigure))
        draw_test(ax, rows, split, "", is_small=True)
        extent = self.add(ax)
        place = place.translated(-(extent.x0 + extent.x1) / 2, -self.height - extent.y1)
        self.grow(extent.width + 2 * PAD, extent.height + PAD)

    def set_visible(self, is_visible: bool) -> None:
        """Show or hide everything on the card."""
        for artist in self.artists:
            artist.set_visible(is_visible)


def box_card(figure: Figure, box: Box) -> Card:
    """Return the card of a node. It is empty if the node has not been grown yet."""
    card = Card(figure)
    if not box.heading and not box.notes:
        return card
    card.grow(64, PAD)
    if box.heading:
        band = card.add_text(box.heading, size=14, weight="bold", color=ink_on(box.fill)).height
        card.grow(0, PAD)
    if box.plot and box.rows:
        card.add_plot(box.rows, box.plot)
    card.add_text(box.notes, size=11 if box.plot else 12)
    if box.bars:
        card.add_bars(box.bars)
    if box.heading:
        card.add_rectangle(-card.width / 2, 0, (card.width, band), facecolor=box.fill)
    pen = {"edgecolor": INK, "linewidth": 3} if box.share else {"edgecolor": GREY}
    size, dashes = (card.width, card.height), "--" if box.is_cut else "-"
    card.add_rectangle(-card.width / 2, 0, size, fill=False, linestyle=dashes, **pen)
    if box.is_changed:
        size = card.width + 8, card.height + 8
        card.add_rectangle(-size[0] / 2, -4, size, fill=False, edgecolor=RED, linewidth=2.5)
    return card
