"""`mdtree fit`: grow a tree and print it."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from mdtree.cli.console import say
from mdtree.cli.data_options import add_data_arguments, check_output_file, read_companion, read_data
from mdtree.cli.ensemble_options import add_ensemble_arguments, asked_ensemble, fit_model
from mdtree.cli.results import print_result, say_scores
from mdtree.cli.tree_options import add_tree_arguments
from mdtree.errors import MdtreeError
from mdtree.inputs.dataset import Dataset
from mdtree.model import Tree
from mdtree.show.text import counted, mean_text, summary_text

EXAMPLE = """
mdtree fit golf
mdtree fit iris -a lac2 --max-depth 2
mdtree fit survey.csv --target outcome --ignore id -o model.json
mdtree fit rent --regression --max-depth 2
mdtree fit penguins --forest 100 --test-share 0.3
mdtree fit golf --format python > golf.py
"""

FORMATS: dict[str, Callable[[Tree], str]] = {
    "tree": str,
    "rules": Tree.rules,
    "dot": Tree.to_dot,
    "python": Tree.to_python,
}
NOT_JSON = ".arff .csv .data .dot .gv .html .md .pdf .png .py .svg .tex .tsv .txt .xlsx"


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `mdtree fit`."""
    parser.usage = "mdtree fit DATA [options]"
    add_data_arguments(parser)
    add_tree_arguments(parser)
    add_ensemble_arguments(parser)
    either = parser.add_argument_group("testing").add_mutually_exclusive_group()
    either.add_argument("--test", metavar="DATA", help="score the model on these rows")
    share = "hold out this share of the rows, such as 0.3, and score the model on them"
    either.add_argument("--test-share", type=float, metavar="P", help=share)
    parser.add_argument("-o", "--output", metavar="MODEL.json", help="also save the tree")
    parser.add_argument(
        "--format", choices=FORMATS, default="tree", help="what to print (default: tree)"
    )


def run(args: Namespace) -> None:
    """Grow the model and print it. Its summary and its scores go to standard error."""
    check_output(args)
    if asked_ensemble(args) and args.format != "tree":
        raise MdtreeError(f"--format {args.format} is for one tree; save an ensemble with -o")
    data = read_data(args)
    test = None if args.test is None else read_companion(args.test, args, data)
    if args.test_share is not None:
        data, test = data.split(args.test_share, args.seed or 0)
    model = fit_model(args, data)
    if args.output is not None:
        model.save(args.output)
    text = FORMATS[args.format](model)
    note = summary(model, data, is_class_chosen=args.target is not None)
    scores = None if test is None else model.evaluate(test)
    print_result(text, is_program=args.format in ("dot", "python"))
    say(note)
    if scores:
        say_scores(scores, "on the test rows, ")


def summary(model: Any, data: Dataset, *, is_class_chosen: bool) -> str:
    """Return one line on which column was learned, the model's size, and how well it fits."""
    choice = "" if is_class_chosen else " (the last column; --target names another)"
    rows, unknown = counted(len(data), "training row"), sum(row.count(None) for row in data.rows)
    if data.regression:
        record = f"root mean squared error {mean_text(model.rmse(data))} on {rows}"
    else:
        right = sum(model.answer(row) == label for row, label in zip(data.rows, data.labels))
        record = f"{right} of {rows} right"
    if isinstance(model, Tree):
        title, size = "a tree", summary_text(model.root)
    else:
        title, size = model.title, counted(len(model.trees), "tree")
    gaps = f"; {counted(unknown, 'unknown cell')}" if unknown else ""
    return f"{title} for {data.schema.target!r}{choice}: {size}; {record}{gaps}"


def check_output(args: Namespace) -> None:
    """Refuse a name for -o that suggests another format, since -o always writes JSON."""
    check_output_file(args)
    ending = os.path.splitext(args.output or "")[1].lower()
    if ending in NOT_JSON.split() or args.output in ("", "-"):
        raise MdtreeError(
            "-o saves the tree as JSON, so give it a name such as model.json; "
            "to keep what is printed use > FILE, and for a picture use mdtree draw"
        )
