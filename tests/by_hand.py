"""A careful student, who works a Markdown worksheet from what it prints and imports no mdtree.

Geometry is in exact fractions, and logarithms come from the sheet's own table.
"""

import csv
import re
from fractions import Fraction
from itertools import pairwise, product
from math import atan2, cos, degrees, radians, sin

BRANCH_ORDER = [
    "clay",
    "loam",
    "sand",
    "sun",
    "mixed",
    "shade",
    "daily",
    "weekly",
    "small",
    "large",
]


def tables(page):
    blocks = [block.splitlines() for block in page.split("\n\n") if block.startswith("|")]
    lines = [[block[0], *block[2:]] for block in blocks]
    return [[[c.strip(" *") for c in line[1:-1].split("|")] for line in block] for block in lines]


def read_sheet(page):
    """The attributes' names, the rows with their classes last, and the logarithms."""
    data, logs, *_ = tables(page)
    cells = [cell for row in logs[1:] for cell in row if cell]
    log = {int(n): float(value) for n, value in zip(cells[::3], cells[1::3])}
    if data[1][0] == "X":
        return "XY", [tuple(map(Fraction, row[1:])) for row in list(zip(*data))[1:]], log
    return data[0][1:-1], [tuple(row[1:]) for row in data[1:]], log


def entropy(rows, log):
    counts = [[row[-1] for row in rows].count(label) for label in {row[-1] for row in rows}]
    return sum(count / len(rows) * (log[len(rows)] - log[count]) for count in counts)


def parts(rows, test):
    outcomes = list(map(test, rows))
    return {key: [r for r, o in zip(rows, outcomes) if o == key] for key in sorted(set(outcomes))}


def gain(rows, test, log, weighted=True):
    found = parts(rows, test).values()
    weights = [len(part) / len(rows) if weighted else 1 / len(found) for part in found]
    return entropy(rows, log) - sum(w * entropy(part, log) for w, part in zip(weights, found))


def values(rows, column):
    return sorted({row[column] for row in rows})


def id3(rows, names):
    varying = [i for i in range(len(names)) if values(rows, i)[1:]]
    return {names[i]: lambda row, i=i: BRANCH_ORDER.index(row[i]) for i in varying}


def threshold(rows, names):
    cuts = [(i, (low + high) / 2) for i in (0, 1) for low, high in pairwise(values(rows, i))]
    return {f"{names[i]} ≤ {float(t):g}": lambda row, i=i, t=t: row[i] > t for i, t in cuts}


def je(rows, names):
    corners = product(values(rows, 0)[1:], values(rows, 1)[1:])
    return {f"X < {s} and Y < {t}": lambda r, s=s, t=t: (r[0] >= s, r[1] >= t) for s, t in corners}


def classes(rows):
    return list(parts(rows, lambda row: row[-1]).values())


def lac1(rows, names):
    shadows = [[end(values(c, i)) for c in classes(rows) for end in (min, max)] for i in (0, 1)]
    return {
        f"the line from ({a}, 0) to (0, {b})": lambda r, a=a, b=b: b * r[0] + a * r[1] > a * b
        for a, b in product(*shadows)
    }


def pivot(rows):
    """Go from each mean towards the other, and stop at the first side of the rectangle."""
    means = [[sum(row[i] for row in c) / len(c) for i in (0, 1)] for c in classes(rows)]
    inner = []
    for own, start, end in zip(classes(rows), means, means[::-1]):
        sides = [(i, max if end[i] > start[i] else min) for i in (0, 1) if end[i] != start[i]]
        step = min((side(values(own, i)) - start[i]) / (end[i] - start[i]) for i, side in sides)
        inner.append([a + step * (b - a) for a, b in zip(start, end)])
    return [(a + b) / 2 for a, b in zip(*inner)]


def lac2(rows, names):
    """With the pivot and the angles rounded as the sheet allows."""
    x, y = (round(float(value), 2) for value in pivot(rows))
    angle = {row: round(degrees(atan2(row[1] - y, row[0] - x)) % 360, 1) for row in rows}
    zero, one = ([angle[row] for row in each] for each in classes(rows))
    lines = {
        "bisector 1": (min(zero) + max(one)) / 2,
        "bisector 2": (min(one) + max(zero)) / 2,
        "class 0's least": min(zero),
        "class 0's greatest": max(zero),
        "class 1's least": min(one),
        "class 1's greatest": max(one),
    }
    return {
        name: lambda row, a=a: sin(radians(angle[row] - a)) * cos(radians(a)) > 0
        for name, a in lines.items()
    }


def nodes(kind, rows, names, log):
    """Each decision in reading order: its rows, its tests, and their gains from the best down."""
    if entropy(rows, log) == 0:
        return
    tests = globals()[kind](rows, names)
    ranking = sorted(((gain(rows, test, log), name) for name, test in tests.items()), reverse=True)
    yield rows, tests, ranking
    for part in parts(rows, tests[ranking[0][1]]).values():
        yield from nodes(kind, part, names, log)


def near(value, text, within=0.001):
    return abs(value - float(text)) <= within


def is_called(name, text):
    """LAC2's key gives a line's angle, and then its name in brackets."""
    return text == name or text.endswith(f"({name})")


def check_key(kind, page, answers):
    """The answers are right, and every winner is clear. Returns the sheet's rows, sorted."""
    names, rows, log = read_sheet(page)
    found = list(nodes(kind, rows, names, log))
    assert near(entropy(rows, log), answers["entropy"])
    assert len(found) == {"id3": 3, "threshold": 2, "je": 2, "lac1": 1, "lac2": 1}[kind]
    for place, (_, _, ((top, name), (second, _), *_)) in zip(["root", "node 2", "node 3"], found):
        assert top - second > 0.049
        assert near(top, answers[f"{place} gain"])
        assert is_called(name, answers["best line" if "lac" in kind else f"{place} test"])
    if kind == "lac2":
        printed = re.findall(r"[\d.]+", answers["pivot"])
        assert all(near(value, text, 0.006) for value, text in zip(pivot(rows), printed))
    check_mistakes(kind, found[0], log, answers)
    return tuple(sorted(rows))


def check_mistakes(kind, root, log, answers):
    rows, tests, ranking = root
    [test] = [test for name, test in tests.items() if is_called(name, answers["telltale test"])]
    right = gain(rows, test, log)
    expected = {
        "telltale gain": right,
        "natural logarithms": right * 0.6931,
        "logarithms to base 10": right * 0.3010,
        "branches not weighted by size": gain(rows, test, log, weighted=False),
        "entropy left taken for the gain": entropy(rows, log) - right,
    }
    assert all(near(value, answers[name]) for name, value in expected.items())
    assert min(high - low for low, high in pairwise(sorted(expected.values()))) > 0.019
    if kind in ("id3", "threshold"):
        assert max(tests, key=lambda name: gain(rows, tests[name], log, False)) != ranking[0][1]


def check_folder(kind, folder):
    """Check every sheet against answers.csv, and return the different tables."""
    with open(folder / "teacher" / "answers.csv", encoding="utf-8-sig", newline="") as file:
        records = list(csv.DictReader(file))
    pages = [(folder / "students" / f"{r['file']}.md").read_text(encoding="utf-8") for r in records]
    return {check_key(kind, page, record) for page, record in zip(pages, records)}
