"""A simulated student, who works a Markdown worksheet from what it prints and imports no mdtree.

Geometry is in exact fractions, logarithms come from the sheet's own table, and every answer is
rounded as the sheet allows. The student can be told to make a usual mistake throughout, or one
slip, and always goes on from what they wrote.
"""

import json
import re
from fractions import Fraction
from itertools import pairwise, product
from math import atan, atan2, cos, degrees, log2, radians, sin, tan

QUADRANTS = ["Lower left", "Upper left", "Lower right", "Upper right"]
MISREAD = Fraction(-1, 4), Fraction(3, 4)  # slips in a coordinate, which never repeat another test
MISTAKES = {  # each with the start of its name in the feedback, and the sheets it can be made on
    "natural logarithms": ("natural logarithms", "id3 threshold je lac1 lac2"),
    "base 10": ("logarithms to base 10", "id3 threshold je lac1 lac2"),
    "no weights": ("branches not weighted", "id3 threshold je lac1 lac2"),
    "left for gain": ("the impurity that is left", "id3 threshold je lac1 lac2"),
    "backwards": ("subtracting the wrong way", "id3 threshold je lac1 lac2"),
    "worst": ("the worst score", "id3 threshold je lac1 lac2"),
    "other order": ("the classes in the other order", "id3 threshold je lac1 lac2"),
    "own value": ("a row's own value", "threshold"),
    "at most": ("≤ in place of <", "je"),
    "on is above": ("a row on the line", "lac1"),
    "swapped axes": ("swapped axes", "lac1"),
    "no quadrant": ("an arctangent", "lac2"),
    "between means": ("midway between the means", "lac2"),
}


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
    """`mistake` is in MISTAKES, or is "a miscount". `slip` names a blank to get wrong at `random`.

    Counts are divided by their own "sum", by the "table"'s size, or by the student's "own" total.
    """

    def __init__(self, page, mistake=None, slip=None, random=None, divisor="sum"):
        self.page, self.mistake, self.answers = page, mistake, {}
        self.slip, self.random, self.divisor = slip, random, divisor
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

    def write(self, *key_and_value, slips=(-0.13, 0.05, 0.4), choices=None):
        """Write an answer, and return it. A slip adds one of `slips`, or picks another choice."""
        *key, value = key_and_value
        if ", ".join(key) == self.slip and choices:
            value = self.random.choice([each for each in choices if each != value])
        elif ", ".join(key) == self.slip:
            numbers = list(value) if isinstance(value, tuple | list) else [value]
            i = self.random.randrange(len(numbers))
            numbers[i] += self.random.choice([s for s in slips if s > 0 or numbers[i] + s >= 0])
            value = numbers if isinstance(value, tuple | list) else numbers[0]
        self.answers[", ".join(key)] = text(value)
        return value

    def write_counts(self, *key_and_counts):
        counts = self.write(*key_and_counts, slips=(-1, 1))
        if self.mistake == "other order":
            self.write(*key_and_counts[:-1], counts[::-1])
        return counts

    def counts(self, rows):
        return [[row[-1] for row in rows].count(label) for label in self.classes]

    def total(self, counts, rows, written):
        return {"sum": sum(counts), "table": len(rows), "own": sum(written)}[self.divisor]

    def impurity(self, counts, n=None, gini=False):
        n = n or sum(counts)
        if gini or not self.log:
            return 1 - sum((c / n) ** 2 for c in counts) if n else 0
        log = {k: self.log.get(k, log2(k)) for k in [n, *counts] if k}
        scale = {"natural logarithms": 0.6931, "base 10": 0.301}.get(self.mistake, 1)
        return scale * sum(c / n * (log[n] - log[c]) for c in counts if c)

    def left(self, branches, rows, written, gini=False):
        """The impurity left in some rows, whose class counts the student has `written`."""
        used = [(sum(c), self.impurity(c, gini=gini)) for c in branches if any(c)]
        if self.mistake == "no weights":
            return sum(impurity for _, impurity in used) / len(used)
        total = self.total([size for size, _ in used], rows, written)
        return sum(size * impurity for size, impurity in used) / total

    def subtract(self, before, left):
        wrong = {"left for gain": left, "backwards": left - before}
        return round(wrong.get(self.mistake, before - left), 6)

    def best(self, items, score):
        return (min if self.mistake == "worst" else max)(items, key=score, default=None)

    def parts(self, rows, test):
        return [
            [row for row in rows if test["branch"](row) == i] for i in range(len(test["heads"]))
        ]

    def gain(self, rows, test, written):
        left = self.left(map(self.counts, self.parts(rows, test)), rows, written)
        return self.subtract(self.impurity(written), left)

    # Each kind of sheet has a method that lists the tests at a node. `put` writes a test's numbers.

    def id3(self, rows, put):
        for i, name in enumerate(self.names):
            order = self.order[name]
            heads = [f"Branch {n + 1}" for n in range(len(order))]
            if values(rows, i)[1:]:
                test = {"label": name, "name": name, "heads": heads}
                yield test | {"branch": lambda r, i=i, o=order: o.index(r[i])}

    def threshold(self, rows, put):
        for i, name in enumerate(self.names):
            for n, (low, high) in enumerate(pairwise(values(rows, i)), 1):
                label = f"{name} no. {n}"
                t = put(label, "t", low if self.mistake == "own value" else (low + high) / 2)
                test = {"label": label, "name": name, "heads": ["At most t", "Above t"]}
                yield test | {"branch": lambda r, i=i, t=t: r[i] > t}

    def je(self, rows, put):
        nudge = 0.001 if self.mistake == "at most" else 0
        for n, corner in enumerate(product(values(rows, 0)[1:], values(rows, 1)[1:]), 1):
            s, t = (value + nudge for value in put(f"Corner {n}", "s, t", corner))
            test = {"label": f"Corner {n}", "name": "a corner", "heads": QUADRANTS}
            yield test | {"branch": lambda r, s=s, t=t: 2 * (r[0] >= s) + (r[1] >= t)}

    def boxes(self, question):
        groups = [[row for row in self.rows if row[-1] == label] for label in self.classes]
        boxes = [[], []]
        for label, group, box in zip(self.classes, groups, boxes):
            for heading, end in ("Lower left", min), ("Upper right", max):
                corner = [end(values(group, i)) for i in (0, 1)]
                box.append(self.write(question, f"Class {label}", heading, corner, slips=MISREAD))
        return groups, boxes

    def lac1(self, rows, put):
        corners = sum(self.boxes("rectangles")[1], [])
        nudge = 0.001 if self.mistake == "on is above" else 0
        for n, pair in enumerate(product(values(corners, 0), values(corners, 1)), 1):
            a, b = put(f"Line {n}", "x₀, y₀", pair)[:: -1 if self.mistake == "swapped axes" else 1]
            test = {"label": f"Line {n}", "line": (b / a, 0, b), "heads": ["Below", "Above"]}
            yield test | {"branch": lambda r, a=a, b=b: b * r[0] + a * r[1] > a * b - nudge}

    def pivot(self):
        """Go from each mean towards the other, and stop at the first side of the rectangle."""

        def put(label, heading, point):
            rounded = [round(value, 2) for value in point]
            return self.write("inner points", f"Class {label}", heading, rounded, slips=MISREAD)

        groups, boxes = self.boxes("inner points")
        means = [[sum(row[i] for row in g) / len(g) for i in (0, 1)] for g in groups]
        means, inner = [put(c, "Mean", mean) for c, mean in zip(self.classes, means)], []
        for label, box, start, end in zip(self.classes, boxes, means, means[::-1]):
            moving = [i for i in (0, 1) if end[i] != start[i]]
            step = min((box[end[i] > start[i]][i] - start[i]) / (end[i] - start[i]) for i in moving)
            inner.append(
                put(label, "Inner point", [a + step * (b - a) for a, b in zip(start, end)])
            )
        ends = means if self.mistake == "between means" else inner
        middle = [round(float(a + b) / 2, 2) for a, b in zip(*ends)]
        return self.write("pivot", "Pivot", middle, slips=MISREAD)

    def lac2(self, rows, put):
        x, y = self.pivot()
        true_angle = lambda row: degrees(atan2(row[1] - y, row[0] - x)) % 360  # noqa: E731
        written, is_lost = {}, self.mistake == "no quadrant"
        for n, row in enumerate(rows, 1):
            found = degrees(atan(tan(radians(true_angle(row))))) if is_lost else true_angle(row)
            written[row] = self.write("angles", f"Row {n}", round(found, 1), slips=(-10, 4, 180))
        angle = lambda row: written[row] if row in written else true_angle(row)  # noqa: E731
        zero, one = ([angle(row) for row in rows if row[-1] == label] for label in self.classes)
        lines = {"Bisector 1": (min(zero) + max(one)) / 2, "Bisector 2": (min(one) + max(zero)) / 2}
        for label, own in zip(self.classes, (zero, one)):
            lines |= {f"Class {label}'s least": min(own), f"Class {label}'s greatest": max(own)}
        for label, a in lines.items():
            a = put(label, "Angle", a, slips=(-10, 4, 30))
            test = {"label": label, "line": (-tan(radians(a)), x, y), "heads": ["Below", "Above"]}
            turn = lambda r, a=a: sin(radians(angle(r) - a)) * cos(radians(a))  # noqa: E731
            yield test | {"branch": lambda r, turn=turn: turn(r) > 1e-9}

    def commonest(self, counts, parent):
        return self.classes[counts.index(max(counts))] if any(counts) else parent

    def tests(self, rows, put=lambda label, heading, numbers: numbers):
        """The tests that divide some rows."""
        tests = getattr(self, self.kind)(rows, put) if all(self.counts(rows)) else []
        return [test for test in tests if max(map(len, self.parts(rows, test))) < len(rows)]

    def grow(self, rows, parent, test=None):
        """A tree, as its class, its test and its children."""
        counts = self.counts(rows)
        if not test:
            gains = [(self.gain(rows, each, counts), each) for each in self.tests(rows)]
            test = self.best(gains, lambda pair: pair[0])[1] if gains else None
        label = self.commonest(counts, parent)
        return label, test, [self.grow(p, label) for p in self.parts(rows, test)] if test else []

    def branch(self, head, rows, written, parent):
        """Answer for one branch of the root, going by the counts `written` for it."""
        tests = self.tests(rows) if all(written) else []
        score = lambda test: self.gain(rows, test, written)  # noqa: E731
        self.note_lead(list(map(score, tests)))
        label = self.commonest(written, parent)
        name = self.best(tests, score)["name"] if tests else f"leaf: {label}"
        names = ["a corner"] if self.kind == "je" else self.names
        choices = [*names, *(f"leaf: {each}" for each in self.classes)]
        name = self.write("branches", head, "Node", name, choices=choices)
        if name.startswith("leaf"):
            return name[6:], None, []
        test = self.best([test for test in tests if test["name"] == name], score)
        if test:

            def put(label, heading, numbers):
                if label != test["label"]:
                    return numbers
                return self.write("branches", head, heading, numbers, slips=(-1, 0.25, 1))

            found = [each for each in self.tests(rows, put) if each["label"] == test["label"]]
            test = found[0] if found else None
        self.write("branches", head, "Gain", score(test) if test else 0)
        tree = self.grow(rows, parent, test)
        return (label, *tree[1:]) if tree[1] else tree

    def note_lead(self, gains):
        self.leads += [max(gains) - second for second in sorted(gains)[-2:-1]]

    def classify(self, tree, row):
        label, test, children = tree
        return self.classify(children[test["branch"](row)], row) if test else label

    def work(self):
        self.written = self.write_counts("table", "Counts", self.counts(self.rows))
        n = self.total(self.written, self.rows, self.written)
        before = self.write("table", "H(S)", self.impurity(self.written, n))
        put = lambda *cell, slips=MISREAD: self.write("tests", *cell, slips=slips)  # noqa: E731
        tests = {test["label"]: test for test in getattr(self, self.kind)(self.rows, put)}
        for label, test in tests.items():
            counts = list(map(self.counts, self.parts(self.rows, test)))
            if self.mistake == "a miscount" and label == next(iter(tests)):
                min(counts, key=sum)[0] += 1
            cells = zip(test["heads"], counts)
            test["counts"] = [self.write_counts("tests", label, *cell) for cell in cells]
            left = self.left(test["counts"], self.rows, self.written)
            left = self.write("tests", label, "Impurity left", left)
            test["gain"] = round(self.write("tests", label, "Gain", self.subtract(before, left)), 3)
        self.note_lead([test["gain"] for test in tests.values()])
        winner = self.best(tests, lambda label: tests[label]["gain"])
        root = tests[self.write("root", "Best", winner, choices=tests)]
        self.extra_questions(tests, self.tree(root))

    def tree(self, root):
        label = self.commonest(self.written, None)
        if "line" not in root:
            places = zip(root["heads"], self.parts(self.rows, root), root["counts"])
            return label, root, [self.branch(*place, label) for place in places]
        a, x, y = root["line"]
        a = self.write("root", "a", a, slips=(0.5 + abs(a),))
        c = self.write("root", "c", y + a * x, slips=(2 + abs(y + a * x) / 5,))
        if self.slip in ("root, a", "root, c"):
            root = root | {"branch": lambda row: row[1] + a * row[0] > c}
        return label, root, [(self.commonest(each, label), None, []) for each in root["counts"]]

    def extra_questions(self, tests, tree):
        if "new rows" in self.page:
            for number, row in self.further[0].items():
                found = self.classify(tree, row)
                self.write("classify", f"Row {number}", "Class", found, choices=self.classes)
        if "pruning rows" in self.page:
            label, root, children = tree
            rows = list(self.further[-1].values())
            places = zip(root["heads"], children, self.parts(rows, root))
            children = [self.prune(*place) if place[1][1] else place[1] for place in places]
            self.prune("Root", (label, root, children), rows)
        if "gain ratio" in self.page:
            self.gain_ratios(tests)
        if name := re.search(r"CART divides the values of (\w+)", self.page):
            self.subsets(dict(zip(self.order[name[1]], tests[name[1]]["counts"])))

    def prune(self, place, tree, rows):
        as_subtree = sum(self.classify(tree, row) != row[-1] for row in rows)
        as_subtree = self.write("pruning", place, "Subtree's errors", as_subtree, slips=(-1, 1, 2))
        as_leaf = sum(tree[0] != row[-1] for row in rows)
        as_leaf = self.write("pruning", place, "Leaf's errors", as_leaf, slips=(-1, 1, 2))
        decision = "cut" if as_leaf < as_subtree else "keep"
        decision = self.write("pruning", place, "Decision", decision, choices=["cut", "keep"])
        return (tree[0], None, []) if decision == "cut" else tree

    def gain_ratios(self, tests):
        ratios = {}
        for label, test in tests.items():
            sizes = list(map(sum, test["counts"]))
            bits = self.impurity(sizes, self.total(sizes, self.rows, self.written))
            bits = self.write("gain ratio", label, "Split information", bits)
            ratio = round(test["gain"], 3) / round(bits, 3) if round(bits, 3) else 0
            ratios[label] = round(self.write("gain ratio", label, "Gain ratio", ratio), 3)
        self.write("best ratio", "Best", self.best(ratios, ratios.get), choices=ratios)

    def subsets(self, counts):
        scores = {}
        for label in re.findall(r"^\| \\?(\{.*?)\\?\} ", self.page, re.MULTILINE):
            inside, label, branches = label[1:].split(", "), label + "}", []
            for heading, side in ("Inside", True), ("Outside", False):
                parts = [each for value, each in counts.items() if (value in inside) == side]
                found = list(map(sum, zip(*parts)))
                branches.append(self.write_counts("subsets", label, heading, found))
            left = self.left(branches, self.rows, self.written, gini=True)
            scores[label] = -round(self.write("subsets", label, "Gini left", left), 3)
        self.write("best subset", "Best", self.best(scores, scores.get), choices=scores)
