"""Four features from an eddy-current probe's scan along a tube. (Section 6.1.2)

A scan is two voltages at each point, a vertical and a horizontal. With their means removed, Q is
the point where the vertical voltage is greatest, and R the point where it is least.

Table 6.1 does not give its voltages. The examples take v = 0.39 and h = 0.128 at Q, which fit its
angle and its magnitude.
"""

from collections.abc import Sequence
from math import atan2, degrees, fsum, hypot, nan

from mdtree.maths.tag import equation

Features = tuple[float, float, float, float]


def centred(signal: Sequence[float]) -> list[float]:
    """A signal with its mean subtracted. The mean comes from the instrument, not from the tube.

    >>> centred([1, 4, 1])
    [-1.0, 2.0, -1.0]
    """
    mean = fsum(signal) / len(signal)
    return [voltage - mean for voltage in signal]


@equation("6.1a")
def peak_to_peak(v_q: float, v_r: float) -> float:
    """The swing of the vertical voltage, from its greatest to its least: v(Q) - v(R).

    >>> peak_to_peak(0.25, -0.14)
    0.39
    """
    return v_q - v_r


@equation("6.1b")
def phase_angle(v_q: float, h_q: float) -> float:
    """The signal's direction at its peak, in degrees: tan⁻¹(v(Q) / h(Q)).

    Where h is negative we carry on past 90 degrees. A plain arctangent would jump to -90, and set
    two nearly equal signals at opposite ends of the scale.

    >>> round(phase_angle(0.39, 0.128), 1), round(phase_angle(0.39, -0.128), 1)
    (71.8, 108.2)
    """
    return degrees(atan2(v_q, h_q))


@equation("6.1c")
def voltage_ratio(v_q: float, h_q: float) -> float:
    """The vertical voltage at the peak against the horizontal: |v(Q) / h(Q)|.

    If h is 0 the ratio is NaN, which a `Dataset` takes as unknown. Table 6.1 prints 2.7, but the
    ratio is the tangent of its own angle:

    >>> round(voltage_ratio(0.39, 0.128), 1)
    3.0
    """
    return abs(v_q / h_q) if h_q else nan


@equation("6.1d")
def magnitude(v_q: float, h_q: float) -> float:
    """The signal's strength at its peak: √(v(Q)² + h(Q)²).

    >>> round(magnitude(0.39, 0.128), 2)
    0.41
    """
    return hypot(v_q, h_q)


def array_probe_features(vertical: Sequence[float], horizontal: Sequence[float]) -> Features:
    """The four features of one line scan by the array probe, from equations 6.1a to 6.1d.

    >>> [round(value, 2) for value in array_probe_features([1, 5, 0, -2], [2, 5, 1, 0])]
    [7.0, 53.13, 1.33, 5.0]
    """
    points = list(zip(centred(vertical), centred(horizontal), strict=True))
    q = max(points, key=lambda point: point[0])
    v_r = min(v for v, _ in points)
    return peak_to_peak(q[0], v_r), phase_angle(*q), voltage_ratio(*q), magnitude(*q)


def rpc_features(vertical: Sequence[float], horizontal: Sequence[float]) -> Features:
    """The four features of one scan by the rotating probe (RPC).

    They are the greatest vertical voltage, phase, horizontal voltage and magnitude. The thesis
    names these and gives no formulas. We take each one at the point where it is greatest.

    >>> [round(value, 2) for value in rpc_features([1, 5, 0, -2], [2, 5, 1, 0])]
    [4.0, 53.13, 3.0, 5.0]
    """
    v, h = centred(vertical), centred(horizontal)
    return max(v), max(map(phase_angle, v, h)), max(h), max(map(magnitude, v, h))
