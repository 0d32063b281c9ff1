"""Growing the tree that the page asks for.

The page asks about the same tree at each of its steps, so we remember the last few.
"""

import json
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from time import monotonic

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.fitting.job import Job, prepare
from mdtree.fitting.options import options_of
from mdtree.model.ensemble_kinds import DEFAULTS
from mdtree.playground.source import algorithm_named
from mdtree.playground.tables import Json, dataset_of
from mdtree.tree.grow import Watcher
from mdtree.tree.pruning import History

ENSEMBLES = {kind: DEFAULTS[kind] for kind in ("forest", "adaboost")}  # those that give a class
MOST_SECONDS = 20  # for one tree; the page cannot answer anything else in that time


class Setup:
    """A table's rows, with the name and the options of the algorithm that is to learn from them.

    It grows its tree when it is first asked, and then keeps it.
    """

    def __init__(self, table: Json, columns: list[str], name: str, options: Json) -> None:
        rows = table["rows"]
        self.table, self.name, self.options = table, name, options
        self.training_positions = [i for i, row in enumerate(rows) if not row["held"]]
        self.data = dataset_of(table, [rows[i] for i in self.training_positions], columns)
        # The tree numbers the classes as `mdtree fit` would. These are the page's numbers for them.
        self.labels = [table["classes"].index(name) for name in self.data.schema.classes]
        self.all_rows = Sample.of(dataset_of(table, rows, columns))  # with the held-out rows

    def job(self, watch: Watcher | None = None, shortcuts: bool | None = None) -> Job:
        """Return the job of growing the tree."""
        algorithm, options = algorithm_named(self.name), self.options | {"shortcuts": shortcuts}
        return prepare(self.data, algorithm, progress=time_limit(), watch=watch, **options)

    @cached_property
    def history(self) -> History:
        """The tree, with the record of its pruning."""
        return self.job().run()

    def rows_of(self, sample: Sample) -> list[int]:
        """Return the position in the table of each of a sample's training rows."""
        return [self.training_positions[number - 1] for number in sample.numbers]


def setups_of(table: Json, settings: Json, with_second: bool = True) -> Iterator[Setup]:
    """Yield a setup for each algorithm, with its own options. With no training rows, yield none."""
    if all(row["held"] for row in table["rows"]):
        return
    columns = [settings["x"], settings["y"]] if settings["planeOnly"] and settings["box"] else []
    second = settings["second"] if with_second else ""
    for name in filter(None, [settings["algorithm"], second]):
        own = options_of(algorithm_named(name))
        options = {option: value for option, value in settings["options"].items() if option in own}
        yield remembered_setup(json.dumps([table, columns, name, options]))


@lru_cache(maxsize=4)
def remembered_setup(arguments: str) -> Setup:
    """Return the same Setup for the same arguments. They are JSON, since a dict cannot be a key."""
    return Setup(*json.loads(arguments))


def time_limit() -> Callable[[int], None]:
    """Return a `progress` function that stops the growing if it takes too long from now."""
    deadline = monotonic() + MOST_SECONDS

    def require_time(progress: int) -> None:
        if monotonic() > deadline:
            advice = "set a greatest depth, or grow it with mdtree fit"
            raise MdtreeError(f"the tree is not finished after {MOST_SECONDS} seconds; {advice}")

    return require_time
