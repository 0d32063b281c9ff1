"""The arguments that say how to grow a tree: a flag for each option of `mdtree.fit`."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

import mdtree
from mdtree.algorithms.algorithm import Algorithm
from mdtree.cli.console import progress
from mdtree.cli.data_options import read_companion
from mdtree.errors import MdtreeError
from mdtree.fitting.options import ALGORITHMS, PRUNERS, algorithm_for
from mdtree.fitting.own_algorithm import named_algorithm
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.table import flag_for
from mdtree.model import Tree, fit
from mdtree.tree.judge import CRITERIA
from mdtree.tree.pruning import Pruner


def number_or_all(text: str) -> int | str:
    """Read an argument that is a whole number or the word all."""
    return text if text == "all" else int(text)


OPTIONS: dict[str, tuple[Any, str, str]] = {  # each option's type, placeholder and help
    "criterion": (str, "NAME", f"{', '.join(CRITERIA)} (default: entropy; cart: gini)"),
    "max_depth": (int, "N", "the most tests from the root to a leaf"),
    "min_rows": (float, "N", "the rows that at least two branches of a test must hold"),
    "significance": (float, "P", "stop where a chi-square test's p-value is above P, such as 0.05"),
    "seed": (int, "N", "for hold-outs and folds (default: 0)"),
    "angle_step": (float, "DEGREES", "lac2: try evenly spaced angles, not the six"),
    "width": (number_or_all, "N", 'nlac and omni: the attributes in a test, or "all" (default: 2)'),
    "degree": (int, "N", "nlac and omni: the polynomial's degree (default: 2)"),
    "prune": (str, "METHOD", ", ".join(PRUNERS)),
}
PRUNING: dict[str, tuple[Any, str, str]] = {
    "prune_data": (str, "DATA", "prune by reduced error, against these rows"),
    "penalty": (float, "ALPHA", "prune by cost-complexity, with this penalty for each leaf"),
    "confidence": (float, "CF", "prune by estimated errors, at this confidence (default: 0.25)"),
}


def add_tree_arguments(parser: ArgumentParser, *, algorithm: bool = True) -> None:
    """Add the options, and `-a` too unless the command has its own way to name algorithms."""
    group = parser.add_argument_group("growing the tree")
    if algorithm:
        names = f"{', '.join(ALGORITHMS)}, or your own as FILE.py:CLASS (default: id3)"
        group.add_argument("-a", "--algorithm", metavar="NAME", help=names)
    for name, (kind, placeholder, text) in (OPTIONS | PRUNING).items():
        group.add_argument(flag_for(name), type=kind, metavar=placeholder, help=text)
    text = "weight the rows so that every class has the same total"
    group.add_argument(
        "--balanced", dest="weights", action="store_const", const="balanced", help=text
    )
    text = "skip tests that cannot win (default: on a large table, unless you edit or debug mdtree)"
    group.add_argument("--shortcuts", action=BooleanOptionalAction, help=text)


def given_flags(args: Namespace) -> list[str]:
    """Return the flags for growing a tree that the user set."""
    names = ["algorithm", *OPTIONS, *PRUNING]
    given = [flag_for(name) for name in names if getattr(args, name, None) is not None]
    return [*given, "--balanced"] if args.weights else given


def tree_options(args: Namespace, data: Dataset) -> dict[str, Any]:
    """Return the algorithm's options that the user set."""
    options = {name: getattr(args, name) for name in OPTIONS} | {"prune": pruner(args, data)}
    return {name: value for name, value in options.items() if value is not None}


def pruner(args: Namespace, data: Dataset) -> Pruner | str | None:
    """Return the pruner that the flags ask for. Giving a method's setting selects that method."""
    methods: dict[str, Pruner] = {}
    if args.prune_data is not None:
        methods["reduced-error"] = mdtree.ReducedError(read_companion(args.prune_data, args, data))
    if args.penalty is not None:
        methods["cost-complexity"] = mdtree.CostComplexity(args.penalty)
    if args.confidence is not None:
        methods["error-based"] = mdtree.ErrorBased(args.confidence)
    if len(asked := {*methods, args.prune} - {None}) > 1:
        raise MdtreeError(f"the options ask to prune in two ways: {' and '.join(sorted(asked))}")
    return next(iter(methods.values()), args.prune)


def listed_algorithms(args: Namespace) -> list[str | Algorithm]:
    """Return the algorithms given to `-a`, which may be repeated or have commas between names."""
    parts = ",".join(args.algorithm or []).split(",")
    names = [name for part in parts for name in ([part] if ".py" in part else part.split())]
    return list(map(named_algorithm, names))


def chosen_algorithm(args: Namespace, data: Dataset) -> Algorithm:
    """Return the algorithm that `-a` names, or else the usual one, with the user's options."""
    named = named_algorithm(args.algorithm) if args.algorithm else None
    return algorithm_for(data, named, **tree_options(args, data))


def fit_with_progress(data: Dataset, algorithm: Algorithm, weights: str | None) -> Tree:
    """Grow a tree, and count its nodes in the progress line."""
    with progress(f"growing with {algorithm.name}") as report:
        return fit(
            data, algorithm, weights=weights, progress=lambda nodes: report(f"node {nodes:,}")
        )
