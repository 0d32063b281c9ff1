"""Every candidate of the search at a node, and the marks that show how one was found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import ceil, isqrt
from typing import Any

from mdtree.algorithms.lac2 import PivotLine
from mdtree.algorithms.nlac import Fit
from mdtree.algorithms.pairs import attribute_pairs
from mdtree.data.sample import Sample
from mdtree.explanation.candidate_table import ranked
from mdtree.explanation.context import Context
from mdtree.explanation.sections.one_attribute import is_id3_search, rivals_of, with_refused_tests
from mdtree.fitting.limits import je_test_count
from mdtree.playground.tables import Json
from mdtree.playground.view import View
from mdtree.shortcuts.sample import FastSample
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.splits import Quadrant, Split

MOST_CANDIDATES = 4000  # to send to the page
MOST_WORK = 400_000  # JE's corners times the rows, to score for the picture of its grid
LEVELS = [0.0, 0.25, 0.75, 1.0]  # of NLAC's polynomial, on both sides of its cut at 0.5
CHARGES = {"c45": "choosing a threshold", "omni": "the numbers in each test"}


def candidates_json(context: Context, choice: Choice, view: View) -> Json:
    """Return the candidates from the best down, with the marks of the best construction."""
    search = choice.chi_square.choice if choice.chi_square else choice
    by_split = {candidate.split: candidate for candidate in every_candidate(context, search, view)}
    tried = ranked(list(by_split.values()), search.winner)
    marks = (marks_of(candidate.construction, candidate.split.plane, view) for candidate in tried)
    return {
        "candidates": [candidate_json(context, each, view) for each in tried[:MOST_CANDIDATES]],
        "chosen": choice.winner is not None,
        "chargedFor": charged_for(context.algorithm.name, context.rows),
        "marks": next(filter(None, marks), []),
        "thinned": skips_corners(context) and leaves_corners_out(context.rows, by_split),
    }


def charged_for(name: str, sample: Sample) -> str | None:
    """Return what an algorithm subtracts from a score. C4.5 charges only numeric attributes."""
    return None if name == "c45" and not sample.schema.numeric else CHARGES.get(name)


def every_candidate(context: Context, search: Choice, view: View) -> Iterator[Candidate]:
    """Yield the candidates of a search, with the thresholds and corners that it did not keep."""
    sample, judge = context.rows, context.algorithm.judge
    kept = [*(search.failed.candidates if search.failed else ()), *search.candidates]
    context = replace(context, choice=search)
    if is_id3_search(context):  # ID3 keeps only the best test of each attribute
        for candidate in with_refused_tests(context).choice.candidates:
            yield from rivals_of(context, candidate)
    if skips_corners(context):
        for x, y in {(view.x, view.y), (view.y, view.x)}.intersection(attribute_pairs(sample)):
            for corner in product(grid_values(sample, x), grid_values(sample, y)):
                yield judge.try_split(Quadrant(x, y, corner), sample)
    yield from [*kept, search.winner] if search.winner else kept


def skips_corners(context: Context) -> bool:
    """Return whether JE's short cut ran. Any other search, such as a learner's, keeps its tests."""
    return context.algorithm.name == "je" and isinstance(context.rows, FastSample)


def grid_values(sample: Sample, attribute: int) -> list[float]:
    """Return JE's thresholds on an attribute or, if they are too many, some at even steps."""
    values = sample.values(attribute)
    return values[:: ceil(len(values) / isqrt(min(MOST_CANDIDATES, MOST_WORK // len(sample))))]


def leaves_corners_out(sample: Sample, splits: Iterable[Split]) -> bool:
    """Return whether these tests include some of JE's corners, but not all."""
    corners = sum(isinstance(split, Quadrant) for split in splits)
    return 0 < corners < je_test_count(sample)


def candidate_json(context: Context, candidate: Candidate, view: View) -> Json:
    """Return a candidate's name and score, and how to draw it."""
    drawn = candidate.construction
    angle = f"{drawn.angle:.1f}°: " if isinstance(drawn, PivotLine) else ""
    test = {"text": angle + context.test(candidate), **view.boundary(candidate.split)}
    return test | {"score": candidate.score, "allowed": candidate.allowed}


def marks_of(construction: Any, plane: Sequence[int], view: View) -> list[Json]:
    """Return the marks of a construction, if it is in the plane that is plotted.

    While a construction is still being made, the debugger gives a dict of its parts so far.
    """
    if {*plane} != {view.x, view.y}:
        return []
    if isinstance(construction, Fit):
        formula = construction.split().comparisons()[0][0].formula
        return [{"kind": "level", "outline": view.at_most(formula, v, ())} for v in LEVELS]
    built = construction.through if isinstance(construction, PivotLine) else construction
    parts = built._asdict() if hasattr(built, "_asdict") else built
    order = 1 if plane[0] == view.x else -1  # the plot may have the two attributes swapped
    named = named_points(parts) if isinstance(parts, dict) else []
    return [{"kind": kind, "points": [p[::order] for p in points]} for kind, points in named]


def named_points(parts: Json) -> list[tuple[str, Any]]:
    """Return each group of points that a construction has so far, with the name of its kind."""
    named = [("rectangle", corners) for corners in parts.get("rectangles", ())]
    if intercepts := parts.get("point"):
        named.append(("intercepts", [(intercepts[0], 0), (0, intercepts[1])]))
    named += [(name, parts[name]) for name in ("means", "inner_points") if name in parts]
    if pivot := parts.get("pivot"):
        named.append(("pivot", [pivot]))
    return named
