"""The questions that every kind of sheet asks, written as the solution to them. See `paper`."""

from collections.abc import Mapping
from typing import NamedTuple

from mdtree.classroom.worksheets.criteria import LEFT_FOR_GAIN, UNWEIGHTED
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.explanation.wording import prose
from mdtree.maths.information import Branches, expected_information
from mdtree.maths.ranking import highest
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.grow import grow
from mdtree.tree.nodes import Decision, Node, empty_leaf, leaf
from mdtree.tree.splits import Split


class Scored(NamedTuple):
    """A test at the root, with the counts and the gain that the student found for it."""

    split: Split
    branches: Branches
    gain: float


def ask_root_tests(paper: Paper, kind: Kind, rows: Sample) -> dict[str, Scored]:
    """Ask for the whole table's impurity and each test's score. Return the tests by label."""
    criterion = kind.criterion
    paper.question("table", 2, f"Count the table's classes, and find its {criterion.noun}.")
    counts = paper.counts("Counts", rows.counts)
    wrong = criterion.mistakes(lambda impurity: impurity(counts))
    before = paper.number("H(S)", criterion.impurity(counts), wrong)
    tests = {}
    for split, mistaken in kind.ask_tests(paper, rows):
        branches, right = [], rows.count_branches(split)[0]
        for i, (heading, label) in enumerate(kind.branch_headings(split)):
            wrong_counts = {name: rows.count_branches(s)[0][i] for name, s in mistaken.items()}
            branches.append(paper.counts(heading, right[i], label, **wrong_counts))
        tests[paper.row_label] = Scored(split, branches, ask_gain(paper, kind, before, branches))
    return tests


def ask_gain(paper: Paper, kind: Kind, before: float, branches: Branches) -> float:
    """Ask for the impurity that a test leaves, and then for its gain."""
    wrong = kind.criterion.mistakes(lambda impurity: expected_information(branches, impurity))
    wrong[UNWEIGHTED] = kind.criterion.unweighted(branches)
    right = expected_information(branches, kind.criterion.impurity)
    left = paper.number("Impurity left", right, wrong)
    wrong = {LEFT_FOR_GAIN: left, "subtracting the wrong way round": left - before}
    return paper.number("Gain", before - left, wrong)


def ask_best(paper: Paper, heading: str, scores: Mapping[str, float]) -> str:
    """Ask which label has the highest score. Any of those that tie is right."""
    labels = list(scores)
    wrong = {"the worst score, in place of the best": min(labels, key=scores.__getitem__)}
    right = highest(labels, scores.__getitem__)
    return str(paper.ask(heading, right, choices=labels, mistakes=wrong))


def ask_tree(paper: Paper, kind: Kind, rows: Sample, tests: Mapping[str, Scored]) -> Decision:
    """Ask for the root's test and what follows it, and return the student's tree."""
    paper.question("root", 2, prose(kind.root_question).text)
    split = tests[ask_best(paper, "Best", {label: t.gain for label, t in tests.items()})].split
    kind.ask_about_root(paper, split)
    parts = rows.divide(split)
    children: list[Node] = [leaf(p.counts) if len(p) else empty_leaf(rows.counts) for p in parts]
    if kind.work.lower_nodes:
        paper.question("branches", 6, kind.branch_question)
        for i, label in enumerate(kind.branch_labels()):
            paper.row(label)
            if i >= len(parts):  # the row must be there, or the sheet would hint at the root
                ask_branch(paper, kind, rows.take([]), None)
            elif chosen := ask_branch(paper, kind, parts[i], children[i].label):
                children[i] = grow_from(chosen, kind, parts[i])
    return Decision(rows.counts, split, tuple(children))


def ask_branch(paper: Paper, kind: Kind, rows: Sample, label: int | None) -> Candidate | None:
    """Ask whether a branch leads to a leaf with this label or to a test. Return the test."""
    leaves = [f"leaf: {name}" for name in kind.schema.classes]
    tests = [test for test in kind.tests(rows) if test.allowed]
    if tests:
        right = [kind.name_of(test.split) for test in top(tests)]
    else:
        right = [] if label is None else [leaves[label]]
    wrong = {UNWEIGHTED: kind.name_of(kind.unweighted_choice(tests).split)} if tests else {}
    name = paper.ask("Node", right, choices=[*leaves, *kind.test_names()], mistakes=wrong)
    tests = [test for test in tests if kind.name_of(test.split) == name] or tests
    if size := len(kind.number_headings):
        places = [kind.numbers_of(test.split) for test in top(tests)]
        other = {UNWEIGHTED: kind.numbers_of(kind.unweighted_choice(tests).split)} if tests else {}
        place = paper.ask(", ".join(kind.number_headings), places, size=size, mistakes=other)
        tests = [test for test in tests if kind.numbers_of(test.split) == place] or tests
    if not tests:
        paper.number("Gain", None)
        return None
    chosen = top(tests)[0]
    paper.number("Gain", chosen.score, kind.criterion.gain_mistakes(chosen.branches))
    return chosen


def grow_from(chosen: Candidate, kind: Kind, rows: Sample) -> Node:
    """Grow a subtree that starts with the student's test. A teacher's table may need more tests."""

    def choose(sample: Sample) -> Choice:
        return best([chosen] if sample is rows else kind.tests(sample))

    return grow(rows, choose, stops_early=lambda *_: False, watch=lambda _: None)


def top(tests: list[Candidate]) -> list[Candidate]:
    """Return the tests that share the highest score."""
    return highest(tests, lambda test: test.score)
