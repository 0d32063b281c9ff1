"""The questions on a sheet, written as the solution to them. `paper` says how that works."""

from collections.abc import Callable, Mapping

from mdtree.classroom.worksheets.criteria import CRITERIA, LEFT_FOR_GAIN, OTHER_BASES, UNWEIGHTED
from mdtree.classroom.worksheets.fair_tables import NEW_ROWS, Rows, sample
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.paper import EXACT, Paper, Value
from mdtree.classroom.worksheets.stored import Entry, Worksheets
from mdtree.data.sample import Sample
from mdtree.data.schema import Attribute, Schema
from mdtree.explanation.wording import prose
from mdtree.extensions.cart import every_subset
from mdtree.maths.impurity import gini
from mdtree.maths.information import Branches, expected_information, pooled, split_information
from mdtree.maths.ranking import highest
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.classify import classify
from mdtree.tree.grow import grow
from mdtree.tree.nodes import Decision, Leaf, Node, empty_leaf, errors, leaf
from mdtree.tree.splits import Category, Line, Split

EXTRAS = "gain-ratio", "subsets", "classify", "pruning"  # the questions that --ask can add


class Variant:
    """One student's sheet: its rows, and its key."""

    def __init__(self, sheets: Worksheets, entry: Entry) -> None:
        self.kind, self.title, self.extras = sheets.sheet_kind, sheets.title, sheets.extras
        self.entry, schema = entry, self.kind.schema
        new = entry.further[:NEW_ROWS] if "classify" in self.extras else []
        self.rows = sample(schema, entry.table)
        self.new_rows = sample(schema, new, len(self.rows) + 1)
        self.pruning_rows = sample(schema, entry.further[NEW_ROWS:], len(self.rows) + len(new) + 1)
        self.key = self.worked(Paper({}))

    def worked(self, paper: Paper) -> Paper:
        """Ask all of the sheet's questions on a paper, and return it."""
        tests = ask_root_tests(paper, self.kind, self.rows)
        tree = ask_tree(paper, self.kind, self.rows, tests)
        if "classify" in self.extras:
            ask_classes(paper, tree, self.new_rows)
        if "pruning" in self.extras:
            ask_pruning(paper, self.kind, tree, self.pruning_rows)
        if "gain-ratio" in self.extras:
            ask_gain_ratios(paper, tests)
        if "subsets" in self.extras:
            ask_subsets(paper, subset_attributes(self.kind.schema, self.entry.table)[0], tests)
        return paper


def ask_root_tests(paper: Paper, kind: Kind, rows: Sample) -> dict[str, Candidate]:
    """Ask for the table's impurity and each test's gain. Return the student's tests by label."""
    criterion = kind.criterion
    paper.question("table", 2, f"Count the table's classes, and find its {criterion.noun}.")
    counts = paper.counts("Counts", rows.counts)
    wrong = criterion.mistakes(lambda impurity: impurity(counts))
    before = paper.number("H(S)", criterion.impurity(counts), wrong)
    tests = {}
    for split, mistaken in kind.ask_tests(paper, rows):
        branches = []
        for i, right in enumerate(rows.count_branches(split)[0]):
            label = split.values[i] if isinstance(split, Category) else ""
            wrong_counts = {name: rows.count_branches(s)[0][i] for name, s in mistaken.items()}
            branches.append(paper.counts(kind.branch_names[i], right, label, **wrong_counts))
        gain = ask_gain(paper, kind, before, branches)
        tests[paper.row_label] = Candidate(split, tuple(branches), 0, gain, allowed=True)
    return tests


def ask_gain(paper: Paper, kind: Kind, before: float, branches: Branches) -> float:
    """Ask for the impurity that a test leaves, and then for its gain."""
    wrong = kind.criterion.mistakes(lambda impurity: expected_information(branches, impurity))
    wrong[UNWEIGHTED] = kind.criterion.unweighted(branches)
    right = expected_information(branches, kind.criterion.impurity)
    left = paper.number("Impurity left", right, wrong)
    wrong = {LEFT_FOR_GAIN: left, "subtracting the wrong way round": left - before}
    return paper.number("Gain", before - left, wrong)


def ask_best(paper: Paper, scores: Mapping[str, float]) -> str:
    """Ask which label has the highest score. Any of those that tie is right."""
    labels = list(scores)
    wrong = {"the worst score, in place of the best": min(labels, key=scores.__getitem__)}
    right = highest(labels, scores.__getitem__)
    return str(paper.ask("Best", right, choices=labels, mistakes=wrong))


def ask_tree(paper: Paper, kind: Kind, rows: Sample, tests: Mapping[str, Candidate]) -> Decision:
    """Ask for the root's test and what follows it, and return the student's tree."""
    paper.question("root", 2, prose(kind.root_question).text)
    split = tests[ask_best(paper, {label: test.score for label, test in tests.items()})].split
    if isinstance(split, Line):
        for name, value in ("a", split.a), ("c", split.c):
            paper.number(name, value if split.b else None, tolerance=0.05 + 0.02 * abs(value))
    parts = rows.divide(split)
    children: list[Node] = [leaf(p.counts) if len(p) else empty_leaf(rows.counts) for p in parts]
    if kind.work.lower_nodes:
        paper.question("branches", 6, kind.branch_question)
        for i, label in enumerate(kind.branch_names):
            paper.row(label)
            if i < len(parts):
                children[i] = ask_branch(paper, kind, parts[i], children[i].label)
            else:  # the row must be there, or the sheet would hint at the root
                ask_branch(paper, kind, rows.take([]), None)
    return Decision(rows.counts, split, tuple(children))


def ask_branch(paper: Paper, kind: Kind, rows: Sample, label: int | None) -> Node:
    """Ask whether a branch leads to a leaf with this label or to a test. Return the subtree."""
    leaves = [f"leaf: {name}" for name in kind.schema.classes]
    names = [kind.test_name] if kind.test_name else kind.schema.names
    tests = [test for test in kind.tests(rows) if test.allowed]
    right, wrong = best_tests(kind, tests, kind.name_of)
    if not tests and label is not None:
        right = [leaves[label]]
    name = paper.ask("Node", right, choices=[*leaves, *names], mistakes=wrong)
    tests = [test for test in tests if kind.name_of(test.split) == name] or tests
    if size := len(kind.number_headings):
        right, wrong = best_tests(kind, tests, kind.numbers_of)
        place = paper.ask(", ".join(kind.number_headings), right, size=size, mistakes=wrong)
        tests = [test for test in tests if kind.numbers_of(test.split) == place] or tests
    if not tests:
        paper.number("Gain", None)
        return Leaf(rows.counts, leaves.index(name) if name in leaves else label or 0)
    chosen = top(tests)[0]
    paper.number("Gain", chosen.score, kind.criterion.gain_mistakes(chosen.branches))
    if name in leaves:
        return Leaf(rows.counts, leaves.index(name))
    return grow_from(chosen, paper, kind, rows)


def best_tests(
    kind: Kind, tests: list[Candidate], written: Callable[[Split], Value]
) -> tuple[list[Value], dict[str, Value]]:
    """Return the best tests as a student writes them, and the test that a usual mistake gives."""
    wrong = {UNWEIGHTED: written(kind.criterion.unweighted_choice(tests).split)} if tests else {}
    return [written(test.split) for test in top(tests)], wrong


def grow_from(chosen: Candidate, paper: Paper, kind: Kind, rows: Sample) -> Node:
    """Grow a subtree from the student's test. The sheet does not ask for the tests below it.

    We take those to be the best ones, unless the student keeps forgetting to weight the branches.
    """
    is_habit = sum(blank.mistake == UNWEIGHTED for blank in paper.blanks) > 1

    def choose(part: Sample) -> Choice:
        tests = [chosen] if part is rows else [test for test in kind.tests(part) if test.allowed]
        if is_habit and tests:
            tests = [kind.criterion.unweighted_choice(tests)]
        return best(top(tests)[:1])

    return grow(rows, choose, stops_early=lambda *_: False, watch=lambda _: None)


def top(tests: list[Candidate]) -> list[Candidate]:
    """Return the tests that share the highest score."""
    return highest(tests, lambda test: test.score)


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
    for i, label in enumerate(branches):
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


def ask_gain_ratios(paper: Paper, tests: Mapping[str, Candidate]) -> None:
    """Ask for the gain ratio of each test at the root, and for the best of them."""
    text = (
        "A test's split information is the entropy of its branches' sizes. Its gain ratio is its "
        "gain divided by that, or 0 if that is 0. Find both for each test at the root."
    )
    paper.question("gain ratio", 4, text)
    ratios = {}
    for label, test in tests.items():
        paper.row(label)
        sizes = [sum(counts) for counts in test.branches]
        wrong = {name: f(sizes) for name, f in OTHER_BASES.items()}
        bits = paper.number("Split information", split_information(sizes), wrong)
        ratios[label] = paper.number("Gain ratio", test.score / bits if bits else 0.0)
    paper.question("best ratio", 1, "Which test has the highest gain ratio?")
    ask_best(paper, ratios)


def subset_attributes(schema: Schema, table: Rows) -> list[Attribute]:
    """Return the attributes that have three or four values, unless all the rows have one value."""
    varying = [a for i, a in enumerate(schema.attributes) if len({row[i] for row in table}) != 1]
    return [attribute for attribute in varying if len(attribute.values or ()) in (3, 4)]


def ask_subsets(paper: Paper, attribute: Attribute, tests: Mapping[str, Candidate]) -> None:
    """Ask for the Gini impurity that each of CART's two-way tests on one attribute leaves."""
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
    ask_best(paper, scores)
