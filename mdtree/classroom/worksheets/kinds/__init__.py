"""One file for each kind of worksheet."""

from mdtree.classroom.worksheets.kinds.id3 import Categories
from mdtree.classroom.worksheets.kinds.je import Quadrants
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.kinds.lac1 import InterceptLines
from mdtree.classroom.worksheets.kinds.lac2 import PivotLines
from mdtree.classroom.worksheets.kinds.threshold import Thresholds

KINDS: dict[str, type[Kind]] = {
    kind.name: kind for kind in (Categories, Thresholds, Quadrants, InterceptLines, PivotLines)
}
