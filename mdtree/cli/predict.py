"""`mdtree predict`: classify rows with a saved tree."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence

from mdtree.cli.console import progress, say
from mdtree.cli.data_options import DATA, add_file_arguments, open_file, refuse_to_share_input
from mdtree.cli.results import print_result
from mdtree.cli.saved_tree import add_splits_argument, saved_tree
from mdtree.data.schema import Label
from mdtree.files.new_rows import labels_in
from mdtree.inputs.rows import rows_in
from mdtree.show.columns import padded, width
from mdtree.show.text import counted, mean_text, one_line

EXAMPLE = """
mdtree predict golf.json golf-test
mdtree predict model.json new.csv > labels.txt
"""

LARGEST_MATRIX = 40  # classes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "model", metavar="MODEL", help="a tree or an ensemble saved by mdtree fit -o"
    )
    parser.add_argument("data", metavar="DATA", help=DATA)
    add_file_arguments(parser)
    add_splits_argument(parser)


def run(args: Namespace) -> None:
    refuse_to_share_input(args)
    tree = saved_tree(args.model, args.splits)
    with open_file(args.data, args, tree.schema) as table:
        rows, labels = rows_in(tree.schema, table), labels_in(tree.schema, table)
    with progress("predicting"):
        predictions = list(map(tree.answer, rows))
    lines = {answer: one_line(str(answer)) for answer in set(predictions)}
    print_result("".join(f"{lines[answer]}\n" for answer in predictions))
    scored = [(label, guess) for label, guess in zip(labels, predictions) if label is not None]
    if scored and tree.regression:
        error = mean_text(tree.score(*zip(*scored)))
        say(f"root mean squared error {error} on {counted(len(scored), 'row')}")
    elif scored:
        report(Counter(scored), tree.schema.classes, unscored=len(rows) - len(scored))


def report(pairs: Counter[tuple[Label, Label]], classes: Sequence[Label], unscored: int) -> None:
    """Say how the predictions compare with the classes in the file."""
    right, total = sum(pairs[label, label] for label in classes), pairs.total()
    aside = f"; {counted(unscored, 'row')} without a class not scored" if unscored else ""
    say(f"accuracy {right / total:.1%}: {right} of {counted(total, 'row')} right{aside}")
    actual = list(dict.fromkeys([*classes, *(label for label, _ in pairs)]))
    if len(actual) > LARGEST_MATRIX:
        say(f"no confusion matrix, as there are over {LARGEST_MATRIX} classes")
    else:
        print(confusion_text(pairs, actual, classes), file=sys.stderr)


def confusion_text(
    pairs: Counter[tuple[Label, Label]], actual: Sequence[Label], predicted: Sequence[Label]
) -> str:
    r"""Return the confusion matrix: a row for each actual class, a column for each predicted.

    >>> print(confusion_text(Counter([("N", "N"), ("P", "N"), ("P", "N")]), "NP", "NP"))
    actual \ predicted  N  P
    N                   1  0
    P                   2  0
    """
    table: list[list[Label]] = [["actual \\ predicted", *predicted]]
    table += [[label, *(pairs[label, guess] for guess in predicted)] for label in actual]
    cells = [[one_line(str(cell)) for cell in row] for row in table]
    sizes = [max(map(width, column)) for column in zip(*cells)]
    sides = "l" + "r" * len(predicted)
    return "\n".join("  ".join(map(padded, row, sizes, sides)) for row in cells)
