"""The worked solution for an ensemble: its first rounds, from the numbers that it kept."""

from collections import Counter
from typing import Any

from mdtree.errors import MdtreeError
from mdtree.explanation.blocks import Blocks, Formula, Heading, Paragraph, Preformatted
from mdtree.explanation.context import Amount, Detail, Limit
from mdtree.explanation.document import Document
from mdtree.explanation.pictures import tree_picture
from mdtree.explanation.regression import answer_text, data_section, table_by_row
from mdtree.explanation.wording import brief, fraction, list_text, prose, sum_lines
from mdtree.show.text import counted


def explain_ensemble(
    ensemble: Any, title: str | None, rounds: Amount, nodes: Amount, rows: Amount
) -> Document:
    """Return the data, the method, the first rounds, and the answers that those rounds give."""
    data, detail = ensemble.data, Detail.of(nodes, None, rows)
    if data is None:
        raise MdtreeError("a saved ensemble has no working; grow it again to explain it")
    limit, (method, one_round) = Limit("rounds", rounds, 3, 3), KINDS[type(ensemble).__name__]
    count = limit.count(len(ensemble.trees))
    blocks = [*data_section(data, detail), Heading("The method"), prose(method)]
    for i in range(count):
        blocks += [Heading(f"Tree {i + 1}"), *one_round(ensemble, i, detail)]
    blocks += limit.note(len(ensemble.trees), "trees", "the first")
    stages = ensemble.first(count).stages(data.take(detail.rows.first(range(len(data)))))
    answers = {
        counted(i, "tree"): [answer_text(a, data) for a in stage]
        for i, stage in enumerate(stages, 1)
    }
    blocks += [Heading("The answers"), Paragraph("Together, the first trees give these answers.")]
    blocks += [*table_by_row(data, answers, detail), Preformatted(str(ensemble))]
    return Document(title or f"Growing {ensemble.title}", blocks)


def forest_round(forest: Any, i: int, detail: Detail) -> Blocks:
    """Yield the rows that were drawn for one tree of a forest, and the tree."""
    data, times = forest.data, Counter(forest.rounds[i])
    left_out = [row + 1 for row in range(len(data)) if row not in times]
    yield Paragraph(
        f"We draw {counted(len(data), 'row')}, with replacement. Out of the bag, because they were "
        f"never drawn: {list_text(left_out, detail.rows.count(len(data))) or 'none'}."
    )
    drawn = [str(times[row]) for row in detail.rows.first(range(len(data)))]
    yield from table_by_row(data, {"Times drawn": drawn}, detail)
    yield Paragraph(f"Each node chooses among {forest.attributes} of the attributes.")
    yield from tree_picture(forest.roots[i], data.schema, detail)


def adaboost_round(ensemble: Any, i: int, detail: Detail) -> Blocks:
    """Yield one tree of AdaBoost, with its error, its say, and the new weights."""
    data, (tree, weights, wrong, error, say, new_weights) = ensemble.data, ensemble.rounds[i]
    yield from tree_picture(tree, data.schema, detail)
    if not error:
        yield Paragraph(f"No row is wrong, so we stop. A say of {brief(say)} outvotes the others.")
        return
    missed = [row for row, is_wrong in enumerate(wrong) if is_wrong]
    yield Paragraph(f"The tree is wrong on these rows: {list_text(row + 1 for row in missed)}.")
    odds, classes = fraction(f"1 - {brief(error)}", brief(error)), len(set(data.labels))
    lines = sum_lines("ε", [brief(weights[row]) for row in missed], error)
    yield Formula([*lines, f"α = ln({odds}) + ln({classes} - 1) = {brief(say)}"])
    factor = (1 - error) / error * (classes - 1)
    yield prose(
        f"We multiply each wrong row's weight by $e^α = {brief(factor)}$. Then we divide every "
        f"weight by their new total, ${brief(1 - error + error * factor)}$."
    )
    columns = {
        "Weight": list(map(brief, detail.rows.first(weights))),
        "Wrong": ["yes" if is_wrong else "" for is_wrong in detail.rows.first(wrong)],
        "New weight": list(map(brief, detail.rows.first(new_weights))),
    }
    yield from table_by_row(data, columns, detail)


def boosting_round(ensemble: Any, i: int, detail: Detail) -> Blocks:
    """Yield one tree of gradient boosting, with the residuals that it is grown on."""
    data, (tree, residuals) = ensemble.data, ensemble.rounds[i]
    shown = data.take(detail.rows.first(range(len(data))))
    start = "" if i else f"The first prediction is the mean, {brief(ensemble.start)}. "
    yield Paragraph(
        f"{start}We grow a tree on the residuals, and add {ensemble.rate:g} times its answer."
    )
    columns = {
        "Prediction": [y - residual for y, residual in zip(shown.labels, residuals)],
        "Residual": residuals[: len(shown)],
        "Tree's answer": ensemble.trees[i].predict(shown),
        "New prediction": ensemble.first(i + 1).predict(shown),
    }
    yield from table_by_row(data, {k: list(map(brief, v)) for k, v in columns.items()}, detail)
    yield from tree_picture(tree, data.schema, detail)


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
