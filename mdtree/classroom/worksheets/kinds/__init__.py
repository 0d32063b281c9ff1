"""The kinds of worksheet, one for each kind of test."""

from mdtree.classroom.worksheets.kinds.attributes import Categories, Quadrants, Thresholds
from mdtree.classroom.worksheets.kinds.kind import Kind as Kind
from mdtree.classroom.worksheets.kinds.lines import InterceptLines, PivotLines

KINDS: dict[str, type[Kind]] = {
    kind.name: kind for kind in (Categories, Thresholds, Quadrants, InterceptLines, PivotLines)
}
