"""`mdtree predict`: classify rows with a saved tree."""

from argparse import ArgumentParser, Namespace

from mdtree.cli.data_options import DATA, open_file, refuse_to_share_input
from mdtree.cli.results import print_result, say_scores
from mdtree.cli.saved_tree import add_splits_argument, saved_tree
from mdtree.files.new_rows import labels_in
from mdtree.files.options import add_reading_flags
from mdtree.inputs.rows import rows_in
from mdtree.model.evaluation import scores_of
from mdtree.show.text import one_line

EXAMPLE = """
mdtree predict golf.json golf-test
mdtree predict model.json new.csv > labels.txt
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `mdtree predict`."""
    parser.add_argument("model", metavar="MODEL", help="a file saved by mdtree fit -o")
    parser.add_argument("data", metavar="DATA", help=DATA)
    add_reading_flags(parser, to_learn=False)
    add_splits_argument(parser)


def run(args: Namespace) -> None:
    """Print an answer for each row, and score the answers for any rows that have a label."""
    refuse_to_share_input(args)
    model = saved_tree(args.model, args.splits)
    with open_file(args.data, args, model.schema) as table:
        rows, labels = rows_in(model.schema, table), labels_in(model.schema, table)
    predictions = list(map(model.answer, rows))
    lines = {answer: one_line(str(answer)) for answer in set(predictions)}
    scored = [(label, guess) for label, guess in zip(labels, predictions) if label is not None]
    scores = str(scores_of(model.schema, *zip(*scored))) if scored else None
    print_result("".join(f"{lines[answer]}\n" for answer in predictions))
    if scores:
        say_scores(scores, unscored=len(rows) - len(scored))
