"""The exported program takes clean values, answers as the tree does, and refuses anything else."""

from datetime import date, datetime, timedelta, timezone

import numpy
import pandas
import pytest

import mdtree

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

MARCH = datetime(2024, 3, 5)
DATES = [MARCH, date(2024, 3, 2), pandas.Timestamp(MARCH), datetime(2024, 3, 3, 0, 1)]
DATES += [datetime(2024, 3, 3, 1, tzinfo=timezone(timedelta(hours=2)))]
COLUMNS = {  # a column as it is in a file, its clean values, and values that must be refused
    "dates": ("2024-03-01 2024-03-05 2024-03-09", DATES, ["2024-03-05", 1709596800000]),
    "durations": ("0:30:00 1:30:00 26:00:00", [timedelta(hours=2), timedelta(0)], ["1:30", 90]),
    "dollars": ("$1 $5 $9", [5, 8.5, numpy.float32(5)], ["$5", "5", float("inf")]),
    "percentages": ("0.1% 12% 40%", ["12%", "0.5%", "30%"], [0.12, "12", "1,5%"]),
    "sentinel": ("1 5 9 -999", [-999, -999.0, -998], ["-999", "?", ""]),
    "words": ("fog rain None", ["fog", "None"], ["FOG", " fog", "new", "?", 1]),
    "answers": ("True False maybe", [True, "False", numpy.True_], [0, "true"]),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_the_export_takes_clean_values_only(name, tmp_path):
    column, clean, refused = COLUMNS[name]
    rows = [f"{cell},class {n}\n" for n, cell in enumerate(column.split())]
    (tmp_path / "table.csv").write_text("x,class\n" + "".join(rows * 2 + rows[1:2]), "utf-8")
    tree, program = mdtree.fit(mdtree.read(tmp_path / "table.csv", unknown=["-999"])), {}
    exec(tree.to_python(), program)
    for cell in [*clean, None, float("nan")]:
        assert [program["predict"]({"x": cell})] == tree.predict([{"x": cell}]), cell
    for cell in refused:
        with pytest.raises(ValueError, match="x must be"):
            program["predict"]({"x": cell})


def test_the_export_shows_a_threshold_as_a_date():
    tree = mdtree.fit(mdtree.Dataset([["2024-03-30"], ["2024-04-01"]], ["a", "b"], ["x"]))
    assert "if row['x'] <= 1711843200000.0:  # x <= 2024-03-31\n" in tree.to_python()
