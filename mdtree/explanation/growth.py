"""The growth of a tree: a section for each node, which ends with where its branches lead."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from mdtree.explanation.blocks import Blocks, Heading, Paragraph
from mdtree.explanation.context import Context, named_branches
from mdtree.explanation.recorder import Recorder
from mdtree.explanation.tables import branch_table
from mdtree.extensions.regression.nodes import RegressionNode
from mdtree.show.text import mean_text
from mdtree.tree.candidates import Choice
from mdtree.tree.nodes import Decision, Node, Path, errors, walk

Numbers = Mapping[Path, int]  # of the nodes at which a test was searched for
NodeWorking = Callable[[Context, Choice], Blocks]


def growth_working(start: Context, root: Node, recorder: Recorder, working: NodeWorking) -> Blocks:
    """Yield a section for each of the first nodes. `working` explains the choice at one node."""
    numbers, nodes = recorder.numbers(), dict(walk(root))
    places: dict[Path, str] = {(): "the root"}  # a parent always comes before its children
    for path in start.detail.nodes.first(list(numbers)):
        _, rows, choice = recorder.steps[path]
        context = replace(start, rows=rows, is_root=not path)
        yield Heading(f"Node {numbers[path]}: {places[path]}")
        yield from working(context, choice)
        if isinstance(node := nodes[path], Decision):
            counts = tuple(child.counts for child in node.children)
            for i, name in named_branches(node.printed, context.schema, counts).items():
                places[(*path, i)] = place_text(name, numbers[path])
            ends = [
                destination(context, child, (*path, i), numbers)
                for i, child in enumerate(node.children)
            ]
            yield Paragraph("The rows go down the branches:")
            yield from branch_table(context, node.printed, counts, "Leads to", ends, "l")
    if not numbers:
        leaf = destination(start, root, (), numbers)
        yield Paragraph(f"There is nothing to work out here, because the root is a {leaf}.")
    yield from start.detail.nodes.note(len(numbers), "nodes", "the top")


def place_text(branch: str, parent: int) -> str:
    """Return the words that say where a node is, given its branch and its parent's number."""
    if branch in ("yes", "no"):
        return f"the {branch} branch of node {parent}"
    return branch if parent == 1 else f"from node {parent}, {branch}"


def destination(context: Context, child: Node, path: Path, numbers: Numbers) -> str:
    """Return what a branch leads to: a node that was searched, or a leaf with the reason for it."""
    if path in numbers:
        return f"node {numbers[path]}"
    if isinstance(child, RegressionNode):
        return f"leaf, mean {mean_text(child.mean)}"
    classes = sum(count > 0 for count in child.counts)
    reasons = {  # the first that is true is given
        "no rows: as its parent": classes == 0,
        "the rows are all of one class": classes == 1 and not path,
        "pure": classes == 1,
        "max_depth": len(path) == context.algorithm.max_depth,
        "under one row of other classes": errors(child.counts, child.label) < 1,
    }
    why = next(filter(reasons.get, reasons), "the algorithm stops early")
    return f"leaf, class {context.class_name(child.label)} ({why})"
