"""Draw the golf tree, and the tree of Table 3.1 under each of the thesis's five algorithms.

Each tree of Table 3.1 is also drawn with a plot in each decision node.
"""

from pathlib import Path

import mdtree

output = Path("examples/output")
output.mkdir(parents=True, exist_ok=True)


def draw(name, tree, **options):
    for suffix in ["svg", "png"]:
        tree.draw(output / f"{name}.{suffix}", **options)
    print(f"Drew {output / name}.svg and .png")


draw("golf", mdtree.fit(mdtree.read("golf")))
for algorithm in ["id3", "je", "lac1", "lac2", "nlac"]:
    tree = mdtree.fit(mdtree.read("table-3.1"), algorithm)
    draw(f"table-3.1-{algorithm}", tree)
    draw(f"table-3.1-{algorithm}-plots", tree, plots=True)

print("""
What to read next:
    docs/course/README.md          the course, which starts from the golf table
    examples/id3_in_one_file.py    all of ID3 in one short file""")
