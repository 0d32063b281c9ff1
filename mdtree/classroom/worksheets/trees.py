"""The questions about a student's own tree: its root, its branches, new rows and pruning."""

from dataclasses import replace

from mdtree.classroom.worksheets.criteria import UNWEIGHTED
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.paper import EXACT, Paper
from mdtree.classroom.worksheets.search import Search
from mdtree.data.sample import ClassCounts, Sample
from mdtree.maths.information import expected_information
from mdtree.tree.candidates import Candidate
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Leaf, Node, empty_leaf, errors, leaf


def ask_tree(
    paper: Paper, kind: Kind, rows: Sample, counts: ClassCounts, root: Candidate
) -> Decision:
    """Ask for the rest of the tree, and return it. The counts are those that the student wrote."""
    root = root._replace(split=Search(kind, paper.habits).as_applied(root.split, rows))
    split = kind.ask_about_root(paper, root)
    leaves = [leaf(each) if any(each) else empty_leaf(counts) for each in root.branches]
    if not kind.work.lower_nodes:
        return Decision(counts, split, tuple(leaves))
    paper.question("branches", 6, kind.branch_question)
    search, children = Search(kind, paper.habits), []
    for label, part, counted in zip(kind.branch_names, rows.divide(split), leaves):
        paper.row(label)
        children.append(ask_branch(paper, search, rows, part, counted))
    for label in kind.branch_names[len(children) :]:  # or the sheet would hint at the root
        paper.row(label)
        paper.ask("Node", [], choices=kind.leaf_names + kind.test_names)
        paper.number("Gain", None)
    return Decision(counts, split, tuple(children))


def ask_branch(paper: Paper, search: Search, parent: Sample, rows: Sample, counted: Leaf) -> Node:
    """Ask what a branch leads to, and return it. `counted` is a leaf with the student's counts."""
    kind, tests = search.kind, search.tests(rows)
    right = [kind.name_of(test.split) for test in search.leaders(tests)]
    if not tests:
        right.append(kind.leaf_names[leaf(rows.counts if len(rows) else parent.counts).label])
    # A student who miscounted one row may have found a pure branch, or another commonest class.
    is_one_row_out = all(abs(a - b) <= 1 for a, b in zip(counted.counts, rows.counts))
    looks_pure = not errors(counted.counts, counted.label)
    if is_one_row_out and (looks_pure or not tests):
        right.append(kind.leaf_names[counted.label])
    wrong = {UNWEIGHTED: kind.name_of(kind.criterion.unweighted_choice(tests))} if tests else {}
    name = paper.ask("Node", right, choices=kind.leaf_names + kind.test_names, mistakes=wrong)
    chosen = ask_test(paper, search, rows, [t for t in tests if kind.name_of(t.split) == name])
    ask_lower_gain(paper, kind, chosen, rows, counted.counts)
    if name in kind.leaf_names:
        return Leaf(counted.counts, kind.leaf_names.index(name))
    subtree = search.grow(rows, chosen) if len(rows) else counted
    return replace(subtree, counts=counted.counts) if isinstance(subtree, Decision) else subtree


def ask_test(
    paper: Paper, search: Search, rows: Sample, tests: list[Candidate]
) -> Candidate | None:
    """Ask for the numbers in the best of these tests. Return the student's, if it divides the rows.

    With no tests, the student has chosen a leaf, and the blank should stay empty.
    """
    kind, leaders = search.kind, search.leaders(tests)
    if not kind.number_headings:
        return leaders[0] if tests else None
    right = [kind.numbers_of(test.split) for test in leaders]
    wrong = {UNWEIGHTED: kind.numbers_of(kind.criterion.unweighted_choice(tests))} if tests else {}
    heading, size = ", ".join(kind.number_headings), len(kind.number_headings)
    numbers = paper.ask(heading, right, size=size, mistakes=wrong)
    if not tests:
        return None
    chosen = search.score(kind.with_numbers(tests[0].split, numbers), rows)
    return chosen if chosen.allowed else None


def ask_lower_gain(
    paper: Paper, kind: Kind, test: Candidate | None, rows: Sample, counted: ClassCounts
) -> None:
    """Ask for a test's gain. The node's impurity and size may come from the student's counts."""
    if test is None:
        paper.number("Gain", None)
        return
    impurity = kind.criterion.impurity
    left = expected_information(test.branches, impurity)
    lefts = [left, left * len(rows) / (sum(counted) or len(rows))]
    also = [impurity(counts) - each for counts in (rows.counts, counted) for each in lefts]
    paper.number("Gain", test.score, kind.criterion.gain_mistakes(test.branches), also=also)


def ask_classes(paper: Paper, tree: Node, rows: Sample) -> None:
    """Ask for the class that the student's tree gives to each new row."""
    paper.question("classify", 3, "Which class does your whole tree give to each of the new rows?")
    classes = list(map(str, rows.schema.classes))
    for number, row in zip(rows.numbers, rows.rows):
        paper.row(f"Row {number}")
        paper.ask("Class", [classes[classify(tree, row)]], choices=classes)


def ask_pruning(paper: Paper, kind: Kind, tree: Decision, rows: Sample) -> None:
    """Ask for reduced-error pruning of the root's branches, and then of the root."""
    branches = kind.branch_names if kind.work.lower_nodes else ()
    first = "first at each branch of the root that has a test, and then " if branches else ""
    text = (
        f"Prune your tree with the pruning rows, {first}at the root. Count the pruning rows that "
        "the subtree there gets wrong, and those that a leaf with its training rows' commonest "
        "class would. Cut only if the leaf makes fewer errors."
    )
    text += " Leave the rows of the other branches empty." if branches else ""
    paper.question("pruning", 4, text)
    children, parts = list(tree.children), rows.divide(tree.split)
    miscount = 0.0  # by how much the errors that the student wrote for the branches are out
    for i, label in enumerate(branches):
        paper.row(label)
        if i < len(children) and isinstance(children[i], Decision):
            children[i], written_errors = ask_cut(paper, children[i], parts[i])
            miscount += written_errors - count_errors(children[i], parts[i])
        else:
            paper.number("Subtree's errors", None)
            paper.number("Leaf's errors", None)
            paper.ask("Decision", [], choices=["keep", "cut"])
    paper.row("Root")
    ask_cut(paper, Decision(tree.counts, tree.split, tuple(children)), rows, miscount)


def ask_cut(paper: Paper, node: Node, rows: Sample, miscount: float = 0) -> tuple[Node, float]:
    """Ask whether to cut a subtree. Return what the student leaves, and their count of its errors.

    A student who adds up the errors that they wrote for the branches is out by `miscount`.
    """
    wrong = count_errors(node, rows)
    as_subtree = paper.number("Subtree's errors", wrong, tolerance=EXACT, also=[wrong + miscount])
    mistakes = {"the commonest class of the pruning rows": rows.weight - max(rows.counts)}
    as_leaf = paper.number("Leaf's errors", errors(rows.counts, node.label), mistakes, EXACT)
    right = "cut" if as_leaf < as_subtree else "keep"
    tie = {"cutting when the errors are equal": "cut"} if as_leaf == as_subtree else {}
    decision = paper.ask("Decision", [right], choices=["keep", "cut"], mistakes=tie)
    return (leaf(node.counts), as_leaf) if decision == "cut" else (node, as_subtree)


def count_errors(tree: Node, rows: Sample) -> int:
    """Return the number of rows to which a tree gives the wrong class."""
    return sum(classify(tree, row) != label for row, label in zip(rows.rows, rows.labels))
