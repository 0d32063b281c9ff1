"""The search for a test, as each algorithm makes it: one file for each.

A section is found by the type of a candidate's construction. Any other candidate, such as a
student's, gets the arithmetic and the table.
"""

from collections.abc import Callable, Iterator

from mdtree.algorithms.lac1 import Intercepts
from mdtree.algorithms.lac2 import PivotLine
from mdtree.algorithms.nlac import Fit
from mdtree.explanation.blocks import Block, Heading
from mdtree.explanation.candidate_table import ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.pictures import node_picture
from mdtree.explanation.sections import c45, cart, id3, je, lac1, lac2, nlac, omni
from mdtree.extensions.c45.algorithm import Gain
from mdtree.extensions.omni.algorithm import Charge
from mdtree.tree.candidates import Candidate, Choice

Section = Callable[[Context, Choice, Candidate], Iterator[Block]]  # given its best candidate

SECTIONS: dict[type, Section] = {
    list: id3.section,  # the tests that were tried on the attribute
    Gain: c45.section,
    Intercepts: lac1.section,
    PivotLine: lac2.section,
    Fit: nlac.section,
    Charge: omni.section,
}
IDEAS = {
    "id3": id3.IDEA,
    "c45": c45.IDEA,
    "cart": cart.IDEA,
    "je": je.IDEA,
    "lac1": lac1.IDEA,
    "lac2": lac2.IDEA,
    "nlac": nlac.IDEA,
    "omni": omni.IDEA,
}


def search_working(context: Context, choice: Choice) -> Iterator[Block]:
    """Yield how the best candidate was found, or the best on the pair that the reader asked for."""
    candidates = choice.candidates or ([choice.winner] if choice.winner else [])
    in_order = ranked(candidates, choice.winner)
    for candidate in sorted(in_order, key=context.is_asked_for, reverse=True):
        if section := section_for(context, candidate):
            yield from section(context, choice, candidate)
            if context.is_asked_for(candidate) and candidate != choice.winner:
                yield node_picture(
                    context, candidate, "The best test on the pair that was asked for."
                )
            return
    if candidates:
        yield Heading("The scores", 2)
        yield from scores_working(context, choice, candidates)


def section_for(context: Context, candidate: Candidate) -> Section | None:
    """Return the section that explains how a candidate was found, if we have one."""
    if context.algorithm.name == "je" and len(candidate.split.attributes) == 2:
        return je.section
    if context.algorithm.name == "cart":
        return cart.section
    return SECTIONS.get(type(candidate.construction))
