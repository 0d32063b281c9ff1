"""What differs in a regression tree's working: the method, each node's cuts, and the pruning."""

from mdtree.explanation.blocks import Blocks, Formula, Heading, Inline, Paragraph, Strong, Table
from mdtree.explanation.context import Context
from mdtree.explanation.growth import Numbers
from mdtree.explanation.tables import narrow_tables, penalties_table
from mdtree.explanation.wording import brief, fraction, list_text, prose, sum_lines
from mdtree.extensions.regression.algorithm import RegressionCART, candidate_at, category_means
from mdtree.extensions.regression.nodes import mean_of, squared_error, targets_of
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.pruning import History


def method_working(context: Context) -> Blocks:
    """Yield the section that says how a regression tree is grown."""
    yield Heading("The method")
    yield prose(
        "A leaf predicts the mean $m$ of its rows' targets $y$. Its squared error is $SSE = Σ "
        "(y - m)^2$. At each node we try every cut, and choose the one that removes the most "
        "squared error. A numeric attribute is cut halfway between two neighbouring values. The "
        "values of a categorical attribute are sorted by their means, and that list is cut. For "
        "each cut, a table counts the rows that answer yes and no, and gives the mean and the "
        "squared error of each side."
    )
    if set(context.rows.weights) != {1} or any(None in row for row in context.rows.rows):
        yield Paragraph(
            "A row counts as much as its weight. A cut is scored on the rows whose value is known, "
            "and each other row is then shared between the branches."
        )


def node_working(context: Context, choice: Choice) -> Blocks:
    """Yield a node's mean and its squared error, and then the choice of its cut."""
    sample, mean = context.rows, mean_of(context.rows)
    factors = ["" if weight == 1 else f"{brief(weight)} · " for weight in sample.weights]
    minus_mean = f"{'+' if mean < 0 else '-'} {brief(abs(mean))}"
    squares = [f"{w}({brief(y)} {minus_mean})^2" for w, y in zip(factors, targets_of(sample))]
    average = fraction(brief(mean * sample.weight), brief(sample.weight))
    rows = list_text(sample.numbers, context.detail.rows.count(len(sample)))
    yield Paragraph(f"The rows here are {rows}. Their mean and their squared error are:")
    error = f"= {brief(squared_error(sample, mean))}"
    yield Formula([f"m = {average} = {brief(mean)}", *sum_lines("SSE", squares), error])
    if choice.winner:
        yield from cuts_working(context, choice.winner)
        yield from winner_working(context, choice.winner)
    else:
        yield Paragraph("No cut divides these rows and leaves enough on each side, so we stop.")


def cuts_working(context: Context, winner: Candidate) -> Blocks:
    """Yield a table of a node's cuts, with the two sides of each. The search kept only the best."""
    assert isinstance(context.algorithm, RegressionCART)
    sample, top = context.rows, context.detail.top
    every = [(a, cut) for a, cuts in context.algorithm.cuts(sample) for cut in cuts]
    if not top.shows_all(len(every)):
        every.sort(key=lambda pair: -pair[1][0])  # a cut begins with the error that it removes
    shown = top.first(every)
    for attribute in dict.fromkeys(a for a, _ in shown if a in sample.schema.categorical):
        means = sorted(category_means(attribute, sample).items(), key=lambda pair: pair[1])
        in_order = list_text(f"{category} ({brief(mean)})" for category, mean in means)
        yield Paragraph(f"By their means, {sample.schema.names[attribute]} runs {in_order}.")
    header = ["Cut", "Yes", "Mean", "SSE", "No", "Mean", "SSE", "Removed"]
    rows = [cut_row(context, candidate_at(*each, sample), winner) for each in shown]
    yield from narrow_tables(Table(header, rows), [0])
    yield from top.note(len(every), "cuts", "the best")


def winner_working(context: Context, winner: Candidate) -> Blocks:
    """Yield the arithmetic of the squared error that the best cut removes."""
    known = context.rows.known(winner.split.attributes)
    errors = [squared_error(rows, mean_of(rows)) for rows in [known, *known.divide(winner.split)]]
    some = f"The rows whose value is known have a squared error of {brief(errors[0])}. "
    yield Paragraph(
        f"We choose {context.test(winner)}. No cut removes more, and the first cut wins a tie. "
        f"{some if winner.unknown else ''}We subtract the errors of its two sides:"
    )
    yield Formula([f"Removed = {' - '.join(map(brief, errors))} = {brief(winner.score)}"])


def cut_row(context: Context, test: Candidate, winner: Candidate) -> list[Inline]:
    """Return a line of the table: the cut, the numbers of its two sides, and what it removes."""
    cells = [context.test(test)]
    for side in context.rows.known(test.split.attributes).divide(test.split):
        mean = mean_of(side)
        cells += [brief(side.weight), brief(mean), brief(squared_error(side, mean))]
    return [*cells, Strong(brief(test.score)) if test.split == winner.split else brief(test.score)]


def pruning_working(context: Context, history: History, numbers: Numbers) -> Blocks:
    """Yield a section that says which penalty pruned the tree, and how it was chosen."""
    tuning = history.evidence
    yield Heading("Pruning")
    yield Paragraph(
        "We keep the pruning that costs least. Its cost is the share of the root's squared error "
        f"that is left, plus a penalty of {brief(tuning.penalty)} for each leaf."
    )
    if tuning.trials:
        yield Paragraph(
            "That is the largest penalty that leaves a share of at most "
            f"{brief(tuning.acceptable)} in cross-validation. That limit is the least share, "
            "plus a margin for chance."
        )
        yield from penalties_table(tuning, context.detail, "Share left")
