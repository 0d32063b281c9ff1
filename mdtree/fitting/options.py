"""The algorithms and the pruners by name, and the checking of their options."""

from dataclasses import fields, replace
from importlib import import_module
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import MdtreeError, require_name, require_number
from mdtree.inputs.dataset import Dataset
from mdtree.tree.judge import CRITERIA
from mdtree.tree.pruning import Pruner

# Where each class is. We import one only when it is used, so that a command starts quickly.
ALGORITHMS = {
    "id3": "algorithms.id3.ID3",
    "c45": "extensions.c45.algorithm.C45",
    "cart": "extensions.cart.CART",
    "je": "algorithms.je.JE",
    "lac1": "algorithms.lac1.LAC1",
    "lac2": "algorithms.lac2.LAC2",
    "nlac": "algorithms.nlac.NLAC",
    "omni": "extensions.omni.algorithm.Omni",
}
PRUNERS = {
    "none": "tree.pruning.Pruner",
    "reduced-error": "tree.reduced_error.ReducedError",
    "cost-complexity": "extensions.cost_complexity.CostComplexity",
    "error-based": "extensions.c45.pruning.ErrorBased",
}
OTHER_OPTIONS = ["angle_step", "width", "degree"]  # only some of the algorithms have these


def imported(place: str) -> Any:
    """The class or function at a place in the package, such as "algorithms.je.JE"."""
    module, _, name = place.rpartition(".")
    return getattr(import_module(f"mdtree.{module}"), name)


def configure(algorithm: str | Algorithm, **options: Any) -> Algorithm:
    """Return an algorithm with these options set and checked. None leaves an option as it is.

    >>> configure("lac2", angle_step=15).angle_step
    15
    >>> configure("id3", angle_step=15)
    Traceback (most recent call last):
    mdtree.errors.MdtreeError: the option angle_step does not apply to id3
    """
    require_instance(algorithm)
    if not isinstance(algorithm, Algorithm):
        require_name("algorithm", algorithm, ALGORITHMS)
        algorithm = imported(ALGORITHMS[algorithm])()
    assert isinstance(algorithm, Algorithm)
    own = options_of(algorithm)
    for name, value in options.items():
        require_name("option", name, [*own, "criterion", *OTHER_OPTIONS])
        if value is not None and name not in own:
            raise MdtreeError(f"the option {name} does not apply to {algorithm.name}")
    given = {name: value for name, value in options.items() if value is not None}
    algorithm = replace(algorithm, **given) if given else algorithm
    check_shared_options(algorithm)
    check_own_options(algorithm)
    return algorithm


def algorithm_for(data: Dataset, algorithm: str | Algorithm | None, **options: Any) -> Algorithm:
    """Return the algorithm to use on a table. The usual one is id3 or, for regression, cart."""
    if data.regression and options.get("criterion") not in (None, "variance"):
        raise MdtreeError("criterion does not apply to regression, which uses squared error")
    usual = "cart" if data.regression else "id3"
    return configure(usual if algorithm is None else algorithm, **options)


def options_of(algorithm: Algorithm) -> list[str]:
    """The names of the options that an algorithm takes."""
    return [option.name for option in fields(algorithm) if option.init]


def pruner_of(algorithm: Algorithm) -> Pruner:
    """The pruner that an algorithm's `prune` option asks for."""
    prune = algorithm.prune
    return prune if isinstance(prune, Pruner) else imported(PRUNERS[prune])()


def built_in_class(algorithm: Algorithm) -> type[Algorithm]:
    """An algorithm's class or, if a user wrote that, the nearest of its bases that we provide."""
    places = {f"mdtree.{place}" for place in ALGORITHMS.values()}
    for kind in type(algorithm).__mro__:
        if f"{kind.__module__}.{kind.__name__}" in places:
            return kind
    return Algorithm


def require_instance(value: object) -> None:
    """Refuse a class where an object of that class is needed."""
    if isinstance(value, type):
        name = value.__name__
        raise MdtreeError(f"{name} is a class, and an object is needed here; write {name}()")


def check_shared_options(algorithm: Algorithm) -> None:
    """Refuse a wrong value for any of the options that every algorithm has."""
    if not callable(algorithm.criterion):
        require_name("criterion", algorithm.criterion, CRITERIA)
    require_number("min_rows", algorithm.min_rows, 0)
    require_number("seed", algorithm.seed, 0, whole=True)
    if algorithm.max_depth is not None:
        require_number("max_depth", algorithm.max_depth, 0, whole=True)
    if algorithm.significance is not None:
        require_number("significance", algorithm.significance, 0, 1)
    require_instance(algorithm.prune)
    if not isinstance(algorithm.prune, Pruner):
        require_name("way to prune", algorithm.prune, PRUNERS)


def check_own_options(algorithm: Any) -> None:
    """Refuse a wrong value for the options that only LAC2, NLAC and omni have."""
    name = built_in_class(algorithm).__name__
    if name == "LAC2" and algorithm.angle_step is not None:
        require_number("angle_step", algorithm.angle_step, 0.1, 180)
    if name in ("NLAC", "Omni"):
        require_number("degree", algorithm.degree, 1, 10, whole=True)
        if algorithm.width != "all":
            narrowest = 2 if name == "NLAC" else 1
            require_number('width, unless it is "all",', algorithm.width, narrowest, whole=True)
