"""Draw the golf tree, and the tree of Table 3.1 under each of the thesis's five algorithms."""

from pathlib import Path

import mdtree

output = Path("examples/output")
output.mkdir(parents=True, exist_ok=True)

trees = {"golf": mdtree.fit(mdtree.read("golf"))}
for algorithm in ["id3", "je", "lac1", "lac2", "nlac"]:
    trees[f"table-3.1-{algorithm}"] = mdtree.fit(mdtree.read("table-3.1"), algorithm)

for name, tree in trees.items():
    for suffix in ["svg", "png"]:
        tree.draw(output / f"{name}.{suffix}")
    print(f"Drew {output / name}.svg and .png")
