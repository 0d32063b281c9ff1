"""The worked solution for an ensemble: its first rounds, from the numbers that it kept."""

from collections import Counter
from math import exp
from typing import Any

from mdtree.errors import MdtreeError
from mdtree.explanation.blocks import Blocks, Formula, Heading, Paragraph, Preformatted
from mdtree.explanation.context import Amount, Detail, Limit
from mdtree.explanation.document import Document
from mdtree.explanation.opening import data_working
from mdtree.explanation.pictures import tree_picture
from mdtree.explanation.tables import table_by_row
from mdtree.explanation.wording import brief, fraction, list_text, prose, sum_lines
from mdtree.extensions.regression.nodes import estimate
from mdtree.show.text import counted


def explain_ensemble(
    ensemble: Any, title: str | None, rounds: Amount, nodes: Amount, rows: Amount
) -> Document:
    """Return the data, the method, the first rounds, and the answers that those rounds give."""
    training, detail = ensemble.training, Detail.of(nodes, None, rows)
    if training is None:
        raise MdtreeError("a saved ensemble has no working; grow it again to explain it")
    limit, (method, one_round) = Limit("rounds", rounds, 3, 3), KINDS[type(ensemble).__name__]
    count = limit.count(len(ensemble.trees))
    blocks = [*data_working(training, detail), Heading("The method"), prose(method)]
    for i in range(count):
        blocks += [Heading(f"Tree {i + 1}"), *one_round(ensemble, i, detail)]
    blocks += limit.note(len(ensemble.trees), "trees", "the first")

    def answers(row: int) -> list[Any]:
        so_far = ensemble.first(count).stages(ensemble.data.take([row]))
        return [answer if ensemble.regression else str(answer) for [answer] in so_far]

    header = [counted(i + 1, "tree") for i in range(count)]
    blocks += [Heading("The answers"), Paragraph("Together, the first trees give these answers.")]
    blocks += [*table_by_row(training, detail, header, answers), Preformatted(str(ensemble))]
    return Document(title or f"Growing {ensemble.title}", blocks)


def forest_round(forest: Any, i: int, detail: Detail) -> Blocks:
    """Yield the rows that were drawn for one tree of a forest, and the tree."""
    training, times = forest.training, Counter(forest.rounds[i])
    left_out = [number for row, number in enumerate(training.numbers) if row not in times]
    yield Paragraph(
        f"We draw {counted(len(training), 'row')}, with replacement. Out of the bag, because they "
        f"were never drawn: {list_text(left_out, detail.rows.count(len(training))) or 'none'}."
    )
    yield from table_by_row(training, detail, ["Times drawn"], lambda row: [times[row]])
    yield Paragraph(f"Each node chooses among {forest.attributes} of the attributes.")
    yield from tree_picture(forest.trees[i].root, forest.schema, detail)


def adaboost_round(ensemble: Any, i: int, detail: Detail) -> Blocks:
    """Yield one tree of AdaBoost, with its error, its say, and the new weights."""
    training = ensemble.training
    _, weights, wrong, error, say, new_weights = ensemble.rounds[i]
    yield from tree_picture(ensemble.trees[i].root, ensemble.schema, detail)
    if not error:
        yield Paragraph(f"No row is wrong, so we stop. A say of {brief(say)} outvotes the others.")
        return
    missed = [row for row, is_wrong in enumerate(wrong) if is_wrong]
    numbers = list_text(training.numbers[row] for row in missed)
    yield Paragraph(f"The tree is wrong on these rows: {numbers}.")
    odds, classes = fraction(f"1 - {brief(error)}", brief(error)), len(training.classes)
    lines = sum_lines("ε", [brief(weights[row]) for row in missed], error if missed[1:] else None)
    yield Formula([*lines, f"α = ln({odds}) + ln({classes} - 1) = {brief(say)}"])
    yield prose(
        f"We multiply each wrong row's weight by $e^α = {brief(exp(say))}$. Then we divide every "
        f"weight by their new total, ${brief(1 - error + error * exp(say))}$."
    )

    def cells_for(row: int) -> list[Any]:
        return [weights[row], "yes" if wrong[row] else "", new_weights[row]]

    yield from table_by_row(training, detail, ["Weight", "Wrong", "New weight"], cells_for)


def boosting_round(ensemble: Any, i: int, detail: Detail) -> Blocks:
    """Yield one tree of gradient boosting, with the residuals that it is grown on."""
    data, (tree, residuals) = ensemble.data, ensemble.rounds[i]
    start = "" if i else f"The first prediction is the mean, {brief(ensemble.start)}. "
    yield Paragraph(
        f"{start}We grow a tree on the residuals, and add {ensemble.rate:g} times its answer."
    )

    def cells_for(row: int) -> list[float]:
        before, answer = data.labels[row] - residuals[row], estimate(tree, data.rows[row])
        return [before, residuals[row], answer, before + ensemble.rate * answer]

    header = ["Prediction", "Residual", "Tree's answer", "New prediction"]
    yield from table_by_row(ensemble.training, detail, header, cells_for)
    yield from tree_picture(ensemble.trees[i].root, data.schema, detail)


KINDS = {
    "Forest": (
        "Each tree is grown on its own random draw of the rows. Each node may test only a few "
        "attributes, drawn at random. The forest averages the trees' probabilities of the classes "
        "or, for regression, their numbers.",
        forest_round,
    ),
    "AdaBoost": (
        "The rows' weights add up to 1. A tree's error $ε$ is the weight of the rows that it gets "
        r"wrong. With $K$ classes, its say is $α = ln(\frac{1 - ε}{ε}) + ln(K - 1)$. The wrong "
        "rows then get more weight for the next tree. The class with the most say wins. A tree's "
        "leaves show the weights scaled up, so that they add up to the number of rows.",
        adaboost_round,
    ),
    "GradientBoosting": (
        "A row's residual is its target minus the prediction so far. Each tree is grown to predict "
        "the residuals, and a share of its answer, the rate, is added to the prediction.",
        boosting_round,
    ),
}
