"""The search for a test, as each algorithm makes it: one file for each.

A section is found by the type of a candidate's construction or, for the built-in tests that have
none, of its split. Any other candidate, such as a student's, gets the arithmetic and the table.
"""

from collections.abc import Callable, Iterator

from mdtree.algorithms import ALGORITHMS
from mdtree.algorithms.c45 import Gain
from mdtree.algorithms.lac1 import Intercepts
from mdtree.algorithms.lac2 import Spoke
from mdtree.algorithms.nlac import Fit
from mdtree.algorithms.omni import Price
from mdtree.explanation.blocks import Block, Heading
from mdtree.explanation.contest import contest, ranked
from mdtree.explanation.scene import Scene
from mdtree.explanation.sections import c45, id3, je, lac1, lac2, nlac, omni
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.splits import Quadrant, Threshold

Section = Callable[[Scene, Choice, Candidate], Iterator[Block]]  # given its best candidate

SECTIONS: dict[type, Section] = {
    Threshold: id3.section,
    Gain: c45.section,
    Quadrant: je.section,
    Intercepts: lac1.section,
    Spoke: lac2.section,
    Fit: nlac.section,
    Price: omni.section,
}
IDEAS = {
    "id3": id3.IDEA,
    "c45": c45.IDEA,
    "je": je.IDEA,
    "lac1": lac1.IDEA,
    "lac2": lac2.IDEA,
    "nlac": nlac.IDEA,
    "omni": omni.IDEA,
}


def search_working(scene: Scene, choice: Choice) -> Iterator[Block]:
    """The section for the best candidate that has one, even if a category went on to beat it."""
    candidates = choice.candidates or ([choice.winner] if choice.winner else [])
    for candidate in ranked(candidates, choice.winner):
        if section := section_for(scene, candidate):
            yield from section(scene, choice, candidate)
            return
    if candidates:
        yield Heading("The scores", 2)
        yield from contest(scene, choice, candidates)


def section_for(scene: Scene, candidate: Candidate) -> Section | None:
    if candidate.construction is not None:
        return SECTIONS.get(type(candidate.construction))
    is_built_in = type(scene.algorithm) in ALGORITHMS.values()
    return SECTIONS.get(type(candidate.split)) if is_built_in else None
