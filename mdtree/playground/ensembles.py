"""Many trees: a forest or AdaBoost, with the regions of its vote and a step for each tree."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

import mdtree
from mdtree.data.schema import Row
from mdtree.errors import require_name, require_number
from mdtree.explanation.blocks import Blocks, Paragraph, Preformatted
from mdtree.explanation.context import Detail
from mdtree.explanation.ensembles import adaboost_round, forest_round
from mdtree.fitting.options import ALGORITHMS
from mdtree.maths.ranking import majority
from mdtree.model.ensembles import Ensemble, Forest
from mdtree.playground.growing import ENSEMBLES, Setup, time_limit
from mdtree.playground.outlines import contour, grid_lines
from mdtree.playground.source import algorithm_named
from mdtree.playground.steps import html_of
from mdtree.playground.tables import Json
from mdtree.playground.tabs import Tab
from mdtree.playground.view import View

MOST_TREES = 50
CELLS, BLOCK = 48, 3  # along each side of the grid on which the vote is taken, and of a block of it
CLEAR, VERY_CLEAR = 0.7, 0.9  # a class with this share of the vote is drawn darker


@lru_cache(maxsize=4)
def grown_ensemble(setup: Setup, kind: str, trees: int) -> Ensemble:
    """Return a forest or AdaBoost, grown on a setup's training rows."""
    require_name("ensemble", kind, ENSEMBLES)
    require_number("the number of trees", trees, 1, MOST_TREES, whole=True)
    # A forest changes an algorithm's defaults only if the algorithm is given by its name.
    algorithm = setup.name if setup.name in ALGORITHMS else algorithm_named(setup.name)
    grow = mdtree.forest if kind == "forest" else mdtree.adaboost
    return grow(setup.data, algorithm, trees, progress=time_limit(), **setup.options)


class ManyTrees(Tab):
    """Play shows the first tree and the whole vote. Step shows each tree and the vote so far."""

    def __init__(self, setup: Setup, settings: Json, lesson: Json) -> None:
        super().__init__(setup, settings, lesson)
        self.is_step, self.asked_for = settings["mode"] == "step", settings["trees"]
        self.model = grown_ensemble(setup, settings["ensemble"], self.asked_for)
        self.count = len(self.model.trees)
        self.index = min(int(settings["step"]), self.count - 1) if self.is_step else 0
        self.root = self.model.trees[self.index].root
        self.voters = self.model.first(self.index + 1) if self.is_step else self.model

    def classify(self, row: Row) -> int:
        return majority(self.voters.votes(row))

    def tree_json(self) -> Json:
        member = {"index": self.index, "count": self.count, "voters": len(self.voters.trees)}
        tree = super().tree_json() | {"member": member}
        if self.view.box and len(self.voters.trees) > 1:  # one tree's own regions are exact
            tree["vote"] = regions_json(self.voters, self.setup.labels, self.view)
        return tree

    def lesson_json(self) -> Json:
        if not self.is_step:
            return {}
        weights = dict(zip(self.setup.training_positions, self.row_weights()))
        step = {"index": self.index, "count": self.count, "paths": [], "weights": weights}
        step["title"] = f"Tree {self.index + 1}"
        step["rows"] = [position for position, weight in weights.items() if weight]
        step["notes"] = html_of(working(self.model, self.index, self.asked_for))
        return {"step": step}

    def row_weights(self) -> list[float]:
        """Return how much each training row counts for this tree. The usual weight is 1."""
        this_round, rows = self.model.rounds[self.index], len(self.setup.data)
        if isinstance(self.model, Forest):
            draws = Counter(this_round)
            return [draws[row] for row in range(rows)]
        return [rows * weight for weight in this_round.weights]


def working(model: Ensemble, index: int, asked_for: int) -> Blocks:
    """Yield the working for one tree from `explain`, and then how the whole ensemble stands."""
    one_round = forest_round if isinstance(model, Forest) else adaboost_round
    yield from (b for b in one_round(model, index, Detail.of()) if not isinstance(b, Preformatted))
    so_far = model.first(index + 1)
    if isinstance(so_far, Forest) and so_far.out_of_bag is not None:
        yield Paragraph(
            "A row is a fair test for the trees that never drew it. If only those trees vote on "
            f"each row, the forest so far gets {so_far.out_of_bag:.0%} right: its out-of-bag score."
        )
    elif len(model.trees) == index + 1 < asked_for and model.rounds[index].error:
        yield Paragraph("The next tree is no better than guessing, so we stop.")


def regions_json(voters: Ensemble, labels: Sequence[int], view: View) -> list[Json]:
    """Return, for each class, the outlines of where it wins, wins clearly and wins very clearly."""
    steps = grid_lines(0, 1000, CELLS, ())
    grid, regions = vote_grid(voters, view, steps), []
    for label in sorted({majority(shares) for line in grid for shares in line}):
        behind = [[margin_behind(shares, label) for shares in line] for line in grid]
        short_of = [[[v - s[label] for s in line] for line in grid] for v in (CLEAR, VERY_CLEAR)]
        outlines = [contour(heights, steps, steps) for heights in (behind, *short_of)]
        regions.append({"label": labels[label], "outlines": outlines})
    return regions


def margin_behind(shares: Sequence[float], label: int) -> float:
    """Return how far a class is behind the best of the others. It is negative for the winner."""
    margin = max([0, *shares[:label], *shares[label + 1 :]]) - shares[label]
    return margin or (-1e-9 if majority(shares) == label else 1e-9)


def vote_grid(voters: Ensemble, view: View, steps: list[float]) -> list[list[Sequence[float]]]:
    """Return each class's share of the vote at each point of a grid, from the top left.

    To save time, if one class wins very clearly at all four corners of a small block, we do not
    ask about the points inside it.
    """

    @cache
    def vote_at(i: int, j: int) -> Sequence[float]:
        return voters.shares(view.row_at(steps[i], steps[j]))

    def shares_at(i: int, j: int) -> Sequence[float]:
        ends = [(k - k % BLOCK, k + -k % BLOCK) for k in (i, j)]
        corners = [vote_at(*corner) for corner in product(*ends)]
        return corners[0] if max(map(min, zip(*corners))) > VERY_CLEAR else vote_at(i, j)

    return [[shares_at(i, j) for i in range(CELLS + 1)] for j in range(CELLS + 1)]
