"""The arguments that ask for many trees in place of one."""

from argparse import ArgumentParser, Namespace
from typing import Any

from mdtree.cli.console import progress, say
from mdtree.cli.tree_options import chosen_algorithm, fit_with_progress, number_or_all, tree_options
from mdtree.errors import MdtreeError
from mdtree.fitting.options import imported
from mdtree.fitting.own_algorithm import named_algorithm
from mdtree.inputs.dataset import Dataset
from mdtree.model.ensemble_kinds import ENSEMBLES, SETTINGS

HELP = {
    "forest": "a random forest of N trees, by default of cart",
    "adaboost": "AdaBoost with up to N trees, by default of cart at --max-depth 1",
    "boost": "with --regression: gradient boosting with N trees",
    "attributes": '--forest: how many a node may try, or "all" (default: square root)',
    "rate": "--boost: the share of each tree's answer that is added (default: 0.1)",
    "jobs": "--forest: the processes that grow the trees (default: 1)",
}


def add_ensemble_arguments(parser: ArgumentParser, *, several: bool = False) -> None:
    """Add the flags. A command that takes `several` ensembles at once has its own --jobs."""
    group = parser.add_argument_group("many trees")
    kinds = group if several else group.add_mutually_exclusive_group()
    for kind in ENSEMBLES:
        kinds.add_argument(f"--{kind}", type=int, metavar="N", help=HELP[kind])
    group.add_argument("--attributes", type=number_or_all, metavar="N", help=HELP["attributes"])
    group.add_argument("--rate", type=float, metavar="N", help=HELP["rate"])
    if not several:
        group.add_argument("--jobs", type=int, metavar="N", help=HELP["jobs"])


def asked_ensemble(args: Namespace) -> str | None:
    """Return the ensemble that the flags ask for, if any. Refuse a setting of another one."""
    asked = next((kind for kind in ENSEMBLES if getattr(args, kind) is not None), None)
    for setting, kind in (SETTINGS | {"jobs": "forest"}).items():
        if getattr(args, setting) is not None and kind != asked:
            raise MdtreeError(f"--{setting} applies only with --{kind} N")
    return asked


def fit_model(args: Namespace, data: Dataset) -> Any:
    """Return the tree or the ensemble that the flags ask for."""
    asked = asked_ensemble(args)
    if asked is None:
        return fit_with_progress(data, chosen_algorithm(args, data), args.weights)
    from mdtree.cli.processes import processes

    trees, grow = getattr(args, asked), imported(ENSEMBLES[asked])
    options = tree_options(args, data) | {"algorithm": named_algorithm(args.algorithm or "cart")}
    with processes(1 if args.jobs is None else args.jobs) as pool, progress("growing") as report:
        settings = {name: getattr(args, name) for name in [*SETTINGS, "weights"]}
        settings["executor"] = pool
        options |= {name: value for name, value in settings.items() if value is not None}
        model = grow(data, trees=trees, progress=lambda n: report(f"tree {n:,}"), **options)
    if len(model.trees) < trees:
        why = "next is no better than guessing" if model.rounds[-1].error else "last is perfect"
        say(f"stopped at {len(model.trees)} of {trees} trees, because the {why}")
    return model
