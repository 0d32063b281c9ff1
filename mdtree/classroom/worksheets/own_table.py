"""Checking that a teacher's own table, and the extra questions, suit a kind of worksheet."""

from collections.abc import Sequence

from mdtree.classroom.worksheets.extra_questions import subset_attribute
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.data.dataset import TrainingSet
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError

MOST_ROWS = MOST_TESTS = 40


def check_table(kind: Kind, data: TrainingSet) -> None:
    """Refuse a table that a student could not work by hand on this kind of sheet."""
    if not kind.fits(data.schema):
        raise MdtreeError(f"{kind.name} sheets need a table with {kind.needs}; see --help")
    if len(data) > MOST_ROWS or any(None in row for row in data.rows):
        raise MdtreeError(f"a sheet's table may have {MOST_ROWS} rows, and no unknown value")
    tests = kind.tests(Sample.of(data))
    if not any(test.allowed for test in tests):
        raise MdtreeError(f"no test of {kind.name} divides this table; choose another kind")
    if len(tests) > MOST_TESTS:
        raise MdtreeError(
            f"the root has {len(tests)} tests to score, and the limit is {MOST_TESTS}"
        )


def check_extras(kind: Kind, extras: Sequence[str]) -> None:
    if "subsets" in extras and subset_attribute(kind.schema) is None:
        raise MdtreeError("--ask subsets needs an id3 sheet, with an attribute of 3 or 4 values")
    if "gain-ratio" in extras and kind.criterion.name != "entropy":
        raise MdtreeError("--ask gain-ratio builds on entropy; leave out --criterion")
