"""The arithmetic of a score, under each criterion: the formula, the numbers, and the value."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mdtree.data.sample import ClassCounts
from mdtree.explanation.blocks import Block, Formula, Inline, Math, Paragraph, Strong
from mdtree.explanation.context import Context
from mdtree.explanation.wording import (
    fixed,
    fraction,
    mix_text,
    prose,
    share,
    sum_lines,
    with_total,
)
from mdtree.maths.impurity import Impurity, entropy
from mdtree.maths.information import (
    expected_information,
    gain_ratio,
    gain_with_unknowns,
    pooled,
    split_information,
)
from mdtree.show.conditions import is_on_each_value
from mdtree.show.text import counted, weight_text
from mdtree.tree.candidates import Candidate


class Measure(NamedTuple):
    """How to write one measure of impurity. `substituted` puts class counts into its formula."""

    name: str
    formula: str
    substituted: Callable[[ClassCounts], list[str]]
    number: str
    mean_number: str = ""  # the equation that averages it over a test's branches
    symbol: str = "I"


def shares(counts: ClassCounts) -> list[str]:
    """Return each class's share of the rows, as a fraction."""
    return [share(count, sum(counts)) for count in counts if count]


def entropy_lines(counts: ClassCounts) -> list[str]:
    return sum_lines("= -", [f"{p} log_2 {p}" for p in shares(counts)], "-")


def gini_lines(counts: ClassCounts) -> list[str]:
    return sum_lines("= ", [f"{p} (1 - {p})" for p in shares(counts)])


def variance_lines(counts: ClassCounts) -> list[str]:
    if len(shares(counts)) == 2:
        return ["= " + " · ".join(shares(counts))]
    return sum_lines("= ", [rf"\frac{{1}}{{2}} · {p} (1 - {p})" for p in shares(counts)])


def misclassification_lines(counts: ClassCounts) -> list[str]:
    return [f"= 1 - {share(max(counts), sum(counts))}"]


def weak_learning_lines(counts: ClassCounts) -> list[str]:
    return sum_lines("= ", [rf"\sqrt{{{p} (1 - {p})}}" for p in shares(counts)])


ENTROPY = Measure("entropy", "-Σ p_i log_2 p_i", entropy_lines, "2.8", "2.9", "H")
MEASURES = {
    "entropy": ENTROPY,
    "gain-ratio": ENTROPY,
    "gini": Measure("Gini impurity", "Σ p_i (1 - p_i)", gini_lines, "2.2", "Yildiz 2.7"),
    "variance": Measure("variance impurity", r"\frac{1}{2} Σ p_i (1 - p_i)", variance_lines, "2.1"),
    "misclassification": Measure(
        "misclassification impurity", "1 - max p_i", misclassification_lines, "2.4"
    ),
    "weak-learning": Measure(
        "weak-learning impurity",
        r"Σ \sqrt{p_i (1 - p_i)}",
        weak_learning_lines,
        "Yildiz 2.2",
        "Yildiz 2.3",
    ),
}
OWN_MEASURE = Measure(
    "impurity",
    r"f(\text{the class counts}), \text{ where f is the criterion}",
    lambda counts: [f"= f({', '.join(map(weight_text, counts))})"],
    "",
)
SPLIT_INFORMATION = r"-Σ \frac{|S_j|}{|S|} log_2 \frac{|S_j|}{|S|}"


def measure_of(context: Context) -> Measure:
    """Return how to write the criterion. Of a user's function, we know only what it is given."""
    criterion = context.algorithm.criterion
    return MEASURES[criterion] if isinstance(criterion, str) else OWN_MEASURE


def impurity_of(context: Context) -> Impurity:
    """Return the criterion's function for impurity."""
    return context.algorithm.judge.impurity


def uses_ratio(context: Context) -> bool:
    return context.algorithm.criterion == "gain-ratio"


def score_name(context: Context) -> str:
    return "gain ratio" if uses_ratio(context) else "gain"


def gain_of(context: Context, candidate: Candidate) -> float:
    """Return a candidate's gain (2.16), whatever else its score takes into account."""
    return gain_with_unknowns(candidate.branches, candidate.unknown, impurity_of(context))


def sizes_of(candidate: Candidate) -> ClassCounts:
    """Return the size of each branch. The rows with an unknown value count as one more branch."""
    return (*map(sum, candidate.branches), candidate.unknown)


def definitions(context: Context) -> Iterator[Block]:
    """Yield the formulas of the criterion, without any numbers in them."""
    name, formula, _, number, mean_number, h = measure_of(context)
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
        yield Formula([f"SplitInfo = {SPLIT_INFORMATION}"], "2.14")
        yield Formula([f"GainRatio = {fraction('Gain', 'SplitInfo')}"], "2.15")


def impurity_working(context: Context, counts: ClassCounts, rows: str = "S") -> Formula:
    """Return the impurity of some class counts, worked out. `rows` is the name of their set."""
    measure = measure_of(context)
    lines = with_total(measure.substituted(counts), fixed(impurity_of(context)(counts)))
    return Formula([f"{measure.symbol}({rows}) {lines[0]}", *lines[1:]], measure.number)


def score_working(context: Context, candidate: Candidate) -> Iterator[Block]:
    """Yield the arithmetic of a candidate's gain, and of its gain ratio if that is used."""
    yield from gain_working(context, candidate)
    if uses_ratio(context):
        yield from ratio_working(candidate, gain_of(context, candidate))


def gain_working(context: Context, candidate: Candidate) -> Iterator[Block]:
    """Yield a test's branches, the impurity that they leave, and its gain."""
    opening = "The test on " if is_on_each_value(candidate.split) else "The test "
    yield Paragraph([opening, Strong(context.test(candidate)), " divides the rows like this:"])
    yield from branch_table(context, candidate)
    mixed = [(j, part) for j, part in enumerate(candidate.branches, 1) if entropy(part) > 0]
    if mixed and context.is_root:  # one, as an example
        yield impurity_working(context, mixed[0][1], f"S_{{{mixed[0][0]}}}")
    if candidate.unknown:
        yield unknown_note(context, candidate)
        yield impurity_working(context, pooled(candidate.branches), "K")
    yield from gain_formulas(context, candidate)


def gain_formulas(context: Context, candidate: Candidate) -> Iterator[Formula]:
    """Yield the weighted mean of the branches' impurities, and then the gain."""
    h, impurity = measure_of(context).symbol, impurity_of(context)
    known, left = pooled(candidate.branches), expected_information(candidate.branches, impurity)
    parts = [counts for counts in candidate.branches if any(counts)]
    terms = [f"{share(sum(part), sum(known))} · {fixed(impurity(part))}" for part in parts]
    lines = sum_lines(f"{h}_T({'K' if candidate.unknown else 'S'}) = ", terms)
    yield Formula(with_total(lines, fixed(left)), measure_of(context).mean_number)
    fall, gain = f"{fixed(impurity(known))} - {fixed(left)}", fixed(gain_of(context, candidate))
    if candidate.unknown:
        readable = share(sum(known), sum(known) + candidate.unknown)
        lines = [f"Gain = F · ({h}(K) - {h}_T(K))", f"= {readable} · ({fall}) = {gain}"]
        yield Formula(lines, "2.16")
    else:
        yield Formula([f"Gain = {fall} = {gain}"], "2.10")


def branch_table(context: Context, candidate: Candidate) -> Iterator[Block]:
    """Yield a table of the class counts and the impurity in each branch of a test."""

    def cells(branch: int) -> list[str]:
        counts = candidate.branches[branch]
        impurity = impurity_of(context)(counts) if any(counts) else 0
        return [*context.count_cells(counts), fixed(impurity)]

    symbol = Math(f"{measure_of(context).symbol}(S_j)")
    header: list[Inline] = ["Branch", *context.count_headings(), symbol]
    return context.branch_table(context.printed(candidate), candidate.branches, header, cells)


def unknown_note(context: Context, candidate: Candidate) -> Paragraph:
    """Return a paragraph that says how unknown values lower a test's gain."""
    words = prose(
        f"An unknown value keeps it from reading {counted(candidate.unknown, 'row')}. It gets "
        "credit only for the share $F$ that it can read, and is scored on those rows, $K$: "
    )
    return Paragraph([words.text, mix_text(pooled(candidate.branches), context.schema), "."])


def ratio_working(candidate: Candidate, gain: float) -> Iterator[Block]:
    """Yield a test's split information and its gain ratio."""
    sizes = sizes_of(candidate)
    spent = fixed(split_information(sizes))
    lines = with_total(entropy_lines(sizes), spent)
    if candidate.unknown:
        yield Paragraph("In the split information, the unknown rows count as one more branch.")
    yield Formula([f"SplitInfo {lines[0]}", *lines[1:]], "2.14")
    ratio = fixed(gain_ratio(gain, sizes))
    yield Formula([f"GainRatio = {fraction(fixed(gain), spent)} = {ratio}"], "2.15")
