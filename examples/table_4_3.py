"""Table 4.3 has three attributes, so LAC2 must choose a plane at each node. (Section 4.2.2)

The trees are the sizes that the thesis gives. Its printed tests, in Figures 4.4 and 4.5, do not
follow from its printed rows; docs/thesis.md has the details.
"""

from pathlib import Path

import mdtree
from mdtree.show import plots

data = mdtree.read("table-4.3")
id3, lac2 = mdtree.fit(data, "id3"), mdtree.fit(data, "lac2")
print(f"ID3 needs {id3.decision_count} tests (the thesis: 3).\n{id3}\n")
print(f"LAC2 needs {lac2.decision_count} tests (the thesis: 2).\n{lac2}\n")

Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(plots.nodes_figure(lac2, data), "examples/output/table-4.3.png")
print("Drew examples/output/table-4.3.png")
