"""The search for a test, as each algorithm makes it.

ID3 and JE try every test, and have a section each. The others construct their tests, and the type
of the construction says which section explains it. Any other candidate, such as a student's, gets
the arithmetic and the table.
"""

from collections.abc import Callable
from dataclasses import replace

from mdtree.algorithms.lac1 import Intercepts
from mdtree.algorithms.lac2 import PivotLine
from mdtree.algorithms.nlac import Fit
from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Blocks
from mdtree.explanation.candidate_table import ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.pictures import node_picture
from mdtree.explanation.sections import je, lac1, lac2, nlac, omni, one_attribute
from mdtree.extensions.c45.algorithm import Gain
from mdtree.extensions.omni.algorithm import Charge
from mdtree.tree.candidates import Candidate, Choice

Section = Callable[[Context, Candidate], Blocks]  # it is given the candidate to explain

SECTIONS: dict[type, Section] = {
    Gain: one_attribute.c45_section,
    Intercepts: lac1.section,
    PivotLine: lac2.section,
    Fit: nlac.section,
    Charge: omni.section,
}


def search_working(context: Context) -> Blocks:
    """Yield how the best candidate was found, or the best on the pair that the reader asked for."""
    if one_attribute.is_id3_search(context):
        yield from one_attribute.id3_section(context)
        return
    winner = context.choice.winner
    candidates = context.choice.candidates or ([winner] if winner else [])
    for candidate in sorted(ranked(candidates, winner), key=context.is_asked_for, reverse=True):
        if section := section_for(context, candidate):
            yield from section(context, candidate)
            if context.is_asked_for(candidate) and candidate != winner:
                caption = "The best test on the pair that was asked for."
                yield node_picture(context, candidate, caption)
            return
    if candidates:
        yield from scores_working(context, candidates)


def section_for(context: Context, candidate: Candidate) -> Section | None:
    """Return the section that explains how a candidate was found, if we have one."""
    if je.is_on_grid(context, candidate.split):
        return je.section
    return SECTIONS.get(type(candidate.construction))


def with_asked_pair(context: Context, search: Choice) -> Context:
    """Return the context of a search, with the tests on the pair that the reader asked for.

    A short cut may have skipped those tests. To get them, we let the algorithm search rows in
    which every other attribute is unknown.
    """
    if context.pair and not any(map(context.is_asked_for, search.candidates)):
        node, pair = context.rows, context.pair
        rows = [tuple(v if a in pair else None for a, v in enumerate(row)) for row in node.rows]
        masked = Sample(node.schema, rows, node.labels, node.weights, node.numbers, taken_from=node)
        tests = context.algorithm.candidates(masked)
        search = search._replace(candidates=[*search.candidates, *tests])
    return replace(context, choice=search)
