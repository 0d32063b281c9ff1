"""Every sum that the working prints is true, as a reader with a calculator would find it."""

import math
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import mdtree
from mdtree.explanation.blocks import Formula
from mdtree.explanation.notation import as_mathml
from mdtree.extensions.c45.confidence import extra_errors

NAMES = {"log2": math.log2, "sqrt": math.sqrt, "tan": lambda a: math.tan(math.radians(a))}
TO_PYTHON = [
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"log_2 (\(\([\d.]+\)/\([\d.]+\)\)|[\d.]+)", r"log2(\1)"),
    (r"tan ([\d.]+)°", r"tan(\1)"),
    (r"(?<=[\w)]) (?=[\w(])", "*"),
]


def calculate(source, **known):
    """The value of one side of a printed equation, or None if it has an unknown letter in it."""
    before = None
    while source != before:
        before = source
        for pattern, python in TO_PYTHON[:-1]:
            source = re.sub(pattern, python, source)
    source = re.sub(*TO_PYTHON[-1], source.strip())
    source = source.replace("^", "**").replace("·", "*").replace("°", "")
    try:
        return eval(source, {"__builtins__": {}}, NAMES | known)
    except (NameError, SyntaxError, TypeError):
        return None


def equations(document):
    """The sides of each equation. A line that starts with a sign continues the one before."""
    for block in document.blocks:
        if isinstance(block, Formula):
            for line in re.sub(r"\n(?=[-+=] )", " ", "\n".join(block.lines)).split("\n"):
                yield line.split(" = ")


def rows_of(name, step):
    data = mdtree.read(name)
    return data.take(range(0, len(data), step))


TABLE, GOLF = mdtree.read("table-3.1"), mdtree.read("golf-numeric")
IRIS, PENGUINS = rows_of("iris", 4), rows_of("penguins", 3)
GAPS = mdtree.Dataset([(None, *row[1:]) for row in GOLF.rows[:3]] + GOLF.rows[3:], GOLF.labels)
STEEP = mdtree.Dataset([(x / 1000, 3000 * y) for x, y in TABLE.rows], TABLE.labels)
RENT, LIGHT = mdtree.read("rent", regression=True), [0.014, 0.031, 7.777, 0.125, 0.016, 3, 2] * 2
CASES = {  # a table, the options, and the left-hand sides that must be among those checked
    "entropy": (GAPS, {"criterion": "gain-ratio"}, ["H(K)", "Gain", "SplitInfo", "w_{1}"]),
    "gini": (GOLF, {"criterion": "gini", "significance": 0.5}, ["I(S)", "χ^2"]),
    "variance": (IRIS, {"criterion": "variance"}, ["I(S)"]),
    "error rate": (IRIS, {"criterion": "misclassification"}, ["I(S)"]),
    "weak": (GOLF, {"criterion": "weak-learning"}, ["I(S)"]),
    "c45": (IRIS, {"algorithm": "c45"}, ["Charge", "GainRatio", r"cost(\text{leaf})"]),
    "cart": (GOLF, {"algorithm": "cart", "prune": "cost-complexity"}, ["limit"]),
    "penalty": (GOLF, {"prune": mdtree.CostComplexity(0.05)}, [r"cost(\text{subtree})"]),
    "lac2": (TABLE, {"algorithm": "lac2"}, ["M_0", "t_x", "d", "θ_1", "m", "c", "(x_0, y_0)"]),
    "steep": (STEEP, {"algorithm": "lac2"}, ["m"]),
    "omni": (PENGUINS, {"algorithm": "omni", "nodes": 2}, ["limit", "Bits", "Score"]),
    "light rows": (GOLF, {"weights": LIGHT, "significance": 0.9}, ["H(S)", "H_T(S)", "χ^2"]),
    "light targets": (RENT, {"weights": LIGHT[:6]}, ["m"]),
    "prediction": (GAPS, {"predict": [None, 70, None, "True"]}, ["P"]),
}


def estimated_errors(n, e):
    return e + extra_errors(n, e, 0.25)


@pytest.mark.parametrize("case", CASES)
def test_both_sides_of_every_equation_are_equal(case):
    data, options, expected = CASES[case]
    checked = set()
    for name, *sides in equations(mdtree.explain(data, **options)):
        values = [calculate(side, w=1, U=estimated_errors) for side in sides]
        for left, right in pairwise(value for value in values if value is not None):
            assert left == pytest.approx(right, rel=1e-3, abs=1e-3), (name, sides)
            checked.add(name)
    assert set(expected) <= checked


def test_the_formula_for_estimated_errors_gives_quinlans_numbers():
    formulas = {name: side for name, side, *_ in equations(mdtree.explain(IRIS, "c45"))}
    assert calculate(formulas["U(n, 0)"], n=6, CF=0.25) == pytest.approx(6 * 0.206, abs=0.01)
    value = calculate(formulas["U(n, e)"], n=16, f=1.5 / 16, z=0.6745)
    assert value == pytest.approx(estimated_errors(16, 1), abs=1e-3)


def test_lac1s_equation_is_the_line_of_its_test():
    line = mdtree.fit(TABLE, "lac1").root.split
    left, right = [
        sides for sides in equations(mdtree.explain(TABLE, "lac1")) if "· x" in sides[0]
    ][1]
    assert calculate(left, x=2, y=line.c - 2 * line.a) == pytest.approx(calculate(right))


def python_of(element):
    parts = list(map(python_of, element))
    forms = {"mfrac": "(({})/({}))", "msqrt": "sqrt({})", "msup": "{}**({})", "msub": "{}{}"}
    if element.tag in forms:
        return forms[element.tag].format(*parts)
    return "".join(parts) or (element.text or "").replace("−", "-").replace("·", "*")


def test_mathml_says_what_the_source_says():
    source = r"-\frac{x_1 - 3}{2^3} · \sqrt{5 + 4} + (\frac{1}{4})^2 + 2e-02"
    python = python_of(ElementTree.fromstring(as_mathml(source))).replace("×", "*")
    assert eval(python, NAMES | {"x1": 7}) == pytest.approx(-1.5 + 1 / 16 + 0.02)


def test_a_regressions_limit_for_pruning_is_explained():
    text = " ".join(str(mdtree.explain(RENT, prune="cost-complexity")).split())
    assert "0.8648 in cross-validation. That limit is the least share, plus a margin" in text


def test_a_line_through_every_row_is_not_written_with_all_its_digits():
    data = mdtree.Dataset([[1.3, 0.7], [4.2, 2.4]], ["N", "P"])
    assert not re.findall(r"\d{9,}", str(mdtree.explain(data, "lac2")))
