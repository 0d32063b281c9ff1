"""The questions about a student's own tree: its root, its branches, new rows and pruning."""

from collections.abc import Mapping, Sequence

from mdtree.classroom.worksheets.criteria import UNWEIGHTED, WORST
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.paper import EXACT, Paper
from mdtree.data.sample import ClassCounts, Sample
from mdtree.maths.information import expected_information
from mdtree.maths.ranking import highest
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.classify import classify
from mdtree.tree.grow import grow
from mdtree.tree.nodes import Decision, Leaf, Node, empty_leaf, errors, leaf
from mdtree.tree.splits import Split


def ask_tree(
    paper: Paper, kind: Kind, rows: Sample, counts: ClassCounts, root: Candidate
) -> Decision:
    """Ask for the rest of the tree, and return it. The counts are those that the student wrote."""
    root = root._replace(split=kind.as_misread(root.split, rows, paper.habits))
    split = kind.ask_about_root(paper, root)
    leaves = [leaf(each) if any(each) else empty_leaf(counts) for each in root.branches]
    children: list[Node] = list(leaves)
    if kind.work.lower_nodes:
        paper.question("branches", 6, kind.branch_question)
        parts = rows.divide(split)
        for i, label in enumerate(kind.branch_names):
            paper.row(label)
            if i < len(parts):
                children[i] = ask_branch(paper, kind, rows, parts[i], leaves[i])
            else:  # the row must be there, or the sheet would hint at the root
                paper.ask("Node", [], choices=kind.leaf_names + kind.test_names)
                paper.number("Gain", None)
    return Decision(counts, split, tuple(children))


def ask_branch(paper: Paper, kind: Kind, parent: Sample, rows: Sample, counted: Leaf) -> Node:
    """Ask what a branch leads to, and return it. `counted` is a leaf with the student's counts."""
    tests = tests_as_scored(kind, rows, paper.habits)
    right = [kind.name_of(test.split) for test in leaders(tests, paper.habits)]
    if not tests:
        right.append(kind.leaf_names[leaf(rows.counts if len(rows) else parent.counts).label])
    is_one_row_out = all(abs(a - b) <= 1 for a, b in zip(counted.counts, rows.counts))
    if is_one_row_out and not (tests and errors(counted.counts, counted.label)):
        right.append(kind.leaf_names[counted.label])
    wrong = {name: kind.name_of(split) for name, split in mistaken_choices(kind, tests).items()}
    name = paper.ask("Node", right, choices=kind.leaf_names + kind.test_names, mistakes=wrong)
    chosen = ask_test(paper, kind, rows, [t for t in tests if kind.name_of(t.split) == name])
    ask_lower_gain(paper, kind, chosen, rows, counted.counts)
    if name in kind.leaf_names:
        return Leaf(counted.counts, kind.leaf_names.index(name))
    subtree = grow_subtree(kind, rows, chosen, paper.habits) if len(rows) else counted
    if isinstance(subtree, Decision):
        return Decision(counted.counts, subtree.split, subtree.children)
    return subtree


def ask_test(paper: Paper, kind: Kind, rows: Sample, tests: list[Candidate]) -> Candidate | None:
    """Ask for the numbers in the best test. Return the student's test, if it divides the rows."""
    best_tests = leaders(tests, paper.habits)
    if not kind.number_headings:
        return best_tests[0] if tests else None
    right = [kind.numbers_of(test.split) for test in best_tests]
    wrong = {name: kind.numbers_of(split) for name, split in mistaken_choices(kind, tests).items()}
    heading, size = ", ".join(kind.number_headings), len(kind.number_headings)
    numbers = paper.ask(heading, right, size=size, mistakes=wrong)
    if not tests:
        return None
    chosen = score(kind, kind.with_numbers(tests[0].split, numbers), rows, paper.habits)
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


def score(kind: Kind, split: Split, rows: Sample, habits: Sequence[str]) -> Candidate:
    """Return a test as a student with these habits applies and scores it."""
    test = kind.judge.try_split(kind.as_misread(split, rows, habits), rows)
    wrong = kind.criterion.gain_mistakes(test.branches) if habits else {}
    return test._replace(score=next((wrong[name] for name in habits if name in wrong), test.score))


def tests_as_scored(kind: Kind, rows: Sample, habits: Sequence[str]) -> list[Candidate]:
    """Return the tests that divide some rows, as a student with these habits scores them."""
    tests = kind.tests(rows)
    if habits:
        tests = [score(kind, test.split, rows, habits) for test in tests]
    return [test for test in tests if test.allowed]


def leaders(tests: list[Candidate], habits: Sequence[str]) -> list[Candidate]:
    """Return the tests that tie for first place, for a student with these habits."""
    return highest(tests, lambda test: -test.score if WORST in habits else test.score)


def mistaken_choices(kind: Kind, tests: list[Candidate]) -> Mapping[str, Split]:
    """Return the test that each usual mistake prefers."""
    return {UNWEIGHTED: kind.criterion.unweighted_choice(tests).split} if tests else {}


def grow_subtree(kind: Kind, rows: Sample, first: Candidate | None, habits: Sequence[str]) -> Node:
    """Grow a tree from a first test. The sheet does not ask for the rest, so they are the best."""

    def choose(part: Sample) -> Choice:
        tests = [first] if first and part is rows else tests_as_scored(kind, part, habits)
        return best(leaders(tests, habits)[:1])

    return grow(rows, choose, stops_early=lambda *_: False, watch=lambda _: None)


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
    children, parts, miscount = list(tree.children), rows.divide(tree.split), 0.0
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
