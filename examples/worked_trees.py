"""The thesis's two worked examples, computed. This needs nothing but Python."""

import sys
from textwrap import indent

import mdtree

# What the thesis prints for Table 3.1. It does not run NLAC on that table.
PUBLISHED = {
    "id3": "2 decision nodes (Figure 3.3)",
    "je": "1 decision node, X < 2 and Y < 3, with joint entropy 0 (Figure 3.1)",
    "lac1": "1 decision node, Y + 1.14 X <= 4 (Section 3.3)",
    "lac2": "1 decision node, Y + 0.49 X <= 2.7 (Section 4.2.1)",
    "nlac": "no figure for this table",
}
IDEA = """\
Entropy, H, measures in bits how mixed the classes of some rows are: it is 0 if they
are all of one class, and 1 if they are half P and half N. A test divides the rows into
branches, and its gain is how far the entropy falls, on average. ID3 makes the test with
the highest gain, and then does the same in each branch. You can check every step."""


def heading(text):
    print(f"\n{text}\n{'=' * len(text)}\n")


def show_table(name):
    data = mdtree.read(name)
    rows = [[*data.names, "Class"], *([*row, label] for row, label in zip(data.rows, data.labels))]
    for number, row in enumerate(rows):
        print(f"{number or 'Row':>7}  " + "".join(f"{cell!s:<13}" for cell in row).rstrip())


def worked_golf():
    notes = mdtree.explain(mdtree.read("golf"))
    print("Shall we play golf (P) or not (N)? These are the 14 days of the thesis's Table 2.2:\n")
    show_table("golf")
    print(f"\n{IDEA}")
    for section in "Node 1: the root", "The tree":
        print(f"\n{notes.section(section).text(sys.stdout.encoding)}")
    print("\nThe thesis has 0.940 for the entropy, gains of 0.246, 0.029, 0.151 and 0.048 (from")
    print("rounded terms), and this tree as Figure 2.3. For every node: mdtree explain golf")


def pruned_golf():
    golf, test = mdtree.read("golf"), mdtree.read("golf-test")
    grown, pruned = mdtree.fit(golf), mdtree.fit(golf, prune=mdtree.ReducedError(test))
    before, after = (round((1 - tree.accuracy(test)) * len(test)) for tree in (grown, pruned))
    heading("Golf, pruned against Table 2.3")
    print("Pruning replaces a test by a leaf, unless the test helps on some new days:\n")
    show_table("golf-test")
    print("\n" + indent(str(pruned), "    "))
    print(f"\nErrors on those {len(test)} days fall from {before} to {after}.", end=" ")
    print("The thesis has this tree as Figure 2.5(b).")


def table_3_1():
    data = mdtree.read("table-3.1")
    heading("Table 3.1, under all five algorithms")
    show_table("table-3.1")
    print("\nRows 6 to 12 are reconstructed, as the thesis's scan is damaged there.")
    for algorithm, published in PUBLISHED.items():
        tree = mdtree.fit(data, algorithm)
        print(f"\n{algorithm.upper()}. The thesis: {published}. Computed:")
        print(indent(str(tree), "    "))
    print("\nFor the arithmetic behind any of them: mdtree explain table-3.1 -a lac2")


worked_golf()
pruned_golf()
table_3_1()
