"""From signals to features to trees, as in chapter 6, on simulated eddy-current scans.

The thesis's scans were never published. Nothing here repeats its Tables 6.12 and 6.13.
"""

import mdtree
from mdtree.experiments import compare
from mdtree.experiments.simulator import PROBES, simulated_data, simulated_scans
from mdtree.maths.eddy_current import array_probe_features


def trace(signal, low, high):
    """A signal as a line of text, from _ at its lowest to ^ at its highest."""
    return "".join("_.-~^"[round(4 * (voltage - low) / (high - low))] for voltage in signal)


scans = simulated_scans("array")
for scan in scans[0], scans[-1]:
    print(f"A simulated {scan.label}")
    for name, signal in ("vertical", scan.vertical), ("horizontal", scan.horizontal):
        low, high = min(signal), max(signal)
        print(f"  {name:<11}{trace(signal, low, high)}  {low:.2f} to {high:.2f} V")
    features = zip(PROBES["array"].names, array_probe_features(scan.vertical, scan.horizontal))
    print("  features  ", ", ".join(f"{name} {value:.2f}" for name, value in features), "\n")

for algorithm in "id3", "lac2":
    print(f"{algorithm} on all {len(scans)} simulated Array probe scans, two tests deep")
    print(mdtree.fit(simulated_data("array"), algorithm, max_depth=2), "\n")

for probe, title in ("array", "Array probe"), ("rpc", "RPC"):
    print(f"Simulated {title} scans, a third held out, ten times")
    algorithms = ["id3", "je", "lac1", "lac2", "nlac"]
    print(compare(simulated_data(probe), algorithms, test_share=1 / 3), "\n")
