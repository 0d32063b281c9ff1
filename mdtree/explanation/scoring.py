"""The arithmetic of a score, under each criterion: the formula, the numbers, and the value."""

from typing import NamedTuple

from mdtree.data.sample import ClassCounts
from mdtree.explanation.blocks import Blocks, Formula, Math, Paragraph, Strong
from mdtree.explanation.context import Context
from mdtree.explanation.tables import branch_table
from mdtree.explanation.wording import brief, fixed, fraction, prose, share, sum_lines
from mdtree.maths import information
from mdtree.show.conditions import is_on_each_value
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate


class Measure(NamedTuple):
    """How to write one measure of impurity."""

    name: str
    formula: str
    number: str = ""  # of its equation
    mean_number: str = ""  # of the equation that averages it over a test's branches
    symbol: str = "I"


ENTROPY = Measure("entropy", "-Σ p_i log_2 p_i", "2.8", "2.9", "H")
GINI = Measure("Gini impurity", "Σ p_i (1 - p_i)", "2.2", "Yildiz 2.7")
VARIANCE = Measure("variance impurity", r"\frac{1}{2} Σ p_i (1 - p_i)", "2.1")
ERROR_RATE = Measure("misclassification impurity", "1 - max p_i", "2.4")
WEAK = Measure("weak-learning impurity", r"Σ \sqrt{p_i (1 - p_i)}", "Yildiz 2.2", "Yildiz 2.3")
USERS_OWN = Measure("impurity", r"f(\text{the class counts}), \text{ where f is the criterion}")
MEASURES = {
    "entropy": ENTROPY,
    "gain-ratio": ENTROPY,
    "gini": GINI,
    "variance": VARIANCE,
    "misclassification": ERROR_RATE,
    "weak-learning": WEAK,
}


def measure_of(context: Context) -> Measure:
    """Return how to write the criterion."""
    criterion = context.algorithm.criterion
    return MEASURES[criterion] if isinstance(criterion, str) else USERS_OWN


def terms_of(measure: Measure, counts: ClassCounts) -> list[str]:
    r"""Return the terms of a measure's formula, with the numbers for some class counts put in.

    >>> print(*terms_of(GINI, (1, 2)), sep=" + ")
    \frac{1}{3} (1 - \frac{1}{3}) + \frac{2}{3} (1 - \frac{2}{3})
    """
    shares = [share(count, sum(counts)) for count in counts if count]
    if measure == USERS_OWN:
        return [f"f({', '.join(map(brief, counts))})"]
    if measure == ERROR_RATE:
        return [f"1 - {share(max(counts), sum(counts))}"]
    if measure == VARIANCE and len(shares) == 2:
        return [" · ".join(shares)]
    # The other formulas are sums over the classes. Without its Σ, such a formula is one term.
    term = measure.formula.replace(" Σ ", " · ").replace("Σ ", "")
    return [term.replace("p_i", p) for p in shares]


def uses_ratio(context: Context) -> bool:
    """Return whether the tests are ranked by their gain ratio."""
    return context.algorithm.criterion == "gain-ratio"


def score_name(context: Context) -> str:
    """Return the name of the number by which the tests are ranked."""
    return "gain ratio" if uses_ratio(context) else "gain"


def gain_of(context: Context, candidate: Candidate) -> float:
    """Return a candidate's gain (2.16), whatever else its score takes into account."""
    impurity = context.algorithm.judge.impurity
    return information.gain_with_unknowns(candidate.branches, candidate.unknown, impurity)


def split_info_text(candidate: Candidate) -> str:
    """Return a test's split information. The rows with an unknown value count as a branch."""
    return fixed(information.split_information([*map(sum, candidate.branches), candidate.unknown]))


def definitions(context: Context) -> Blocks:
    """Yield the formulas of the criterion, without any numbers in them."""
    name, formula, number, mean_number, h = measure_of(context)
    yield prose(f"If a share $p_i$ of a set of rows $S$ is of class $i$, the {name} of the set is")
    yield Formula([f"{h}(S) = {formula}"], number)
    yield prose(
        f"A test $T$ sends a part $S_j$ down each branch. It leaves the parts' {name}, averaged "
        "by size, and its gain is what it removes:"
    )
    yield Formula([rf"{h}_T(S) = Σ \frac{{|S_j|}}{{|S|}} {h}(S_j)"], mean_number)
    yield Formula([f"Gain = {h}(S) - {h}_T(S)"], "2.10")
    if uses_ratio(context):
        yield Paragraph("Many small branches gain a lot by luck, so tests are ranked by a ratio:")
        yield Formula([r"SplitInfo = -Σ \frac{|S_j|}{|S|} log_2 \frac{|S_j|}{|S|}"], "2.14")
        yield Formula([r"GainRatio = \frac{Gain}{SplitInfo}"], "2.15")


def impurity_working(context: Context, counts: ClassCounts, rows: str = "S") -> Formula:
    """Return the impurity of some class counts, worked out. `rows` is the name of their set."""
    measure, value = measure_of(context), context.algorithm.judge.impurity(counts)
    lines = sum_lines(f"{measure.symbol}({rows})", terms_of(measure, counts), value)
    return Formula(lines, measure.number)


def score_working(context: Context, candidate: Candidate) -> Blocks:
    """Yield the arithmetic of a candidate's gain, and of its gain ratio if that is used."""
    yield from gain_working(context, candidate)
    if uses_ratio(context):
        yield from ratio_working(candidate, gain_of(context, candidate))


def gain_working(context: Context, candidate: Candidate) -> Blocks:
    """Yield a table of a test's branches, the impurity that they leave, and its gain."""
    branches, impurity = candidate.branches, context.algorithm.judge.impurity
    opening = "The test on " if is_on_each_value(candidate.split) else "The test "
    yield Paragraph([opening, Strong(context.test(candidate)), " divides the rows like this:"])
    heading = Math(f"{measure_of(context).symbol}(S_j)")
    cells = [fixed(impurity(counts) if any(counts) else 0) for counts in branches]
    yield from branch_table(context, context.printed(candidate), branches, heading, cells, "r")
    mixed = [j for j, counts in enumerate(branches) if sum(map(bool, counts)) > 1]
    if mixed and context.is_root:  # one branch, as an example
        yield impurity_working(context, branches[mixed[0]], f"S_{{{mixed[0] + 1}}}")
    yield from gain_formulas(context, candidate)


def gain_formulas(context: Context, candidate: Candidate) -> Blocks:
    """Yield the weighted mean of the branches' impurities, and then the gain."""
    h, impurity = measure_of(context).symbol, context.algorithm.judge.impurity
    known = information.pooled(candidate.branches)
    if candidate.unknown:
        rule = prose(
            f"An unknown value keeps it from reading {counted(candidate.unknown, 'row')}. It gets "
            "credit only for the share $F$ that it can read, and is scored on those rows, $K$: "
        )
        yield Paragraph([rule.text, context.mix(known), "."])
        yield impurity_working(context, known, "K")
    left = information.expected_information(candidate.branches, impurity)
    parts = [counts for counts in candidate.branches if any(counts)]
    terms = [f"{share(sum(part), sum(known))} · {fixed(impurity(part))}" for part in parts]
    lines = sum_lines(f"{h}_T({'K' if candidate.unknown else 'S'})", terms, left)
    yield Formula(lines, measure_of(context).mean_number)
    fall, gain = f"{fixed(impurity(known))} - {fixed(left)}", fixed(gain_of(context, candidate))
    if candidate.unknown:
        numbers = f"= {share(sum(known), sum(known) + candidate.unknown)} · ({fall}) = {gain}"
        yield Formula([f"Gain = F · ({h}(K) - {h}_T(K))", numbers], "2.16")
    else:
        yield Formula([f"Gain = {fall} = {gain}"], "2.10")


def ratio_working(candidate: Candidate, gain: float) -> Blocks:
    """Yield a test's split information and its gain ratio."""
    sizes = (*map(sum, candidate.branches), candidate.unknown)
    bits, ratio = information.split_information(sizes), information.gain_ratio(gain, sizes)
    if candidate.unknown:
        yield Paragraph("In the split information, the unknown rows count as one more branch.")
    yield Formula(sum_lines("SplitInfo", terms_of(ENTROPY, sizes), bits), "2.14")
    yield Formula(sum_lines("GainRatio", [fraction(fixed(gain), fixed(bits))], ratio), "2.15")
