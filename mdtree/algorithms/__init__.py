"""One file for each way of choosing a test."""

from dataclasses import fields, replace
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.c45 import C45
from mdtree.algorithms.id3 import ID3
from mdtree.algorithms.je import JE
from mdtree.algorithms.lac1 import LAC1
from mdtree.algorithms.lac2 import LAC2
from mdtree.algorithms.nlac import NLAC
from mdtree.algorithms.omni import Omni
from mdtree.errors import MdtreeError, require_name

__all__ = [
    "ALGORITHMS",
    "C45",
    "ID3",
    "JE",
    "LAC1",
    "LAC2",
    "NLAC",
    "Algorithm",
    "Omni",
    "configure",
]

ALGORITHMS: dict[str, type[Algorithm]] = {
    "id3": ID3,
    "c45": C45,
    "je": JE,
    "lac1": LAC1,
    "lac2": LAC2,
    "nlac": NLAC,
    "omni": Omni,
}


def configure(algorithm: str | Algorithm, **options: Any) -> Algorithm:
    """An algorithm with these options set. None leaves an option at its default.

    >>> configure("lac2", angle_step=15).angle_step
    15
    >>> configure("id3", angle_step=15)
    Traceback (most recent call last):
    mdtree.errors.MdtreeError: the option angle_step does not apply to id3
    """
    if not isinstance(algorithm, Algorithm):
        require_name("algorithm", algorithm, ALGORITHMS)
        algorithm = ALGORITHMS[algorithm]()
    known = [name for kind in [type(algorithm), *ALGORITHMS.values()] for name in options_of(kind)]
    for name, value in options.items():
        require_name("option", name, known)
        if value is not None and name not in options_of(type(algorithm)):
            raise MdtreeError(f"the option {name} does not apply to {algorithm.name}")
    given = {name: value for name, value in options.items() if value is not None}
    return replace(algorithm, **given) if given else algorithm


def options_of(algorithm: type[Algorithm]) -> list[str]:
    return [option.name for option in fields(algorithm) if option.init]
