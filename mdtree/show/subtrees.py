"""Measuring a tree and replacing parts of it, to show it at some stage of its growth or pruning."""

from dataclasses import replace

from mdtree.tree.nodes import Decision, Node, Path, leaf, walk


def depth_of(root: Node) -> int:
    """Return the most tests on any way from the root to a leaf."""
    return max(len(path) for path, _ in walk(root))


def with_subtree(root: Node, path: Path, subtree: Node) -> Node:
    """Return a tree with the node at a path replaced."""
    if not path or not isinstance(root, Decision):
        return subtree
    children = list(root.children)
    children[path[0]] = with_subtree(children[path[0]], path[1:], subtree)
    return replace(root, children=tuple(children))


def cut_at(node: Node, depth: int) -> Node:
    """Return a tree with a leaf in place of each subtree at this depth."""
    if not isinstance(node, Decision):
        return node
    if depth == 0:
        return leaf(node.counts)
    return replace(node, children=tuple(cut_at(child, depth - 1) for child in node.children))
