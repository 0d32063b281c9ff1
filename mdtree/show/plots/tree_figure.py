"""A whole diagram drawn with matplotlib, in one frame or in several.

Every frame uses one layout, which has room for every box of every frame. So nothing moves.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from statistics import median

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from mdtree.show.boxes import Box, Diagram
from mdtree.show.palette import FAINT, GREY, INK
from mdtree.show.plots import canvas
from mdtree.show.plots.cards import PAD, Card, box_card
from mdtree.show.render import require_few
from mdtree.show.typeset import wrapped
from mdtree.tree.nodes import Path

MOST_BOXES, MOST_PLOTS = 1000, 60
MARGIN, BOX_GAP, LEVEL_GAP = 12, 14, 32  # in points
DPI, MOST_PIXELS = 144, 16_000

CardsOfBoxes = dict[tuple[Path, Box], tuple[Card, Card]]  # the condition and the card of each box


def tree_files(frames: Sequence[Diagram], horizontal: bool, format: str) -> list[bytes]:
    """Return the contents of a file for each frame, or of one PDF with a page for each."""
    figure = canvas.blank_figure(dpi=DPI)
    with canvas.without_font_warnings():
        cards_of_frames = lay_out(figure, frames, horizontal)
    canvas.require_fonts(figure, format)
    dpi = min(DPI, MOST_PIXELS / max(figure.get_size_inches()))
    return canvas.figure_files(each_frame(figure, cards_of_frames), format, dpi=dpi)


def each_frame(figure: Figure, cards_of_frames: list[set[Card]]) -> Iterator[Figure]:
    """Yield the same figure once for each frame, each time with only that frame's cards showing."""
    all_cards = set[Card]().union(*cards_of_frames)
    for shown in cards_of_frames:
        for card in all_cards:
            card.set_visible(card in shown)
        yield figure


def lay_out(figure: Figure, frames: Sequence[Diagram], horizontal: bool) -> list[set[Card]]:
    """Draw all the frames on one figure, and return the cards that belong to each frame."""
    parts = draw_boxes(figure, frames)
    layout = Layout(parts, horizontal)
    captions = [Card(figure).add_text(wrapped(frame.caption, 80), ha="left") for frame in frames]
    # Steps take their legend from the root's plot alone, so that it tells nothing of later plots.
    legend = legend_card(figure, figure.axes[:1] if frames[1:] else figure.axes)
    width = max(layout.size[0], *(card.width for card in [legend, *captions])) + 2 * MARGIN
    bottom = MARGIN + max(card.height for card in captions)
    height = bottom + legend.height + BOX_GAP + layout.size[1] + MARGIN
    figure.set_size_inches(width / 72, height / 72)
    for card in [legend, *captions]:
        card.offset.translate(MARGIN, bottom + (legend.height if card is legend else 0))
    layout.corner = (width - layout.size[0]) / 2, height - MARGIN
    for (path, _), (condition, card) in parts.items():
        layout.place(path, condition, card)
    return [
        {caption, edges_card(figure, frame, parts, layout)}
        | {card for item in frame.boxes.items() for card in parts[item]}
        for frame, caption in zip(frames, captions)
    ]


def draw_boxes(figure: Figure, frames: Sequence[Diagram]) -> CardsOfBoxes:
    """Draw each different box once, however many frames it is in."""
    boxes = dict.fromkeys(item for frame in frames for item in frame.boxes.items())
    require_few(len(boxes), MOST_BOXES, "boxes")
    require_few(sum(bool(box.plot) for _, box in boxes), MOST_PLOTS, "plots")
    return {
        (path, box): (Card(figure).add_text(box.condition), box_card(figure, box))
        for path, box in boxes
    }


def legend_card(figure: Figure, axes: Sequence[canvas.Axes]) -> Card:
    """Return a card with the legend of some plots. It is empty if there are no plots."""
    card = Card(figure)
    if entries := canvas.legend_entries(axes):
        place = {"loc": "upper left", "bbox_to_anchor": (0, 0), "bbox_transform": card.transform}
        style = {"ncols": 5, "fontsize": 12, "markerscale": 1.3, "borderaxespad": 0}
        extent = card.add(canvas.figure_legend(figure, entries, **place, **style))
        card.grow(extent.width, extent.height + PAD)
    return card


def edges_card(figure: Figure, frame: Diagram, parts: CardsOfBoxes, layout: "Layout") -> Card:
    """Return a card with a line from each box to the condition of each of its branches."""
    card, cards = Card(figure), {path: parts[path, box] for path, box in frame.boxes.items()}
    branches = sorted(list(frame.boxes.items())[1:], key=lambda branch: branch[1].share > 0)
    plain = FAINT if frame.boxes[()].share else GREY
    edges = LineCollection(  # the bold ones come last, so they are on top
        [layout.edge(path, cards[path[:-1]][1], cards[path][0]) for path, _ in branches],
        colors=[INK if box.share else plain for _, box in branches],
        linewidths=[3 if box.share else 1.2 for _, box in branches],
        linestyles=["--" if box.is_shared else "-" for _, box in branches] or "-",
        transform=card.transform,
    )
    card.artists.append(figure.add_artist(edges))
    return card


class Layout:
    """The place of each box. "Along" is the direction from the root to the leaves.

    Each level of the tree has a band for its conditions and then a band for its boxes. The edges
    turn only in the space between two levels, so they cannot touch any text.
    """

    def __init__(self, parts: CardsOfBoxes, horizontal: bool) -> None:
        self.horizontal, self.corner = horizontal, (0.0, 0.0)  # the top left of the tree
        breadths: dict[Path, float] = {}
        self.bands = [[0.0, 0.0] for _ in range(max(len(path) for path, _ in parts) + 1)]
        for (path, _), cards in parts.items():
            lengths, across = zip(*map(self.size_of, cards))
            breadths[path] = max(breadths.get(path, 0), *across)
            self.bands[len(path)] = list(map(max, self.bands[len(path)], lengths))
        self.starts = [0.0, *accumulate(sum(band) + LEVEL_GAP for band in self.bands)]
        centres = centres_of((), breadths)
        first = min(centres[path] - breadths[path] / 2 for path in centres)
        self.centres = {path: centre - first for path, centre in centres.items()}
        breadth = max(self.centres[path] + breadths[path] / 2 for path in centres)
        length = self.starts[-1] - LEVEL_GAP
        self.size = (length, breadth) if horizontal else (breadth, length)

    def size_of(self, card: Card) -> tuple[float, float]:
        """Return a card's size along the tree and across it."""
        return (card.width, card.height) if self.horizontal else (card.height, card.width)

    def point(self, along: float, across: float) -> tuple[float, float]:
        """Return the x and the y of a place in the tree."""
        right, down = (along, across) if self.horizontal else (across, along)
        return self.corner[0] + right, self.corner[1] - down

    def place(self, path: Path, condition: Card, card: Card) -> None:
        """Move a node's condition and its card to their places, the one just before the other."""
        start = self.starts[len(path)] + self.bands[len(path)][0]
        for part, side in [(condition, -1), (card, 1)]:
            x, y = self.point(start + side * self.size_of(part)[0] / 2, self.centres[path])
            padding = PAD if part is condition and self.horizontal else 0  # it is under the text
            part.offset.translate(x, y + (part.height - padding) / 2)

    def edge(self, path: Path, parent: Card, condition: Card) -> list[tuple[float, float]]:
        """Return the corners of the line from a parent's card to the condition of one branch."""
        level, here, there = len(path), self.centres[path[:-1]], self.centres[path]
        start = self.starts[level - 1] + self.bands[level - 1][0] + self.size_of(parent)[0]
        end = self.starts[level] + self.bands[level][0] - self.size_of(condition)[0] - 3
        turn = self.starts[level] - LEVEL_GAP / 2
        corners = [(start, here), (turn, here), (turn, there), (end, there)]
        return [self.point(*corner) for corner in corners]


def centres_of(path: Path, breadths: Mapping[Path, float]) -> dict[Path, float]:
    """Return the centre of each box in a subtree, measured across from the centre of its root.

    Each child's subtree goes as close as it can to those before it, on every level that they share.
    """
    children = [other for other in breadths if other and other[:-1] == path]
    centres: dict[Path, float] = {}
    for child in children:
        taken = {len(other): centre + breadths[other] / 2 for other, centre in centres.items()}
        below = centres_of(child, breadths)
        needed = [taken[len(p)] - below[p] + breadths[p] / 2 for p in below if len(p) in taken]
        shift = max(needed, default=0) + BOX_GAP
        centres |= {other: centre + shift for other, centre in below.items()}
    middle = median([centres[child] for child in children] or [0])
    return {path: 0} | {other: centre - middle for other, centre in centres.items()}
