"""Table 2.1 needs one test. XOR, on the same four points, gains nothing from any one attribute."""

from pathlib import Path

import mdtree
from mdtree.show import plots

print("Table 2.1: the class is X. (Figure 2.1(a))")
print(mdtree.fit(mdtree.read("table-2.1")))

xor = mdtree.read("xor")
lessons = {
    "id3": "the first test gains nothing, but ID3 makes it, and the second finishes the job",
    "je": "two thresholds at once give each point its own quadrant",
    "nlac": "the term X*Y is just what XOR needs",
}
trees = [mdtree.fit(xor, algorithm) for algorithm in lessons]
for tree in trees:
    print(f"\nXOR with {tree.algorithm}: {lessons[tree.algorithm]}.\n{tree}")

Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(plots.regions_figure(trees, xor), "examples/output/xor.png")
print("\nDrew examples/output/xor.png")
