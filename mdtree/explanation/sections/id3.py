"""ID3's working: the thresholds of a numeric attribute. (Section 2.4.2)"""

from collections.abc import Iterator

from mdtree.algorithms.id3 import every_threshold
from mdtree.explanation.blocks import Block, Heading, Paragraph
from mdtree.explanation.contest import candidate_table, contest
from mdtree.explanation.scene import Scene
from mdtree.explanation.wording import cell_text, listed
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.splits import Threshold

IDEA = (
    "ID3 tests one attribute at a time. A categorical attribute has a branch for each of its "
    "values, and a numeric one is cut in two at its best threshold."
)


def section(scene: Scene, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Every threshold of each numeric attribute or, if there are many, of the best one."""
    numeric = [c for c in choice.candidates if isinstance(c.split, Threshold)]
    is_few = scene.detail.top.count(len(scene.rows)) == len(scene.rows) and len(numeric) <= 3
    shown = numeric if is_few or scene.detail.top.asked == "all" else [lead]
    for candidate in shown:
        yield from thresholds(scene, candidate)
    if len(shown) < len(numeric):
        yield Paragraph("Every other numeric attribute finds its best threshold in the same way.")
    yield Heading("The scores", 2)
    yield from contest(scene, choice, choice.candidates)


def thresholds(scene: Scene, best: Candidate) -> Iterator[Block]:
    [attribute] = best.split.attributes
    name, values = scene.names([attribute]), sorted(set(scene.rows.columns[attribute]) - {None})
    tried = every_threshold(scene.rows, attribute, scene.algorithm.judge)
    yield Heading(f"The thresholds for {name}", 2)
    yield Paragraph(
        f"In order, {name} takes the values {listed(map(cell_text, values), 16)}. With a threshold "
        f"midway between each two neighbours, there {'are' if tried[1:] else 'is'} "
        f"{counted(len(tried), 'test')} to try (Section 2.4.2). Of equals, the lowest is kept."
    )
    kept = next((candidate for candidate in tried if candidate.split == best.split), None)
    yield from candidate_table(scene, tried, kept)
