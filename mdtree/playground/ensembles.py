"""Many trees: a forest or AdaBoost, with the regions of its vote and a step for each tree."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

import mdtree
from mdtree.data.sample import Sample
from mdtree.errors import require_name, require_number
from mdtree.explanation.blocks import Blocks, Paragraph, Preformatted
from mdtree.explanation.context import Detail
from mdtree.explanation.ensembles import adaboost_round, forest_round
from mdtree.fitting.options import ALGORITHMS
from mdtree.maths.ranking import majority
from mdtree.model.ensembles import Ensemble, Forest
from mdtree.playground.outlines import contour, grid_lines
from mdtree.playground.source import algorithm_named
from mdtree.playground.steps import html_of
from mdtree.playground.tables import Json
from mdtree.playground.trees import Setup
from mdtree.playground.view import View

# Each kind of ensemble, with the options whose defaults it changes.
ENSEMBLES = {"forest": {"prune": "none", "min_rows": 1}, "adaboost": {"max_depth": 1}}
MOST_TREES = 50
CELLS, BLOCK = 48, 3  # along each side of the grid on which the vote is taken, and of a block of it
CLEAR, VERY_CLEAR = 0.7, 0.9  # a class with this share of the vote is drawn darker


class EnsembleRun(Setup):
    """A forest or AdaBoost, grown on a table's training rows."""

    def __init__(self, setup: Json, kind: str, trees: int) -> None:
        super().__init__(**setup)
        require_name("ensemble", kind, ENSEMBLES)
        require_number("the number of trees", trees, 1, MOST_TREES, whole=True)
        algorithm = self.name if self.name in ALGORITHMS else algorithm_named(self.name)
        grow = mdtree.forest if kind == "forest" else mdtree.adaboost
        self.model: Ensemble = grow(
            self.data, algorithm, trees, progress=self.require_time, **self.options
        )
        self.asked_for, self.training = trees, Sample.of(self.data)

    def index_at(self, settings: Json) -> int:
        """Return the position of the tree to show: the step's, or else the first."""
        step = int(settings["step"]) if settings["mode"] == "step" else 0
        return min(step, len(self.model.trees) - 1)

    def votes_json(self, settings: Json, view: View) -> Json:
        """Return the vote of all the trees or, in Step, of those so far."""
        index = self.index_at(settings)
        voters = self.model.first(index + 1) if settings["mode"] == "step" else self.model
        answers = [majority(voters.votes(row)) for row in self.all_rows.rows]
        place = {"index": index, "count": len(self.model.trees), "voters": len(voters.trees)}
        reply: Json = {"wrong": self.wrong_rows(answers), "member": place}
        if view.box and len(voters.trees) > 1:  # one tree's own regions are exact
            reply["vote"] = regions_json(voters, self.labels, view)
        return reply

    def step_json(self, settings: Json) -> Json:
        """Return the step of one tree, with each training row's weight. The usual weight is 1."""
        model, index, rows = self.model, self.index_at(settings), len(self.data)
        if isinstance(model, Forest):
            draws = Counter(model.rounds[index])
            weights = [draws[row] for row in range(rows)]
        else:
            weights = [rows * weight for weight in model.rounds[index].weights]
        return {
            "index": index,
            "count": len(model.trees),
            "paths": [],
            "title": f"Tree {index + 1}",
            "rows": [place for place, weight in zip(self.training_positions, weights) if weight],
            "weights": dict(zip(self.training_positions, weights)),
            "notes": html_of(working(model, index, self.asked_for)),
        }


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
