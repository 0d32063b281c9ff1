"""The worked solution for a regression tree: each node's mean, its squared error, and its cuts."""

from typing import Any

from mdtree.data.sample import Sample
from mdtree.data.schema import Row, Schema
from mdtree.explanation.blocks import Blocks, Formula, Heading, Paragraph, Strong, Table
from mdtree.explanation.context import Detail, conditions_of
from mdtree.explanation.opening import rows_table
from mdtree.explanation.pictures import size_text, tree_picture
from mdtree.explanation.recorder import Recorder
from mdtree.explanation.wording import brief, fraction, list_text, narrow_tables, prose, sum_lines
from mdtree.extensions.regression.algorithm import candidate_at, category_means
from mdtree.extensions.regression.nodes import estimate, mean_of, squared_error, targets_of
from mdtree.fitting.digits import printed_form
from mdtree.show.text import counted, weight_text
from mdtree.tree.candidates import Candidate
from mdtree.tree.grow import Step
from mdtree.tree.nodes import Node, Path
from mdtree.tree.pruning import History

METHOD = (
    "A leaf predicts the mean $m$ of its rows' targets $y$. Its squared error is $SSE = Σ "
    "(y - m)^2$. At each node we try every cut, and choose the one that removes the most squared "
    "error. A numeric attribute is cut halfway between two neighbouring values. The values of a "
    "categorical attribute are sorted by their means, and that list is cut. For each cut, a table "
    "counts the rows that answer yes and no, and gives the mean and the squared error of each side."
)
PIECES = (
    " A row counts as much as its weight. A cut is scored on the rows whose value is known, and "
    "each other row is then shared between the branches."
)


def regression_working(
    schema: Schema, algorithm: Any, history: History, recorder: Recorder, detail: Detail
) -> Blocks:
    """Yield the whole working: the data, the method, the first nodes, the pruning and the tree."""
    training = history.sample
    yield from data_section(training, detail)
    has_pieces = set(training.weights) != {1} or any(None in row for row in training.rows)
    yield Heading("The method")
    yield prose(METHOD + PIECES * has_pieces)
    numbers = recorder.numbers()
    places: dict[Path, str] = {(): "the root"}
    for path in detail.nodes.first(list(numbers)):
        step = recorder.steps[path]
        yield Heading(f"Node {numbers[path]}: {places[path]}")
        yield from error_working(step.sample, detail)
        yield from cuts_working(step, algorithm, detail)
        if winner := step.choice.winner:
            conditions = conditions_for(winner, step.sample)
            places |= {(*path, i): f"from node {numbers[path]}, {conditions[i]}" for i in (0, 1)}
    yield from detail.nodes.note(len(numbers), "nodes", "the top")
    if history.evidence:
        yield from pruning_section(history, detail)
    yield Heading("The tree")
    yield Paragraph(f"The tree has {size_text(history.root)}. Each leaf shows its mean.")
    yield from tree_picture(history.root, schema, detail)


def data_section(training: Sample, detail: Detail) -> Blocks:
    """Yield a section that lists the training rows."""
    yield Heading("The data")
    size, target = counted(len(training), "row"), training.schema.target
    yield Paragraph(f"We learn to predict {target} from {size}.")
    yield from rows_table(training, detail)


def error_working(sample: Sample, detail: Detail) -> Blocks:
    """Yield the arithmetic of a node's mean and of its squared error."""
    targets, mean = targets_of(sample), mean_of(sample)
    factors = ["" if weight == 1 else f"{brief(weight)} · " for weight in sample.weights]
    squares = [
        f"{factor}({brief(y)} {'+' if mean < 0 else '-'} {brief(abs(mean))})^2"
        for factor, y in zip(factors, targets)
    ]
    average = fraction(brief(mean * sample.weight), weight_text(sample.weight))
    rows = list_text(sample.numbers, detail.rows.count(len(sample)))
    yield Paragraph(f"The rows here are {rows}. Their mean and their squared error are:")
    error = f"= {brief(squared_error(sample, mean))}"
    yield Formula([f"m = {average} = {brief(mean)}", *sum_lines("SSE", squares), error])


def cuts_working(step: Step, algorithm: Any, detail: Detail) -> Blocks:
    """Yield a table of a node's cuts, with the two sides of each, and name the winner."""
    sample, winner = step.sample, step.choice.winner
    if winner is None:
        yield Paragraph("No cut leaves enough rows on both sides, so this node is a leaf.")
        return
    every = [(attribute, cut) for attribute, along in algorithm.cuts(sample) for cut in along]
    if detail.top.count(len(every)) < len(every):
        every.sort(key=lambda each: -each[1][0])  # a cut begins with the error that it removes
    cuts = detail.top.first(every)
    for attribute in dict.fromkeys(a for a, _ in cuts if a in sample.schema.categorical):
        means = sorted(category_means(attribute, sample).items(), key=lambda pair: pair[1])
        in_order = list_text(f"{category} ({brief(mean)})" for category, mean in means)
        yield Paragraph(f"By their means, {sample.schema.names[attribute]} runs {in_order}.")
    header = ["Cut", "Yes", "Mean", "SSE", "No", "Mean", "SSE", "Removed"]
    rows = [cut_row(candidate_at(*each, sample), winner, sample) for each in cuts]
    yield from narrow_tables(Table(header, rows), [0])
    yield from detail.top.note(len(every), "cuts", "the best")
    yield from winner_working(winner, sample)


def winner_working(winner: Candidate, sample: Sample) -> Blocks:
    """Yield the arithmetic of the squared error that the best cut removes."""
    known = sample.known(winner.split.attributes)
    errors = [squared_error(rows, mean_of(rows)) for rows in [known, *known.divide(winner.split)]]
    some = f"The rows whose value is known have a squared error of {brief(errors[0])}. "
    yield Paragraph(
        f"We choose {conditions_for(winner, sample)[0]}. No cut removes more, and the first cut "
        f"wins a tie. {some if winner.unknown else ''}We subtract the errors of its two sides:"
    )
    yield Formula([f"Removed = {' - '.join(map(brief, errors))} = {brief(winner.score)}"])


def cut_row(test: Candidate, winner: Candidate, sample: Sample) -> list[Any]:
    """Return a line of the table: the cut, the numbers of its two sides, and what it removes."""
    cells: list[Any] = [conditions_for(test, sample)[0]]
    for side in sample.known(test.split.attributes).divide(test.split):
        mean = mean_of(side)
        cells += [weight_text(side.weight), brief(mean), brief(squared_error(side, mean))]
    return [*cells, Strong(brief(test.score)) if test.split == winner.split else brief(test.score)]


def conditions_for(test: Candidate, sample: Sample) -> dict[int, str]:
    """Return the condition of each branch of a test, as the tree prints it."""
    return conditions_of(printed_form(test.split, sample), sample.schema)


def pruning_section(history: History, detail: Detail) -> Blocks:
    """Yield a section that says which penalty pruned the tree, and how it was chosen."""
    tuning = history.evidence
    yield Heading("Pruning")
    yield Paragraph(
        f"As grown, the tree has {size_text(history.grown)}. We keep the pruning that costs least. "
        "Its cost is the share of the root's squared error that is left, plus a penalty of "
        f"{brief(tuning.penalty)} for each leaf."
    )
    if tuning.trials:
        yield Paragraph(
            "That is the largest penalty that leaves a share of at most "
            f"{brief(tuning.acceptable)} in cross-validation."
        )
        nearest = sorted(tuning.trials, key=lambda trial: abs(trial.penalty - tuning.penalty))
        rows = [list(map(brief, trial)) for trial in sorted(detail.top.first(nearest))]
        yield Table(["Penalty", "Share left"], rows, "r")
        yield from detail.top.note(len(nearest), "penalties", "the nearest")


def estimate_working(root: Node, schema: Schema, row: Row, detail: Detail) -> Blocks:
    """Yield how the tree answers for one row."""
    yield Paragraph(
        f"The tree predicts {schema.target} = {brief(estimate(root, row))}, the mean of the leaf "
        "that the row reaches. Where a value is unknown, the row takes both branches, and their "
        "answers count in proportion to their training rows."
    )
    yield from tree_picture(root, schema, detail, row)
