"""Try it first: the learner's own test at a node, and how it compares with the algorithm's."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from mdtree.data.sample import Sample
from mdtree.explanation.context import Context, branch_names
from mdtree.explanation.wording import brief
from mdtree.extensions.cart import Subset
from mdtree.maths.geometry import Point
from mdtree.playground.candidates import CHARGES, candidate_json
from mdtree.playground.steps import Steps
from mdtree.playground.tables import Json
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.conditions import Formula
from mdtree.tree.splits import Category, Line, Polynomial, Quadrant, Split, Threshold

# The kinds of test that each algorithm makes. The learner starts with the first.
SINGLE = ["threshold", "category"]
KINDS = {
    "cart": ["threshold", "subset"],
    "je": ["corner", *SINGLE],
    "lac1": ["line", *SINGLE],
    "lac2": ["line", *SINGLE],
    "nlac": ["curve", "line", *SINGLE],
    "omni": ["line", "curve", *SINGLE],
}
HALF_A_DIGIT = 5e-5  # scores that are closer than this look the same on the page


class Trial(Steps):
    """The tab "Try it first". It has Step's searches, but hides each test until it is revealed."""

    def count(self) -> int:
        return max(1, len(self.paths))

    def searches_shown(self) -> int:
        return self.index + 1 if self.lesson.get("revealed") else self.index

    def search_json(self, context: Context, choice: Choice) -> Json:
        """Return the learner's test and the algorithm's, both scored by the criterion alone."""
        sample, judge, name = context.rows, context.algorithm.judge, context.algorithm.name
        reply: Json = {"kinds": KINDS.get(name, SINGLE), "verdict": "Choose a test."}
        theirs = judge.try_split(choice.winner.split, sample) if choice.winner else None
        if theirs:
            reply["theirs"] = self.card_json(context, theirs)
        if trial := self.lesson.get("trial"):
            mine = judge.try_split(learners_split(sample, trial), sample)
            reply["mine"] = self.card_json(context, mine)
            if mine.allowed:
                reply["verdict"] = verdict(mine, theirs, choice, name)
            else:
                reply["verdict"] = refusal(mine, judge.min_rows)
        return reply

    def card_json(self, context: Context, candidate: Candidate) -> Json:
        """Return a test with its score, and the rows of each class that go down each branch."""
        names, branches = branch_names(context.printed(candidate), context.schema), []
        for name, counts in zip(names, candidate.branches):
            present = [(label, brief(n)) for label, n in zip(self.setup.labels, counts) if n]
            branches.append({"name": name, "counts": sorted(present)})
        unknown = brief(candidate.unknown) if candidate.unknown else ""
        test = candidate_json(context, candidate, self.view)
        return test | {"branches": branches, "unknown": unknown}


def learners_split(sample: Sample, trial: Json) -> Split:
    """Return the test that the learner has made. Its `values` are the places of its handles."""
    x, y = (sample.schema.names.index(trial["names"][end]) for end in (0, -1))
    values, categories = trial["values"], sample.schema.attributes[x].values or ()
    match trial["kind"]:
        case "threshold":
            return Threshold(x, values[0])
        case "category":
            return Category(x, categories)
        case "subset":
            others = [c for c in categories if c in sample.columns[x] and c not in trial["subset"]]
            return Subset(x, tuple(trial["subset"]), tuple(others))
        case "corner":
            return Quadrant(x, y, tuple(values))
        case "curve":
            return curve_through(x, y, list(zip(values[::2], values[1::2])))
    x1, y1, x2, y2 = values
    slope = (y2 - y1) / (x2 - x1) if x1 != x2 else None
    return Line(x, y, 1, 0, x1) if slope is None else Line(x, y, -slope, 1, y1 - slope * x1)


def curve_through(x: int, y: int, points: Sequence[Point]) -> Polynomial:
    """Return the curve of degree 2 through five points, a to e. Any such curve can be made so.

    The product of the lines ab and cd is zero at a, b, c and d. So is the product of ac and bd. We
    mix the two products so that the result is zero at e too.

    >>> curve_through(0, 1, [(5, 0), (0, 5), (-5, 0), (0, -5), (3, 4)]).conditions("XY")[0]
    'X^2 + Y^2 <= 25'
    """
    a, b, c, d, e = points

    def line(p: Point, q: Point) -> Formula:
        return {(x,): q[1] - p[1], (y,): p[0] - q[0], (): q[0] * p[1] - p[0] * q[1]}

    def at_e(formula: Formula) -> float:
        return formula[(x,)] * e[0] + formula[(y,)] * e[1] + formula[()]

    ab, cd, ac, bd = line(a, b), line(c, d), line(a, c), line(b, d)
    mix: Formula = defaultdict(float)
    for share, first, second in [(at_e(ac) * at_e(bd), ab, cd), (-at_e(ab) * at_e(cd), ac, bd)]:
        for one, other in product(first, second):
            mix[tuple(sorted(one + other))] += share * first[one] * second[other]
    constant, leading = mix.pop(()), next(filter(None, mix.values()), 1.0)
    terms = sorted(mix, key=len, reverse=True)
    return Polynomial.of({term: mix[term] / leading for term in terms}, -constant / leading)


def verdict(mine: Candidate, theirs: Candidate | None, choice: Choice, name: str) -> str:
    """Return how an allowed test of the learner's compares with the algorithm's choice."""
    title = algorithm_title(name)
    if theirs is None:
        return f"{title} makes this node a leaf, as {choice.reason}."
    if abs(mine.score - theirs.score) < HALF_A_DIGIT:
        return f"You have matched {title}."
    if mine.score < theirs.score:
        return f"{title} is ahead. Can you match it?"
    if name in CHARGES:
        return f"Your score is higher, but {title} does not choose by this score alone. See Step."
    return f"You beat {title}, with a test that it does not try."


def refusal(mine: Candidate, min_rows: float) -> str:
    """Return why a test of the learner's is not allowed."""
    if sum(any(counts) for counts in mine.branches) < 2:
        return "Your test is not allowed, as it does not divide the rows."
    if sum(any(counts) for counts in zip(*mine.branches)) < 2:
        return "Your test is not allowed, as the rows that it can read are all of one class."
    rows = counted(min_rows, "row")
    return f"Your test is not allowed, as two branches must each have {rows} or more."
