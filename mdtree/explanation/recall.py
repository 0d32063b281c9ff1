"""The largest nodes are the slowest to search, and the ones that the working shows.

So while a tree grows we keep the choices made at a few of them, and need not search there twice.
"""

from mdtree.algorithms import Algorithm
from mdtree.data.sample import Sample
from mdtree.tree.candidates import Choice, Chooser
from mdtree.tree.prune.history import History

KEPT = 6  # a choice holds every candidate, so to keep them all would take much memory

Rows = frozenset[tuple[int, float]]  # each row's number and weight


def learn_and_recall(algorithm: Algorithm, training: Sample) -> tuple[History, Chooser]:
    """A tree's history, and a chooser that repeats what was chosen at any of its nodes."""
    trees: list[dict[Rows, Choice]] = []  # pruning by cross-validation grows several

    def watch(choose: Chooser) -> Chooser:
        trees.append({})
        return keeping_largest(choose, trees[-1])

    history = algorithm.learn(training, watch)
    kept = next((tree for tree in trees if rows_of(history.sample) in tree), {})
    search = algorithm.cautious_chooser(history.sample)
    return history, lambda sample: kept.get(rows_of(sample)) or search(sample)


def keeping_largest(choose: Chooser, kept: dict[Rows, Choice]) -> Chooser:
    def choose_and_keep(sample: Sample) -> Choice:
        choice = kept[rows_of(sample)] = choose(sample)
        if len(kept) > KEPT:
            del kept[min(reversed(kept), key=len)]
        return choice

    return choose_and_keep


def rows_of(sample: Sample) -> Rows:
    return frozenset(zip(sample.numbers, sample.weights))
