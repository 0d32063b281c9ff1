"""The questions on a sheet, written as the solution to them. `paper` says how that works."""

from collections.abc import Mapping, Sequence

from mdtree.classroom.worksheets import criteria
from mdtree.classroom.worksheets.criteria import CRITERIA, Criterion
from mdtree.classroom.worksheets.fair_tables import Rows, as_sample
from mdtree.classroom.worksheets.further_rows import NEW_ROWS
from mdtree.classroom.worksheets.kinds.kind import Kind, ListedTest
from mdtree.classroom.worksheets.paper import Paper
from mdtree.classroom.worksheets.stored import Entry, Worksheets
from mdtree.classroom.worksheets.trees import ask_classes, ask_pruning, ask_tree
from mdtree.data.sample import BranchCounts, ClassCounts, Sample
from mdtree.data.schema import Attribute, Schema
from mdtree.explanation.wording import prose
from mdtree.extensions.cart import every_subset
from mdtree.maths.information import Branches, expected_information, pooled, split_information
from mdtree.maths.ranking import highest
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Category

EXTRAS = "gain-ratio", "subsets", "classify", "pruning"  # the questions that --ask can add
BEST = "Best"  # the heading of a blank for the winner among several tests

Totals = Sequence[float]  # the number of rows: as the table has it, and as the student counted it


class Variant:
    """One student's sheet: its rows, and its key."""

    def __init__(self, sheets: Worksheets, entry: Entry) -> None:
        self.kind, self.title, self.extras = sheets.sheet_kind, sheets.title, sheets.extras
        self.entry, schema = entry, self.kind.schema
        self.rows = as_sample(schema, entry.table)
        # The new rows are numbered after the table's, and the pruning rows after those.
        new = entry.further[:NEW_ROWS] if "classify" in self.extras else []
        self.new_rows = as_sample(schema, new, len(self.rows) + 1)
        first_number = len(self.rows) + len(new) + 1
        self.pruning_rows = as_sample(schema, entry.further[NEW_ROWS:], first_number)
        self.key = self.work_through(Paper({}))

    def work_through(self, paper: Paper) -> Paper:
        """Ask all of the sheet's questions on a paper, and return it."""
        counts, before = ask_table(paper, self.kind.criterion, self.rows)
        totals = [total for total in (len(self.rows), sum(counts)) if total]
        tests = ask_root_tests(paper, self.kind, self.rows, before, totals)
        paper.question("root", 2, prose(self.kind.root_question).text)
        root = tests[ask_best(paper, {label: test.score for label, test in tests.items()})]
        tree = ask_tree(paper, self.kind, self.rows, counts, root)
        if "classify" in self.extras:
            ask_classes(paper, tree, self.new_rows)
        if "pruning" in self.extras:
            ask_pruning(paper, self.kind, tree, self.pruning_rows)
        if "gain-ratio" in self.extras:
            ask_gain_ratios(paper, tests, totals)
        if "subsets" in self.extras:
            attribute = subset_attributes(self.kind.schema, self.entry.table)[0]
            ask_subsets(paper, attribute, tests[attribute.name].branches, totals)
        return paper


def ask_table(paper: Paper, criterion: Criterion, rows: Sample) -> tuple[ClassCounts, float]:
    """Ask for the table's class counts and its impurity."""
    paper.question("table", 2, f"Count the table's classes, and find its {criterion.noun}.")
    counts = paper.counts("Counts", rows.counts)
    wrong = criterion.mistakes(lambda impurity: impurity(counts))
    also = criterion.with_total(counts, len(rows))
    return counts, paper.number("H(S)", criterion.impurity(counts), wrong, also=also)


def ask_root_tests(
    paper: Paper, kind: Kind, rows: Sample, before: float, totals: Totals
) -> dict[str, Candidate]:
    """Ask for each test's counts and gain. Return the student's tests by label."""
    tests = {}
    for test in kind.ask_tests(paper, rows):
        branches = ask_branch_counts(paper, kind, rows, test)
        left = ask_impurity_left(paper, "Impurity left", kind.criterion, branches, totals)
        wrong = kind.criterion.gain_mistakes(branches)
        wrong |= {criteria.LEFT_FOR_GAIN: left, criteria.BACKWARDS: left - before}
        gain = paper.number("Gain", before - left, wrong)
        tests[paper.row_label] = Candidate(test.split, branches, 0, gain, True, test.by_angles)
    return tests


def ask_branch_counts(paper: Paper, kind: Kind, rows: Sample, test: ListedTest) -> BranchCounts:
    """Ask for the class counts in each branch of a test. Either way to apply it is right."""
    ways = [rows.count_branches(way)[0] for way in (test.split, test.by_angles) if way]
    misreadings = kind.misreadings(test.split, rows)
    misread = {name: rows.count_branches(split)[0] for name, split in misreadings.items()}
    branches = []
    for i, right in enumerate(zip(*ways)):
        label = test.split.values[i] if isinstance(test.split, Category) else ""
        wrong = {name: counts[i] for name, counts in misread.items()}
        branches.append(paper.counts(kind.branch_names[i], *right, label=label, mistakes=wrong))
    return tuple(branches)


def ask_impurity_left(
    paper: Paper, heading: str, criterion: Criterion, branches: Branches, totals: Totals
) -> float:
    """Ask for the impurity that a test leaves. The divisor may be the branches' sum, or a total."""
    wrong = criterion.mistakes(lambda impurity: expected_information(branches, impurity))
    wrong[criteria.UNWEIGHTED] = criterion.unweighted(branches)
    left = expected_information(branches, criterion.impurity)
    also = [left * sum(map(sum, branches)) / total for total in totals]
    return paper.number(heading, left, wrong, also=also)


def ask_best(paper: Paper, scores: Mapping[str, float]) -> str:
    """Ask which label has the highest score. Any of those that tie is right."""
    labels = list(scores)
    wrong = {criteria.WORST: min(labels, key=scores.__getitem__)}
    right = highest(labels, scores.__getitem__)
    return str(paper.ask(BEST, right, choices=labels, mistakes=wrong))


def ask_gain_ratios(paper: Paper, tests: Mapping[str, Candidate], totals: Totals) -> None:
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
        wrong = {name: entropy(sizes) for name, entropy in criteria.OTHER_BASES.items()}
        also = [bits for total in totals for bits in criteria.entropies_with_total(sizes, total)]
        bits = paper.number("Split information", split_information(sizes), wrong, also=also)
        ratios[label] = paper.number("Gain ratio", test.score / bits if bits else 0.0)
    paper.question("best ratio", 1, "Which test has the highest gain ratio?")
    ask_best(paper, ratios)


def subset_attributes(schema: Schema, table: Rows) -> list[Attribute]:
    """Return the attributes that have three or four values, unless all the rows have one value."""
    varying = [a for i, a in enumerate(schema.attributes) if len({row[i] for row in table}) != 1]
    return [attribute for attribute in varying if len(attribute.values or ()) in (3, 4)]


def ask_subsets(paper: Paper, attribute: Attribute, branches: Branches, totals: Totals) -> None:
    """Ask for the Gini impurity that each of CART's two-way tests on one attribute leaves."""
    counts = dict(zip(attribute.values or (), branches))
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
        left = ask_impurity_left(paper, "Gini left", CRITERIA["gini"], [inside, outside], totals)
        scores[paper.row_label] = -left
    paper.question("best subset", 1, "Which subset does CART choose?")
    ask_best(paper, scores)
