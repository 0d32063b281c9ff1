"""A simulated student, who works a Markdown worksheet from what it prints and imports no mdtree.

Geometry is in exact fractions, logarithms come from the sheet's own table, and every answer is
rounded as the sheet allows. The student can be told to make one of the usual mistakes.
"""

import json
import re
from fractions import Fraction
from itertools import pairwise, product
from math import atan2, cos, degrees, log2, radians, sin, tan

QUADRANTS = ["Lower left", "Upper left", "Lower right", "Upper right"]


def tables(page):
    blocks = [block.splitlines() for block in page.split("\n\n") if block.startswith("|")]
    lines = [[block[0], *block[2:]] for block in blocks]
    return [[[c.strip(" *") for c in line[1:-1].split("|")] for line in block] for block in lines]


def rows_in(table):
    """The attributes' names, and the rows by their numbers, with the class last."""
    header, *lines = zip(*table) if table[0][1].isdigit() else table
    value = lambda text: Fraction(text) if re.fullmatch(r"-?[\d.]+", text) else text  # noqa: E731
    return header[1:-1], {line[0]: (*map(value, line[1:-1]), line[-1]) for line in lines}


def values(rows, column):
    return sorted({row[column] for row in rows})


def text(value):
    if isinstance(value, tuple | list):
        return "; ".join(map(text, value))
    return value if isinstance(value, str) else f"{round(float(value), 3):g}"


class Student:
    """`mistake` is "natural logarithms", "no weights" or "a miscount"."""

    def __init__(self, page, mistake=None):
        self.page, self.mistake, self.answers = page, mistake, {}
        self.variant = re.search(r"Variant (\S+)", page)[1]
        self.kind = self.variant.split("-")[0]
        self.classes = re.search(r"order of classes: (.*)\. For", page)[1].split(", then ")
        found = tables(page)
        self.names, rows = rows_in(found[0])
        self.rows = list(rows.values())
        self.further = [
            rows_in(table)[1] for table in found[1:] if table[0][0] == "Row" != table[0][1][:3]
        ]
        cells = [
            c for table in found if "log" in table[0][-1] for row in table[1:] for c in row if c
        ]
        self.log = {int(n): float(value) for n, value in zip(cells[::3], cells[1::3])}
        labelled = [
            row for table in found for row in table if row[0] in self.names and " \\_" in row[1]
        ]
        self.order = {row[0]: [c.split(" \\_")[0] for c in row if " \\_" in c] for row in labelled}
        self.leads = []  # by how much each winner beat the next best
        self.work()

    def file(self, saved="2026-10-01T10:00:00Z"):
        """What the sheet's page would save."""
        saved = {"variant": self.variant, "saved": saved, "answers": self.answers}
        return json.dumps({"mdtree_answers": 1, **saved})

    def write(self, *key_and_value):
        *key, value = key_and_value
        self.answers[", ".join(key)] = text(value)

    def counts(self, rows):
        return [[row[-1] for row in rows].count(label) for label in self.classes]

    def impurity(self, counts, gini=False):
        n = sum(counts)
        if gini or not self.log:
            return sum(c / n * (1 - c / n) for c in counts if c)
        log = {k: self.log.get(k, log2(k)) for k in [n, *counts] if k}
        scale = 0.6931 if self.mistake == "natural logarithms" else 1
        return scale * sum(c / n * (log[n] - log[c]) for c in counts if c)

    def left(self, branches, gini=False):
        used = [counts for counts in branches if any(counts)]
        weights = [1 if self.mistake == "no weights" else sum(counts) for counts in used]
        return sum(w * self.impurity(c, gini) for w, c in zip(weights, used)) / sum(weights)

    def parts(self, rows, test):
        return [
            [row for row in rows if test["branch"](row) == i] for i in range(len(test["heads"]))
        ]

    def gain(self, rows, test):
        left = self.left(map(self.counts, self.parts(rows, test)))
        return round(self.impurity(self.counts(rows)) - left, 6)

    # Each kind of sheet has a method that lists the tests at a node.

    def id3(self, rows):
        for i, name in enumerate(self.names):
            order = self.order[name]
            heads = [f"Branch {n + 1}" for n in range(len(order))]
            if values(rows, i)[1:]:
                yield {
                    "label": name,
                    "name": name,
                    "heads": heads,
                    "branch": lambda r, i=i, o=order: o.index(r[i]),
                }

    def threshold(self, rows):
        for i, name in enumerate(self.names):
            for n, (low, high) in enumerate(pairwise(values(rows, i)), 1):
                t = (low + high) / 2
                test = {"label": f"{name} no. {n}", "name": name, "numbers": ("t", t)}
                yield test | {
                    "heads": ["At most t", "Above t"],
                    "branch": lambda r, i=i, t=t: r[i] > t,
                }

    def je(self, rows):
        for n, (s, t) in enumerate(product(values(rows, 0)[1:], values(rows, 1)[1:]), 1):
            test = {"label": f"Corner {n}", "name": "a corner", "numbers": ("s, t", (s, t))}
            yield test | {
                "heads": QUADRANTS,
                "branch": lambda r, s=s, t=t: 2 * (r[0] >= s) + (r[1] >= t),
            }

    def boxes(self, question):
        groups = [[row for row in self.rows if row[-1] == label] for label in self.classes]
        boxes = [[[end(values(g, i)) for i in (0, 1)] for end in (min, max)] for g in groups]
        for label, (low, high) in zip(self.classes, boxes):
            self.write(question, f"Class {label}", "Lower left", low)
            self.write(question, f"Class {label}", "Upper right", high)
        return groups, boxes

    def lac1(self, rows):
        corners = sum(self.boxes("rectangles")[1], [])
        for n, (a, b) in enumerate(product(values(corners, 0), values(corners, 1)), 1):
            test = {"label": f"Line {n}", "numbers": ("x₀, y₀", (a, b)), "line": (b / a, b)}
            yield test | {
                "heads": ["Below", "Above"],
                "branch": lambda r, a=a, b=b: b * r[0] + a * r[1] > a * b,
            }

    def pivot(self):
        """Go from each mean towards the other, and stop at the first side of the rectangle."""
        groups, boxes = self.boxes("inner points")
        means = [[sum(row[i] for row in g) / len(g) for i in (0, 1)] for g in groups]
        inner = []
        for label, box, start, end in zip(self.classes, boxes, means, means[::-1]):
            moving = [i for i in (0, 1) if end[i] != start[i]]
            step = min((box[end[i] > start[i]][i] - start[i]) / (end[i] - start[i]) for i in moving)
            inner.append([a + step * (b - a) for a, b in zip(start, end)])
            self.write("inner points", f"Class {label}", "Mean", [round(v, 2) for v in start])
            self.write(
                "inner points", f"Class {label}", "Inner point", [round(v, 2) for v in inner[-1]]
            )
        return [round(float(a + b) / 2, 2) for a, b in zip(*inner)]

    def lac2(self, rows):
        x, y = self.pivot()
        self.write("pivot", "Pivot", (x, y))
        angle = lambda row: round(degrees(atan2(row[1] - y, row[0] - x)) % 360, 1)  # noqa: E731
        for n, row in enumerate(rows, 1):
            self.write("angles", f"Row {n}", angle(row))
        zero, one = ([angle(row) for row in rows if row[-1] == label] for label in self.classes)
        lines = {"Bisector 1": (min(zero) + max(one)) / 2, "Bisector 2": (min(one) + max(zero)) / 2}
        for label, own in zip(self.classes, (zero, one)):
            lines |= {f"Class {label}'s least": min(own), f"Class {label}'s greatest": max(own)}
        for label, a in lines.items():
            m = tan(radians(a))
            test = {
                "label": label,
                "numbers": ("Angle", a),
                "line": (-m, y - m * x),
                "heads": ["Below", "Above"],
            }
            yield test | {"branch": lambda r, a=a: sin(radians(angle(r) - a)) * cos(radians(a)) > 0}

    def grow(self, rows, parent=None, test=None):
        """A tree, as its class, its test, its children and its gain."""
        counts = self.counts(rows)
        label = self.classes[counts.index(max(counts))] if rows else parent
        if not test and "lac" not in self.kind and sum(map(bool, counts)) > 1:
            tests = list(getattr(self, self.kind)(rows))
            test = max(tests, key=lambda test: self.gain(rows, test), default=None)
            self.note_lead([self.gain(rows, each) for each in tests])
        if not test:
            return label, None, [], None
        return (
            label,
            test,
            [self.grow(p, label) for p in self.parts(rows, test)],
            self.gain(rows, test),
        )

    def note_lead(self, gains):
        self.leads += [max(gains) - second for second in sorted(gains)[-2:-1]]

    def classify(self, tree, row):
        label, test, children, _ = tree
        return self.classify(children[test["branch"](row)], row) if test else label

    def work(self):
        before = self.impurity(self.counts(self.rows))
        self.write("table", "Counts", self.counts(self.rows))
        self.write("table", "H(S)", before)
        tests = list(getattr(self, self.kind)(self.rows))
        for test in tests:
            test["counts"] = list(map(self.counts, self.parts(self.rows, test)))
            if self.mistake == "a miscount" and test is tests[0]:
                min(test["counts"], key=sum)[0] += 1
            left = self.left(test["counts"])
            test["gain"] = round(before - left, 6)
            cells = [
                *zip(test["heads"], test["counts"]),
                ("Impurity left", left),
                ("Gain", test["gain"]),
            ]
            for heading, value in cells + ([test["numbers"]] if "numbers" in test else []):
                self.write("tests", test["label"], heading, value)
        root = max(tests, key=lambda test: test["gain"])
        self.note_lead([test["gain"] for test in tests])
        self.write("root", "Best", root["label"])
        for name, value in zip("ac", root.get("line", ())):
            self.write("root", name, value)
        tree = self.grow(self.rows, test=root)
        for head, (label, test, _, gain) in zip(root["heads"], [] if "line" in root else tree[2]):
            self.write("branches", head, "Node", test["name"] if test else f"leaf: {label}")
            if test:
                self.write("branches", head, "Gain", gain)
            if test and "numbers" in test:
                self.write("branches", head, *test["numbers"])
        self.extra_questions(tests, tree)

    def extra_questions(self, tests, tree):
        if "new rows" in self.page:
            for number, row in self.further[0].items():
                self.write("classify", f"Row {number}", "Class", self.classify(tree, row))
        if "pruning rows" in self.page:
            label, root, children, _ = tree
            rows = list(self.further[-1].values())
            places = zip(root["heads"], children, self.parts(rows, root))
            children = [self.prune(*place) if place[1][1] else place[1] for place in places]
            self.prune("Root", (label, root, children, None), rows)
        if "gain ratio" in self.page:
            for test in tests:
                spent = self.impurity(list(map(sum, test["counts"])))
                test["ratio"] = test["gain"] / spent if spent else 0
                self.write("gain ratio", test["label"], "Split information", spent)
                self.write("gain ratio", test["label"], "Gain ratio", test["ratio"])
            self.write("best ratio", "Best", max(tests, key=lambda test: test["ratio"])["label"])
        if name := re.search(r"CART divides the values of (\w+)", self.page):
            [test] = [test for test in tests if test["label"] == name[1]]
            self.subsets(dict(zip(self.order[name[1]], test["counts"])))

    def prune(self, place, tree, rows):
        as_subtree = sum(self.classify(tree, row) != row[-1] for row in rows)
        as_leaf = sum(tree[0] != row[-1] for row in rows)
        self.write("pruning", place, "Subtree's errors", as_subtree)
        self.write("pruning", place, "Leaf's errors", as_leaf)
        self.write("pruning", place, "Decision", "cut" if as_leaf < as_subtree else "keep")
        return (tree[0], None, [], None) if as_leaf < as_subtree else tree

    def subsets(self, counts):
        scores = {}
        for label in re.findall(r"^\| \\?(\{.*?)\\?\} ", self.page, re.MULTILINE):
            inside, label = label[1:].split(", "), label + "}"
            sides = [
                [c for v, c in counts.items() if (v in inside) == side] for side in (True, False)
            ]
            branches = [list(map(sum, zip(*side))) for side in sides]
            scores[label] = self.left(branches, gini=True)
            for heading, value in zip(
                ["Inside", "Outside", "Gini left"], [*branches, scores[label]]
            ):
                self.write("subsets", label, heading, value)
        self.write("best subset", "Best", min(scores, key=scores.get))
