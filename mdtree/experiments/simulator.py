"""Simulated eddy-current scans, to try chapter 6's features on.

The thesis's scans were never published. These are made up: they have its class sizes and nothing
else of its data, so no result on them can confirm or refute its Tables 6.12 and 6.13.

The model is a pulse on a steady offset, with noise. A defect tends to give a stronger pulse, at a
phase that rises with its strength. Dents and deposits give pulses at any strength, and at phases
to either side. So the classes overlap, and no one feature tells them apart.
"""

from collections.abc import Callable, Sequence
from math import cos, exp, radians, sin
from random import Random
from typing import NamedTuple

from mdtree.errors import require_name
from mdtree.inputs.dataset import Dataset
from mdtree.maths.eddy_current import Features, array_probe_features, rpc_features

POINTS = 64
NOISE = 0.004  # volts


class Scan(NamedTuple):
    """A simulated line scan, in volts."""

    vertical: list[float]
    horizontal: list[float]
    label: str


class Probe(NamedTuple):
    """A kind of probe: the number of scans in each class, and the features of a scan."""

    defects: int
    non_defects: int
    features: Callable[[Sequence[float], Sequence[float]], Features]
    names: list[str]


PROBES = {
    "array": Probe(27, 73, array_probe_features, ["peak_to_peak", "phase", "ratio", "magnitude"]),
    "rpc": Probe(22, 115, rpc_features, ["vertical", "phase", "horizontal", "magnitude"]),
}


def simulated_scans(probe: str = "array", seed: int = 0) -> list[Scan]:
    """Return as many simulated scans of each class as the thesis had from this probe."""
    require_name("probe", probe, PROBES)
    random, sizes = Random(f"{probe} {seed}"), PROBES[probe]
    others = [non_defect(random) for _ in range(sizes.non_defects)]
    return others + [defect(random) for _ in range(sizes.defects)]


def simulated_data(probe: str = "array", seed: int = 0) -> Dataset:
    """Return the simulated scans as a table of that probe's four features.

    >>> simulated_data("rpc")
    <Dataset: 137 rows, 4 attributes, 2 classes>
    """
    scans = simulated_scans(probe, seed)
    rows = [PROBES[probe].features(scan.vertical, scan.horizontal) for scan in scans]
    return Dataset(rows, [scan.label for scan in scans], PROBES[probe].names)


def defect(random: Random) -> Scan:
    """Return a scan whose phase rises with its strength."""
    strength = random.uniform(0.2, 0.6)
    return Scan(*pulse(strength, random.gauss(40 + 80 * strength, 8), random), "defect")


def non_defect(random: Random) -> Scan:
    """Return a scan of a dent or a deposit, whose phase is lower or higher than a defect's."""
    strength = random.uniform(0.05, 0.5)
    phase = random.gauss(35, 12) if random.random() < 0.6 else random.gauss(110, 18)
    return Scan(*pulse(strength, phase, random), "non-defect")


def pulse(strength: float, phase: float, random: Random) -> tuple[list[float], list[float]]:
    """Return the vertical and the horizontal voltages of a bell-shaped pulse with this phase."""
    centre, width = random.uniform(0.4, 0.6) * POINTS, random.uniform(2, 4)
    bell = [strength * exp(-(((i - centre) / width) ** 2) / 2) for i in range(POINTS)]

    def voltages(share: float) -> list[float]:
        offset = random.uniform(0.2, 0.4)
        return [random.gauss(offset + share * height, NOISE) for height in bell]

    return voltages(sin(radians(phase))), voltages(cos(radians(phase)))
