"""`mdtree fit`: grow a tree and print it."""

from argparse import ArgumentParser, Namespace

from mdtree.cli.console import say
from mdtree.cli.data_options import add_data_arguments, read_data
from mdtree.cli.tree_options import add_tree_arguments, chosen_algorithm, fit_with_progress
from mdtree.show.text import summary_text

EXAMPLE = """
mdtree fit golf
mdtree fit iris -a lac2 --max-depth 2
"""


def add_arguments(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    add_tree_arguments(parser)


def run(args: Namespace) -> None:
    data = read_data(args)
    tree = fit_with_progress(data, chosen_algorithm(args, data))
    print(tree, flush=True)
    right = round(tree.accuracy(data) * len(data))
    say(f"{summary_text(tree.root)}; {right} of {len(data)} training rows right")
