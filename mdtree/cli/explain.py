"""`mdtree explain`: show the working, node by node."""

import csv
from argparse import ArgumentParser, Namespace

from mdtree.cli.console import PROGRESS, say
from mdtree.cli.data_options import add_data_arguments, check_output_file, read_data
from mdtree.cli.ensemble_options import add_ensemble_arguments, asked_ensemble, fit_model
from mdtree.cli.tree_options import add_tree_arguments, chosen_algorithm, number_or_all
from mdtree.cli.typed_row import typed_row
from mdtree.errors import MdtreeError
from mdtree.explanation.document import Document, form_of
from mdtree.explanation.solution import explain
from mdtree.inputs.dataset import Dataset

EXAMPLE = """
mdtree explain golf
mdtree explain table-3.1 -a lac2 -o notes.html
mdtree explain table-4.3 -a lac2 --pair X,Z -o notes.tex
mdtree explain golf --adaboost 3
mdtree explain golf --predict "Sunny,Hot,?,False"
"""
AMOUNTS = {
    "nodes": 'the nodes to work through, or "all"',
    "top": 'the candidates to list in a table, or "all"',
    "rows": 'the rows to list in a table, or "all"',
    "rounds": 'the trees of an ensemble to work through, or "all"',
}


def names(text: str) -> list[str]:
    """Return the names in a list that has commas between them, as in a line of a CSV file."""
    return next(csv.reader([text], skipinitialspace=True), [])


def add_arguments(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="an .html, .md, .tex or .txt file")
    parser.add_argument("--title", metavar="TEXT", help="the document's title")
    row = "explain the answer for this row instead: its values in order, with ? for an unknown one"
    parser.add_argument("--predict", metavar="ROW", help=row)
    pair = "work through these two attributes, with a comma between, even where others do better"
    parser.add_argument("--pair", type=names, metavar="X,Y", help=pair)
    numbers = "leave out the thesis's numbers for equations and sections"
    parser.add_argument("--no-equation-numbers", action="store_true", help=numbers)
    group = parser.add_argument_group("how much to show (default: all of a small problem)")
    for name, text in AMOUNTS.items():
        group.add_argument(f"--{name}", type=number_or_all, metavar="N", help=text)
    add_tree_arguments(parser)
    add_ensemble_arguments(parser)


def run(args: Namespace) -> None:
    if args.output is not None:
        form_of(args.output)  # refuse a wrong name before the work, not after it
        check_output_file(args)
    data = read_data(args)
    document = ensemble_working(args, data) if asked_ensemble(args) else tree_working(args, data)
    if args.output is None:
        text = str(document)  # this is made to suit the encoding of standard output
        PROGRESS.stop()
        print(text)
    else:
        document.save(args.output)
        say(f"wrote {args.output}")


def tree_working(args: Namespace, data: Dataset) -> Document:
    """Return the working for one tree, or for its answer to one row."""
    if args.rounds is not None:
        raise MdtreeError("--rounds applies only with --forest, --adaboost or --boost")
    algorithm = chosen_algorithm(args, data)
    row = None if args.predict is None else typed_row(args.predict, data.schema, "--predict")
    options = {name: getattr(args, name) for name in ["title", "pair", "nodes", "top", "rows"]}
    options["equation_numbers"] = not args.no_equation_numbers
    return explain(data, algorithm, predict=row, weights=args.weights, **options)


def ensemble_working(args: Namespace, data: Dataset) -> Document:
    """Grow the ensemble that the flags ask for, and return the working of its first rounds."""
    if given := [name for name in ("predict", "pair", "top") if getattr(args, name) is not None]:
        raise MdtreeError(f"--{given[0]} applies to one tree, and not to an ensemble")
    options = {name: getattr(args, name) for name in ["title", "rounds", "nodes", "rows"]}
    document: Document = fit_model(args, data).explain(**options)
    return document
