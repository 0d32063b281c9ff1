"""The questions that a teacher may add with --ask, written as the solution to them."""

from collections.abc import Mapping

from mdtree.classroom.worksheets.criteria import CRITERIA, UNWEIGHTED
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.paper import EXACT, Paper
from mdtree.classroom.worksheets.questions import Scored, ask_best, ask_root_tests, ask_tree
from mdtree.classroom.worksheets.variants import Variant
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.extensions.cart import every_subset
from mdtree.maths.impurity import gini
from mdtree.maths.information import expected_information, pooled, split_information
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Node, errors, leaf

EXTRAS = "gain-ratio", "subsets", "classify", "pruning"


def worked(variant: Variant, paper: Paper) -> Paper:
    """Ask all of a sheet's questions on a paper, and return it."""
    kind, rows = variant.kind, variant.rows
    tests = ask_root_tests(paper, kind, rows)
    tree = ask_tree(paper, kind, rows, tests)
    if "classify" in variant.extras:
        ask_classes(paper, tree, variant.new_rows)
    if "pruning" in variant.extras:
        ask_pruning(paper, kind, tree, variant.pruning_rows)
    if "gain-ratio" in variant.extras:
        ask_gain_ratios(paper, tests)
    if "subsets" in variant.extras:
        ask_subsets(paper, rows.schema, tests)
    return paper


def ask_classes(paper: Paper, tree: Node, rows: Sample) -> None:
    paper.question("classify", 3, "Which class does your whole tree give to each of the new rows?")
    classes = list(map(str, rows.schema.classes))
    for number, row in zip(rows.numbers, rows.rows):
        paper.row(f"Row {number}")
        paper.ask("Class", [classes[classify(tree, row)]], choices=classes)


def ask_pruning(paper: Paper, kind: Kind, tree: Decision, rows: Sample) -> None:
    """Ask for reduced-error pruning of the root's branches, and then of the root."""
    text = (
        "Prune your tree with the pruning rows, first at each branch of the root that has a test, "
        "and then at the root. Count the pruning rows that the subtree there gets wrong, and those "
        "that a leaf with its training rows' commonest class would. Cut only if the leaf makes "
        "fewer errors. Leave the rows of the other branches empty."
    )
    paper.question("pruning", 4, text)
    children, parts = list(tree.children), rows.divide(tree.split)
    for i, label in enumerate(kind.branch_labels() if kind.work.lower_nodes else []):
        paper.row(label)
        if i < len(children) and isinstance(children[i], Decision):
            children[i] = ask_cut(paper, children[i], parts[i])
        else:
            paper.number("Subtree's errors", None)
            paper.number("Leaf's errors", None)
            paper.ask("Decision", [], choices=["keep", "cut"])
    paper.row("Root")
    ask_cut(paper, Decision(tree.counts, tree.split, tuple(children)), rows)


def ask_cut(paper: Paper, node: Node, rows: Sample) -> Node:
    """Ask whether to cut one subtree, and return what the student leaves in its place."""
    wrong = sum(classify(node, row) != label for row, label in zip(rows.rows, rows.labels))
    as_subtree = paper.number("Subtree's errors", wrong, tolerance=EXACT)
    mistakes = {"the commonest class of the pruning rows": rows.weight - max(rows.counts)}
    as_leaf = paper.number("Leaf's errors", errors(rows.counts, node.label), mistakes, EXACT)
    right = "cut" if as_leaf < as_subtree else "keep"
    tie = {"cutting when the errors are equal": "cut"} if as_leaf == as_subtree else {}
    decision = paper.ask("Decision", [right], choices=["keep", "cut"], mistakes=tie)
    return leaf(node.counts) if decision == "cut" else node


def ask_gain_ratios(paper: Paper, tests: Mapping[str, Scored]) -> None:
    text = (
        "A test's split information is the entropy of its branches' sizes. Its gain ratio is its "
        "gain divided by that, or 0 if that is 0. Find both for each test at the root."
    )
    paper.question("gain ratio", 4, text)
    ratios = {}
    for label, test in tests.items():
        paper.row(label)
        sizes = [sum(counts) for counts in test.branches]
        wrong = {name: f(sizes) for name, f in CRITERIA["entropy"].wrong_impurities.items()}
        spent = paper.number("Split information", split_information(sizes), wrong)
        ratio = test.gain / spent if spent else 0.0
        ratios[label] = paper.number("Gain ratio", ratio)
    paper.question("best ratio", 1, "Which test has the highest gain ratio?")
    ask_best(paper, "Best", ratios)


def subset_attribute(schema: Schema) -> int | None:
    """Return the first attribute that has three or four values, if there is one."""
    return next((i for i, a in enumerate(schema.attributes) if len(a.values or ()) in (3, 4)), None)


def ask_subsets(paper: Paper, schema: Schema, tests: Mapping[str, Scored]) -> None:
    """Ask for the Gini impurity that each of CART's two-way tests on one attribute leaves."""
    attribute = schema.attributes[subset_attribute(schema) or 0]
    counts = dict(zip(attribute.values or (), tests[attribute.name].branches))
    text = (
        f"CART divides the values of {attribute.name} into a subset and the rest. For each subset, "
        "count the classes inside and outside it in the whole table. Then find the Gini impurity "
        "that it leaves, which is 1 minus the sum of the squared class shares, weighted by branch."
    )
    paper.question("subsets", 4, text)
    scores = {}
    for subset in every_subset(list(counts)[::-1]):  # each leaves out the last value
        paper.row("{" + ", ".join(value for value in counts if value in subset) + "}")
        inside = paper.counts("Inside", pooled([counts[v] for v in counts if v in subset]))
        outside = paper.counts("Outside", pooled([counts[v] for v in counts if v not in subset]))
        wrong = {UNWEIGHTED: CRITERIA["gini"].unweighted([inside, outside])}
        left = paper.number("Gini left", expected_information([inside, outside], gini), wrong)
        scores[paper.row_label] = -left
    paper.question("best subset", 1, "Which subset does CART choose?")
    ask_best(paper, "Best", scores)
