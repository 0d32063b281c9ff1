"""C4.5 gives the trees that Weka's J48 gives."""

import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

import mdtree
from mdtree import C45, Category, Dataset, Decision, ErrorBased, Leaf, Threshold
from mdtree.data.sample import Sample
from mdtree.tree.nodes import errors, leaf

NAMES = """car contact-lenses diabetes ecoli glass haberman hepatitis hypothyroid iris labor vote
weather.nominal weather.numeric zoo""".split()  # noqa: SIM905
WEKA = Path("/usr/share/java/weka.jar")  # where Debian's package puts it
LINE = re.compile(r"((?:\|   )*)(?:(.+?) (<=|>|=) (.+?))?(?:: (.+) \(([\d.]+)(?:/([\d.]+))?\))?")


def parse(text):
    """J48's lines as (depth, attribute, sign, value, class, weight, errors)."""
    for line in text.strip().splitlines():
        bars, name, sign, value, label, weight, wrong = LINE.fullmatch(line).groups()
        value = pytest.approx(float(value), abs=6e-7) if sign in ("<=", ">") else value
        record = [pytest.approx(float(x or 0), abs=0.00501) for x in (weight, wrong)]
        yield len(bars) // 4, name, sign, value, label, *record


def lines(node, schema, depth=0):
    """Our tree in the same form."""

    def ending(node):
        if isinstance(node, Decision):
            return None, 0, 0
        return schema.classes[node.label], sum(node.counts), errors(node.counts, node.label)

    if isinstance(node, Leaf):
        yield 0, None, None, None, *ending(node)
        return
    split = node.split
    if isinstance(split, Threshold):
        tests = [("<=", split.value), (">", split.value)]
    else:
        tests = [("=", value) for value in split.values]
    for test, child in zip(tests, node.children):
        yield depth, schema.names[split.attribute], *test, *ending(child)
        if isinstance(child, Decision):
            yield from lines(child, schema, depth + 1)


def assert_same_tree(path, prune, expected):
    tree = mdtree.fit(mdtree.read(path), "c45", prune=prune)
    assert list(lines(tree.root, tree.schema)) == list(parse(expected))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("prune", "suffix"), [(None, "j48"), ("none", "j48-U")])
def test_public_files(reference, name, prune, suffix):
    expected = (reference / "j48" / f"{name}.{suffix}.txt").read_text()
    assert_same_tree(reference / "j48" / f"{name}.arff", prune, expected)


def simulated_arff(seed):
    """Whole numbers and categories, with gaps, noise and a class that never occurs."""
    random = Random(seed)
    header = ["@relation simulated", *[f"@attribute n{i} numeric" for i in range(3)]]
    header += [
        "@attribute c {p,q,r,s}",
        "@attribute d {u,v}",
        "@attribute class {A,B,C,D}",
        "@data",
    ]
    rows = []
    for _ in range(random.choice([12, 40, 150, 600])):
        cells = [random.randrange(top) for top in (5, 30, 500)]
        cells += [random.choice("pqr"), random.choice("uv")]
        level = cells[0] / 5 + cells[1] / 30 * (cells[3] != "p") + random.gauss(0, 0.3)
        cells = ["?" if random.random() < seed % 3 / 10 else cell for cell in cells]
        rows.append(",".join(map(str, [*cells, "ABC"[(level > 0.5) + (level > 1)]])))
    return "\n".join(header + rows) + "\n"


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="Weka is not installed")
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("prune", "flags"), [(None, []), ("none", ["-U"])])
def test_simulated_files_against_weka_itself(tmp_path, seed, prune, flags):
    path = tmp_path / "simulated.arff"
    path.write_text(simulated_arff(seed))
    command = ["java", "-cp", WEKA, "weka.classifiers.trees.J48", "-t", path, "-no-cv", *flags]
    output = subprocess.check_output(command, text=True)
    assert_same_tree(path, prune, re.search(r"-{10,}\n(.*?)\nNumber of Leaves", output, re.S)[1])


def root_choice(*columns, labels):
    sample = Sample.of(Dataset(list(zip(*columns)), list(labels)))
    return C45().chooser(sample)(sample)


def test_a_many_valued_attribute_stays_out_of_the_average():
    choice = root_choice("aabbccddeeff", "ppppppqqqqqq", labels="YYYYNNNNNNYY")
    assert choice.evidence.many_valued == {0}
    assert choice.evidence.average == choice.candidates[1].construction.net
    assert choice.winner == choice.candidates[0]


def test_a_test_with_no_gain_lowers_the_average():
    columns, labels = ["aabbbb" * 2, "ppqqrr" * 2], "NNNYYY" * 2
    without = root_choice(*columns, labels=labels)
    beside = root_choice(*columns, "uuuuuuvvvvvv", labels=labels)
    assert beside.evidence.average == pytest.approx(without.evidence.average * 2 / 3)
    assert (without.winner.split.attribute, beside.winner.split.attribute) == (1, 0)


def test_the_last_of_two_heaviest_branches_is_raised():
    rows = [(a, b) for a in "pq" for b in "st" for _ in range(5)]
    sample = Sample.of(Dataset(rows, ["Y" if b == "s" else "N" for _, b in rows]))
    useful = Decision((5, 5), Category(1, ("s", "t")), (leaf((5, 0)), leaf((0, 5))))
    for children, action in [((leaf((5, 5)), useful), "raise"), ((useful, leaf((5, 5))), "keep")]:
        node = Decision(sample.counts, Category(0, ("p", "q")), children)
        assert ErrorBased().decide(node, sample, ()).action == action
