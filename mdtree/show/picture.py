"""A tree's diagram as a picture to save or to show in a notebook: whole, or step by step."""

import os
import sys
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mdtree.errors import MdtreeError, require_extra
from mdtree.files.writing import write_atomically
from mdtree.fitting.digits import with_printed_forms
from mdtree.show.boxes import Box, Diagram, DiagramOptions, diagram_of
from mdtree.show.dot import dot_of
from mdtree.show.render import format_of, has_graphviz, render, require_few
from mdtree.show.subtrees import with_subtree
from mdtree.show.text import tree_text
from mdtree.tree.nodes import Node
from mdtree.tree.pruning import KEEP, History, PruningStep

MOST_FRAMES = 200


@dataclass(frozen=True, repr=False)
class Picture:
    """What `Tree.diagram` returns. `save` writes it, and a notebook shows it."""

    root: Node
    options: DiagramOptions
    steps: Sequence[Diagram] = ()  # if there are any, each is one frame

    def render(self, format: str) -> list[bytes]:
        """Return the contents of each file. Steps are a file each, or the pages of one PDF.

        Graphviz draws a plain diagram. It can neither plot nor write several pages, so matplotlib
        draws the others, and also the plain one if there is no Graphviz.
        """
        if has_graphviz() and not self.steps and not self.options.plots:
            return [render(self.dot(), format)]
        require_extra("matplotlib", "figures")
        from mdtree.show.plots.tree_figure import tree_files

        frames = self.steps or [diagram_of(self.root, self.options)]
        return tree_files(frames, self.options.horizontal, format)

    def dot(self) -> str:
        """Return the diagram in Graphviz's DOT language."""
        if self.steps or self.options.plots:
            raise MdtreeError("Graphviz's language has no plots or steps; use draw")
        return dot_of(diagram_of(self.root, self.options), self.options.horizontal)

    def save(self, path: str | os.PathLike[str]) -> list[str]:
        """Write an .svg, .png or .pdf file, or one for each step, and return the files' names."""
        files, names = self.render(format_of(path)), [os.fspath(path)]
        if self.steps and format_of(path) != "pdf":
            (stem, suffix), digits = os.path.splitext(path), max(2, len(str(len(files))))
            names = [f"{stem}-{n:0{digits}}{suffix}" for n in range(1, len(files) + 1)]
        for name, content in zip(names, files):
            write_atomically(name, content)
        return names

    def _repr_svg_(self) -> str | None:
        """Give a notebook the diagram. If it cannot be drawn, say why, and the text is shown."""
        try:
            return None if self.steps else self.render("svg")[0].decode()
        except MdtreeError as error:
            print(f"mdtree: no diagram: {error}", file=sys.stderr)
            return None

    def _repr_html_(self) -> str | None:
        """Give a notebook the steps, one under another."""
        sources = map(svg_address, self.render("svg") if self.steps else [])
        return "<hr>".join(f'<img alt="One step" src="{source}">' for source in sources) or None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Give a notebook the tree as text, for when it cannot show a picture."""
        printer.text(tree_text(self.root, self.options.schema))


def svg_address(svg: bytes) -> str:
    """Return an address for a web page that holds the whole of an SVG picture."""
    return "data:image/svg+xml;base64," + b64encode(svg).decode()


def step_frames(root: Node, history: History | None, options: DiagramOptions) -> list[Diagram]:
    """Return a diagram for each node that is grown, and then for each change that pruning makes."""
    changes = [step for step in history.steps if step.action != KEEP] if history else []
    if not history or not changes:
        return list(growth_frames(diagram_of(root, options)))
    root = with_printed_forms(history.grown, history.sample)
    options = replace(options, depth=options.depth_for(root))  # the same in every frame
    frames = list(growth_frames(diagram_of(root, options)))
    shown = [step for step in changes if step.path in frames[-1].boxes]
    require_few(len(frames) + len(shown), MOST_FRAMES, "steps")
    for step in changes:
        root = with_subtree(root, step.path, step.after)
        if step.path in frames[-1].boxes or step is changes[-1]:
            frame = diagram_of(with_printed_forms(root, history.sample), options)
            frames.append(with_change_marked(frame, step))
    return frames


def with_change_marked(frame: Diagram, step: PruningStep) -> Diagram:
    """Return a frame that marks the box of a pruned node, or else the box that hides that node."""
    path = max(path for path in frame.boxes if path == step.path[: len(path)])
    boxes = frame.boxes | {path: replace(frame.boxes[path], is_changed=True)}
    costs = ", ".join(f"{cost:.4g} to {action}" for action, cost in step.costs.items())
    sentence = f"Pruning ({step.method}) compares costs: {costs}."
    return Diagram(boxes, [*frame.caption, sentence, "It changes the box with two borders."])


def growth_frames(grown: Diagram) -> Iterator[Diagram]:
    """Yield the first node alone, then the first two, and so on, in the order that they grew.

    A test comes with the conditions of its branches. Nothing shows yet where those branches lead.
    """
    paths = list(grown.boxes)
    require_few(len(paths), MOST_FRAMES, "steps")
    for count in range(1, len(paths)):
        boxes = {path: grown.boxes[path] for path in paths[:count]}
        next_ones = [path for path in paths[count:] if path[:-1] in boxes]
        boxes |= {path: Box(grown.boxes[path].condition) for path in next_ones}
        yield Diagram(boxes, grown.caption[:1])
    yield grown
