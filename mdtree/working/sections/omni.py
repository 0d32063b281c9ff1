"""Omni's working: where its lines come from, what each test is charged, and where it cuts."""

from collections.abc import Iterator

from mdtree.algorithms.directions import Compass, Direction
from mdtree.algorithms.omni import HALVING, Price
from mdtree.show.text import counted, weight_text
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.formulas import attributes_of
from mdtree.working.blocks import Block, Formula, Heading, Paragraph, Table
from mdtree.working.contest import Column, candidate_table, ranked
from mdtree.working.scene import Scene
from mdtree.working.scoring import score_name, score_working
from mdtree.working.wording import brief, fixed, fraction

IDEA = (
    "Omni is mdtree's own algorithm, and goes beyond the thesis. At each node, thresholds, lines "
    "and curves compete, and each pays for the numbers in it out of what it gains."
)


def section(scene: Scene, choice: Choice, lead: Candidate) -> Iterator[Block]:
    chosen: Candidate | None = choice.evidence  # the winner, before its cut was moved
    ranking = ranked(choice.candidates, chosen)
    directions = [candidate.construction.direction for candidate in ranking]
    if line := next((d for d in directions if d and kind(d) == "line"), None):
        yield from aiming(scene, line)
    yield Heading("The scores", 2)
    yield from score_working(scene, ranking[0])
    yield from charge(scene, ranking[0])
    if ranking[1:]:
        yield Paragraph("The candidates for this node, each scored in that way:")
        labels: list[Column] = [("Test", lambda c: label(scene, c))]
        yield from candidate_table(scene, choice.candidates, chosen, labels, columns(scene))


def kind(direction: Direction) -> str:
    if any(len(term) > 1 for term in direction.formula):
        return "curve"
    return "line" if len(attributes_of(direction.formula)) > 1 else "threshold"


def label(scene: Scene, candidate: Candidate) -> str:
    """A line or a curve is too long for a table, so it goes by what it was fitted to."""
    direction = candidate.construction.direction
    if direction is None or direction.class_1 is None:
        return scene.test(candidate)
    aim = f", for {scene.schema.classes[direction.class_1]}" if scene.rows.classes[2:] else ""
    return f"{kind(direction)} in {scene.names(candidate.split.attributes)}{aim}"


def aiming(scene: Scene, line: Direction) -> Iterator[Block]:
    """The least-squares fit behind the best line."""
    assert line.class_1 is not None
    attributes = attributes_of(line.formula)
    compass = Compass(scene.rows, attributes)
    r = compass.correlations_with(line.class_1)
    numbers = zip(compass.units.scales.values(), r, compass.regress(range(len(r)), r))
    rows = [
        [scene.names([attribute]), *map(fixed, [*scale, correlation, coefficient])]
        for attribute, (scale, correlation, coefficient) in zip(attributes, numbers)
    ]
    yield Heading(f"The line in {scene.names(attributes)}", 2)
    yield Paragraph(
        f"Code {scene.schema.classes[line.class_1]} as 1 and every other class as 0. Take each "
        "attribute's mean from it, divide by its spread, and fit the code by least squares. The "
        "pairs that fit best each give a direction; this one did best:"
    )
    header = ["Attribute", "Mean", "Spread", "Correlation with the code", "Coefficient"]
    yield Table(header, scene.detail.rows.first(rows), "lrrrr")
    yield from scene.detail.rows.note(len(rows), "attributes")
    yield Paragraph(
        "Put the rows in order of their fitted values, and find the best cut as ID3 does along an "
        "attribute. A curve is found in the same way, from NLAC's polynomial (equation 5.1)."
    )


def charge(scene: Scene, candidate: Candidate) -> Iterator[Block]:
    price: Price = candidate.construction
    rule = "1 for the cut, 1 for each attribute, and log₂ of the rows for each curved term"
    if price.direction is None:
        rule = "1 for the test, and 1 for each class share that its further branches can set"
    yield Paragraph(
        f"The test costs {counted(price.bits, 'bit')}: {rule}. The rows share the cost:"
    )
    share = fraction(brief(price.bits), weight_text(scene.rows.weight))
    unit = "" if price.unit == 1 else f"{brief(price.unit)} · "
    yield Formula([f"Score = {fixed(price.gain)} - {unit}{share} = {fixed(candidate.score)}"])


def columns(scene: Scene) -> list[Column]:
    return [
        (score_name(scene).capitalize(), lambda c: fixed(c.construction.gain)),
        ("Bits", lambda c: weight_text(c.construction.bits)),
        ("Score", lambda c: fixed(c.score)),
    ]


def centring(scene: Scene, chosen: Candidate, moved: Candidate) -> Iterator[Block]:
    """Where the winner's cut ended up."""
    if moved.branches != chosen.branches:
        yield Paragraph(
            "Noise moves the single best cut about, so all the cuts in this direction now vote. "
            f"A vote is halved for every {HALVING} bits that its cut gains less than the best, "
            f"over all the rows. At the median vote, the test becomes {scene.test(moved)}."
        )
