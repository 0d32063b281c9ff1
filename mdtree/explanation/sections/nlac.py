"""NLAC's working: scaling, the design matrix, the iterations and the fitted values. (Table 5.1)"""

from collections.abc import Sequence
from itertools import pairwise

from mdtree.algorithms.nlac import Fit, coded_classes, scaled_points
from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Blocks, Formula, Heading, Items, Math, Paragraph, Table
from mdtree.explanation.candidate_table import Column, scores_working
from mdtree.explanation.context import Context, Limit
from mdtree.explanation.sections.pairs import introduction
from mdtree.explanation.tables import table_by_row
from mdtree.explanation.wording import brief, fixed, prose, sum_lines
from mdtree.maths.gauss_newton import DAMPING, cost, error_vector, jacobian, weighted
from mdtree.maths.matrix import Matrix, Vector, gram, subtract, times, transpose
from mdtree.maths.polynomial import Term, design_matrix, predicted_class
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate

MOST_COLUMNS = 7  # of the design matrix, and of JᵀJ


def section(context: Context, best: Candidate) -> Blocks:
    """Yield NLAC's fit for one set of attributes, and then the scores of all the sets."""
    fit: Fit = best.construction
    known = context.rows.known(fit.attributes)
    design = design_matrix(scaled_points(known, fit.attributes, fit.scales), fit.terms)
    yield from introduction(context, "The polynomial in", fit.attributes, fit.class_1)
    yield from polynomial_working(context, fit)
    yield from design_matrix_working(context, fit, known, design)
    yield Heading("The fit", 2)
    yield from iterations_working(context, fit, known, design)
    yield from fitted_values_working(context, fit, known, design)
    yield Paragraph("To write the test in the data's own units, undo the scaling in each term.")
    tests: Column = "Test", lambda c: table_name(context, c)
    yield from scores_working(context, context.choice.candidates, [tests])


def table_name(context: Context, candidate: Candidate) -> str:
    """Return a test's name for a table. A polynomial is too long, so we name its attributes."""
    fit = candidate.construction
    if not isinstance(fit, Fit):
        return context.test(candidate)
    aim = f", for {context.class_name(fit.class_1)}" if len(context.rows.classes) > 2 else ""
    return context.names(fit.attributes) + aim


def attribute_symbols(fit: Fit) -> list[str]:
    """Return the letters that stand for the scaled attributes."""
    size = len(fit.attributes)
    return list("xyz"[:size]) if size <= 3 else [f"x_{{{i}}}" for i in range(1, size + 1)]


def coefficient_symbols(fit: Fit) -> list[str]:
    """Return the names of the coefficients. For a conic they are the thesis's, a to e and k."""
    is_conic = len(fit.attributes) == 2 and len(fit.terms) == 6
    return list("abcdek") if is_conic else [f"c_{{{i}}}" for i in range(1, len(fit.terms) + 1)]


def term_notation(term: Term, names: Sequence[str]) -> str:
    """Return a term in our notation for formulas.

    >>> term_notation((0, 0, 1), "xy")
    'x^{2} y'
    """
    powers = {names[i]: term.count(i) for i in term}
    return " ".join(name + (f"^{{{n}}}" if n > 1 else "") for name, n in powers.items())


def term_names(fit: Fit) -> list[Math]:
    """Return the name of each term for a table. The constant term is 1."""
    return [Math(term_notation(term, attribute_symbols(fit)) or "1") for term in fit.terms]


def polynomial_working(context: Context, fit: Fit) -> Blocks:
    """Yield the scaling of the attributes, and the polynomial to be fitted."""
    names = attribute_symbols(fit)
    yield Paragraph("Divide each attribute by its largest size in the training set:")
    scaled = zip(map(Math, names), fit.attributes, map(brief, fit.scales))
    yield Items([[name, f" = {context.names([a])} / {scale}"] for name, a, scale in scaled])
    yield Paragraph("We want a polynomial that comes close to each row's class, coded 0 or 1:")
    products = zip(coefficient_symbols(fit), fit.terms)
    terms = [f"{c} {term_notation(term, names)}".strip() for c, term in products]
    yield Formula(sum_lines("v", terms), "5.1")


def design_matrix_working(context: Context, fit: Fit, known: Sample, design: Matrix) -> Blocks:
    """Yield the design matrix, with each row's coded class."""
    yield prose(
        "With a row of the design matrix $D$ for each row of data, the coefficients in $C$ and the "
        "codes in $γ$, that is"
    )
    yield Formula(["D C ≈ γ"], "5.2")
    header, codes = [*term_names(fit)[:MOST_COLUMNS], Math("γ")], coded_classes(known, fit.class_1)
    yield from table_by_row(
        known, context.detail, header, lambda i: [*map(fixed, design[i][:MOST_COLUMNS]), codes[i]]
    )
    if len(fit.terms) > MOST_COLUMNS:
        yield Paragraph(f"Shown: {MOST_COLUMNS} of the {len(fit.terms)} columns.", aside=True)


def iterations_working(context: Context, fit: Fit, known: Sample, design: Matrix) -> Blocks:
    """Yield the cost, the rule for a step, and each step of the Gauss-Newton search."""
    weights = " In each sum, a row counts by its weight." if set(known.weights) != {1} else ""
    yield prose(f"The errors are $E = γ - D C$, and we minimise their cost.{weights}")
    yield Formula([r"ε = \frac{1}{2} Σ E_i^2"], "5.3")
    yield prose(
        "The errors' Jacobian is $J = -D$ (equation 5.5). Starting from zeros, we take "
        f"Gauss-Newton steps, damped by $δ = {brief(DAMPING * known.weight)}$:"
    )
    yield Formula(["C ← C - (J^T J + δ I)^{-1} J^T E"], "5.6")
    design, codes = weighted(design, coded_classes(known, fit.class_1), known.weights)
    yield prose(
        "$J^T J$ is the same at every step. Each entry multiplies two columns of $D$, row by row, "
        "and adds the products up:"
    )
    names = term_names(fit)[:MOST_COLUMNS]
    products = zip(names, gram(transpose(jacobian(design))[:MOST_COLUMNS]))
    yield Table([Math("J^T J"), *names], [[name, *map(fixed, row)] for name, row in products])
    yield from gauss_newton_steps(context, fit, design, codes)
    yield Paragraph(
        f"The search ends after {counted(len(fit.steps), 'step')}. The errors are linear in the "
        "coefficients, so without the damping the first step would be exact."
    )
    yield from context.detail.rows.note(len(fit.terms), "coefficients")


def gauss_newton_steps(context: Context, fit: Fit, design: Matrix, codes: Vector) -> Blocks:
    """Yield a table for each step: the gradient, the solution, and the better coefficients."""
    transposed, limit = transpose(jacobian(design)), Limit("rows", context.detail.rows.asked, 4, 3)
    steps = list(enumerate(pairwise([[0.0] * len(fit.terms), *fit.steps]), 1))
    for number, (before, after) in [*limit.first(steps)[:-1], steps[-1]]:  # always the last step
        costs = [fixed(cost(design, coefficients, codes)) for coefficients in (before, after)]
        yield prose(
            f"Step {number} solves $(J^T J + δ I) Δ = J^T E$ for $Δ$, and subtracts it. That takes "
            f"the cost $ε$ from {costs[0]} to {costs[1]}:"
        )
        gradient = times(transposed, error_vector(design, before, codes))
        change = subtract(before, after)
        numbers = map(fixed, before), map(brief, gradient), map(brief, change), map(fixed, after)
        lines = zip(map(Math, coefficient_symbols(fit)), term_names(fit), *numbers)
        rows = context.detail.rows.first(list(lines))
        yield Table(["", "Term", *map(Math, ["C", "J^T E", "Δ", "C - Δ"])], rows, "ll")
    yield from limit.note(len(steps), "steps")


def fitted_values_working(context: Context, fit: Fit, known: Sample, design: Matrix) -> Blocks:
    """Yield a table of each row's fitted value, and the class that it gives."""
    yield prose(
        "A row is put with class 0 if its fitted value has $v ≤ 0.5$, and with class 1 if not "
        "(equations 5.8a and 5.8b)."
    )
    points = scaled_points(known, fit.attributes, fit.scales)
    values, codes = times(design, fit.coefficients), coded_classes(known, fit.class_1)

    def cells(i: int) -> list[str | float]:
        return [*map(fixed, [*points[i][:4], values[i]]), predicted_class(values[i]), codes[i]]

    symbols = map(Math, [*attribute_symbols(fit)[:4], "v"])
    yield from table_by_row(known, context.detail, [*symbols, "Put with", Math("γ")], cells)
