"""Every task, solved as a student might: from the docstrings, and not the way the library does."""

import cmath
import itertools
import math
import statistics
from fractions import Fraction
from functools import reduce

print("Debugging output, and a test of my own:", Fraction(1, 2))


def _shares(counts):
    return [count / sum(counts) for count in reversed(counts)]


def information(probability):
    return math.log(1 / probability, 2)


def total_information(probabilities):
    return information(math.prod(probabilities))


def entropy(counts, base=2):
    print("entropy of", counts)
    total = sum(counts)
    return math.log(total, base) - sum(n * math.log(n, base) for n in counts if n) / total


def gini(counts):
    return 1 - sum(p**2 for p in _shares(counts))


def variance(counts):
    return sum(p * q for p, q in itertools.combinations(_shares(counts), 2))


def misclassification(counts):
    return Fraction(sum(counts) - max(counts)) / Fraction(sum(counts))


def weak_learning(counts):
    return sum((p - p * p) ** 0.5 for p in _shares(counts))


def expected_information(branches, impurity=entropy):
    used = [branch for branch in branches if sum(branch)]
    return sum(sum(branch) * impurity(branch) for branch in used) / sum(map(sum, used))


def gain(branches, impurity=entropy):
    before = [sum(branch[i] for branch in branches) for i in range(len(branches[0]))]
    return impurity(before) - expected_information(branches, impurity)


def split_information(sizes):
    return entropy(sizes, base=math.e) / math.log(2)


def gain_ratio(test_gain, sizes):
    return 0 if max(sizes) == sum(sizes) else test_gain / split_information(sizes)


def gain_with_unknowns(branches, unknown, impurity=entropy):
    return gain(branches, impurity) * (1 - unknown / (unknown + sum(map(sum, branches))))


def fractional_weights(weight, sizes):
    sizes = sizes if any(sizes) else [1] * len(sizes)
    return tuple(weight * size / sum(sizes) for size in sizes)


def highest(items, score):
    return [a for a in items if all(score(a) > score(b) - 1e-10 for b in items)]


def majority(counts):
    return counts.index(max(counts))


def quadrant(point, corner):
    if point[0] < corner[0]:
        return 0 if point[1] < corner[1] else 1
    return 2 if point[1] < corner[1] else 3


def class_mean(points):
    centre = sum(complex(*p) for p in points) / len(points)
    return [centre.real, centre.imag]


def bounding_rectangle(points):
    return [[pick(p[i] for p in points) for i in (0, 1)] for pick in (min, max)]


def intercepts(first, second):
    corners = [*first, *second]
    return sorted({(p[0], q[1]) for p in corners for q in corners} - {(0, 0)})


def line_between(x_intercept, y_intercept):
    return [y_intercept / x_intercept, 1, y_intercept] if x_intercept else [1, 0, 0]


def line_through(point, angle):
    if angle % 180 == 90:
        return 1, 0, point[0]
    m = math.tan(angle * math.pi / 180)
    return -m, 1, point[1] - m * point[0]


def partition(points, line):
    return (line[1] * y > line[2] - line[0] * x for x, y in points)


def shift(points, origin):
    return [[p[i] - origin[i] for i in (0, 1)] for p in points]


def inner_point(mean, other, rectangle):
    def along(t):
        return [m + t * (o - m) for m, o in zip(mean, other)]

    inside, outside = 0, 1000
    for _ in range(80):
        middle = statistics.fmean([inside, outside])
        if all(low <= value <= high for value, low, high in zip(along(middle), *rectangle)):
            inside = middle
        else:
            outside = middle
    return along(inside)


def pivot(first, second):
    return map(statistics.mean, zip(first, second))


def interclass_distance(first, second):
    return abs(complex(*first) - complex(*second))


def even_angles(step):
    return itertools.takewhile(lambda angle: angle < 180, itertools.count(0, step))


def polar_angle(offset):
    angle = cmath.phase(complex(*offset)) * 180 / math.pi
    return angle + 360 if angle < 0 else angle


def bisectors(angles_0, angles_1):
    a, b = sorted(angles_0), sorted(angles_1)
    return [0.5 * (a[0] + b[-1]), 0.5 * (b[0] + a[-1])]


def six_angles(angles_0, angles_1):
    ends = [pick(angles) for angles in (angles_0, angles_1) for pick in (min, max)]
    return list(bisectors(angles_0, angles_1)) + ends


def _term(term, point):
    return reduce(lambda product, variable: product * point[variable], term, 1)


def polynomial(coefficients, terms, point):
    return sum(c * _term(term, point) for c, term in zip(coefficients, terms))


def design_matrix(points, terms):
    return [[_term(term, point) for term in terms] for point in points]


def predicted_class(value):
    return value > 0.5


def cost(design, coefficients, targets):
    fitted = [sum(d * c for d, c in zip(row, coefficients)) for row in design]
    return math.dist(fitted, targets) ** 2 / 2


def jacobian(design):
    return [tuple(0 - value for value in row) for row in design]


def eliminate(matrix, right):
    rows, size = [list(a) + list(b) for a, b in zip(matrix, right)], len(matrix)
    for i in range(size):
        rows[i:] = sorted(rows[i:], key=lambda row: -abs(row[i]))
        for j in set(range(size)) - {i}:
            factor = rows[j][i] / rows[i][i]
            rows[j] = [a - factor * b for a, b in zip(rows[j], rows[i])]
    return [[value / row[i] for value in row[size:]] for i, row in enumerate(rows)]


def damped_inverse(curvature, damping):
    places = range(len(curvature))
    identity = [[int(i == j) for j in places] for i in places]
    damped = [[curvature[i][j] + damping * identity[i][j] for j in places] for i in places]
    return eliminate(damped, identity)


def gauss_newton_step(coefficients, inverted, gradient):
    return [c - sum(a * g for a, g in zip(row, gradient)) for c, row in zip(coefficients, inverted)]


def peak_to_peak(v_q, v_r):
    return abs(v_r - v_q)


def phase_angle(v_q, h_q):
    return math.degrees(math.acos(h_q / abs(complex(h_q, v_q))))


def voltage_ratio(v_q, h_q):
    return float("nan") if h_q == 0 else abs(v_q) / abs(h_q)


def magnitude(v_q, h_q):
    return (v_q**2 + h_q**2) ** 0.5


def _gain(sides, labels):
    pairs = list(zip(sides, labels))
    table = [[pairs.count((side, c)) for c in set(labels)] for side in set(sides)]
    left = sum(sum(counts) * entropy(counts) for counts in table) / len(labels)
    return entropy(list(map(sum, zip(*table)))) - left


def _line_gain(points, labels, line):
    return _gain([line[0] * x + line[1] * y > line[2] + 1e-9 for x, y in points], labels)


def _groups(points, labels):
    return [[p for p, c in zip(points, labels) if c == label] for label in (0, 1)]


def best_corner(points, labels):
    corners = list(itertools.product(*(sorted(set(column)) for column in zip(*points))))
    scores = [round(_gain([quadrant(p, c) for p in points], labels), 9) for c in corners]
    return corners[scores.index(max(scores))]


def best_intercept_line(points, labels):
    pairs = intercepts(*map(bounding_rectangle, _groups(points, labels)))
    lines = itertools.starmap(line_between, pairs)
    return max(lines, key=lambda line: round(_line_gain(points, labels, line), 9))


def find_pivot(points, labels):
    a, b = _groups(points, labels)
    inner = [inner_point(*map(class_mean, g), bounding_rectangle(g[0])) for g in [(a, b), (b, a)]]
    return list(pivot(*inner))


def best_pivot_line(points, labels):
    centre = find_pivot(points, labels)
    a, b = (list(map(polar_angle, shift(g, centre))) for g in _groups(points, labels))
    lines = [line_through(centre, angle) for angle in six_angles(a, b)]
    return max(lines, key=lambda line: round(_line_gain(points, labels, line), 9))


def _dot(u, v):
    return math.fsum(a * b for a, b in zip(u, v))


def fit_conic(points, labels):
    design = [[x * x, y * y, x * y, x, y, 1] for x, y in points]
    columns, c = list(zip(*design)), [0] * 6
    inverted = damped_inverse([[_dot(u, v) for v in columns] for u in columns], 0.001)
    for _ in range(3):
        errors = [label - _dot(row, c) for row, label in zip(design, labels)]
        c = gauss_newton_step(c, inverted, [-_dot(column, errors) for column in columns])
    return c


def best_conic(rows, labels):
    best = -1, None
    for i, j in itertools.combinations(range(len(rows[0])), 2):
        points = [(row[i], row[j]) for row in rows]
        a, b, c, d, e, k = fit_conic(points, labels)
        sides = [a * x * x + b * y * y + c * x * y + d * x + e * y + k > 0.5 for x, y in points]
        if _gain(sides, labels) > best[0] + 1e-9:
            best = _gain(sides, labels), (i, j, [a, b, c, d, e, k])
    return best[1]


def class_counts(rows):
    labels = [row[-1] for row in rows]
    return {label: labels.count(label) for label in sorted(labels)}


def commonest_class(rows):
    return min(class_counts(rows).items(), key=lambda item: (-item[1], item[0]))[0]


def branch_of(row, test):
    attribute, threshold = test
    return row[attribute] if threshold is None else ["<=", ">"][row[attribute] > threshold]


def divide_rows(rows, test):
    names = {branch_of(row, test) for row in rows}
    return {name: [row for row in rows if branch_of(row, test) == name] for name in names}


def gain_of(rows, test):
    return _gain([branch_of(row, test) for row in rows], [row[-1] for row in rows])


def best_threshold(rows, attribute):
    values = sorted({row[attribute] for row in rows})
    tried = [(a + b) / 2 for a, b in itertools.pairwise(values)]
    tried.sort(key=lambda t: -round(gain_of(rows, (attribute, t)), 9))
    return tried[0] if tried else None


def best_test(rows):
    tests = []
    for i in range(len(rows[0]) - 1):
        test = [i, None if isinstance(rows[0][i], str) else best_threshold(rows, i)]
        tests += [test] * (len(divide_rows(rows, test)) > 1)
    return min(tests, key=lambda test: -round(gain_of(rows, test), 9), default=None)


def grow(rows):
    tree = {"class": commonest_class(rows)}
    if len(class_counts(rows)) > 1 and (test := best_test(rows)):
        tree["branches"] = {name: grow(part) for name, part in divide_rows(rows, test).items()}
        tree["test"] = test
    return tree


def classify(tree, row):
    while "test" in tree and branch_of(row, tree["test"]) in tree["branches"]:
        tree = tree["branches"][branch_of(row, tree["test"])]
    return tree["class"]


def accuracy(tree, rows):
    return statistics.mean([classify(tree, row) == row[-1] for row in rows] or [1])


def prune(tree, rows):
    if "test" in tree:
        pruned = tree | {"branches": {}}
        for name, child in tree["branches"].items():
            own = [row for row in rows if branch_of(row, tree["test"]) == name]
            pruned["branches"][name] = prune(child, own)
        if accuracy(pruned, rows) >= accuracy({"class": tree["class"]}, rows):
            return pruned
    return {"class": tree["class"]}
