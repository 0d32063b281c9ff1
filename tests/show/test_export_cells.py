"""The exported program reads a cell as the tree does, or else refuses it."""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import numpy
import pandas
import pytest

import mdtree
from mdtree import MdtreeError

UNKNOWN = [None, float("nan"), pandas.NA, pandas.NaT, "", "?"]
MARCH = datetime(2024, 3, 5)
DATES = [
    *["2024-03-05", " 2024/03/05", "2024-03-05T00:00Z", "2024-03-02 23:00-02:00", "2024-03-03"],
    *["2024/3/5", "2024-03-02 9:30", "2024-3-9T0:00:00.125Z"],
    *[MARCH, MARCH.date(), pandas.Timestamp(MARCH), numpy.datetime64(MARCH), 1709596800000],
    datetime(2024, 3, 3, 1, tzinfo=timezone(timedelta(hours=2))),
]
COLUMNS = {  # a column as it is in a file, and some cells that the program must accept
    "dates": ("2024-03-01 2024-03-05 2024-03-09 1900-01-01", [*DATES, "1900-01-01"]),
    "durations": ("0:30 1:30 26:00", ["1:30", "1 day, 2:00:00", timedelta(hours=2), time(1, 30)]),
    "dollars": ("$1 $5 $9", ["$5", "5", 5, Decimal(5), numpy.float32(5)]),
    "percentages": ("0.1% 12% 40%", ["12%", "0.5 %", 12, 0]),
    "commas": ("1,5 1.200,5 2.000 3.000,5", [1200, 1.2]),
    "sentinel": ("1 5 9 -999", [-999, -999.0, "-999", "n/a", True, "5e0"]),
    "words": ("fog light_rain café none", ["FOG ", "fog.", "ｆog", "cafe\u0301", b"fog", "new"]),
    "answers": ("true false maybe", [True, 0, "1.0", numpy.True_]),
    "digits": ("01 02 11/2", [1, 2.0, "2", "1 1/2"]),
    "genotypes": ("AA Aa x", ["AA", "Aa", "new"]),
    "codes": ("AA BB UK", ["AA", "uk"]),
}
HARD = ["aa", " AA", "X", "1.200", "1,200", "1_000", "12", 0.12, "€5", "20240305", "inf", "None"]
HARD += [float("inf"), numpy.timedelta64(90, "m"), date(2024, 3, 5), "1:30", "5/3/2024", "-999.0"]


def outcome(predict, cell, refusal):
    try:
        return predict({"x": cell})
    except refusal:
        return "refused"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", COLUMNS)
def test_the_export_reads_a_cell_as_the_tree_does_or_refuses_it(name, tmp_path):
    column, accepted = COLUMNS[name]
    rows = [f"{cell};class {n}\n" for n, cell in enumerate(column.split())]
    (tmp_path / "table.csv").write_text("x;class\n" + "".join(rows * 2 + rows[-1:]), "utf-8")
    options = {"genotypes": {"as_typed": ["x"]}, "digits": {"categorical": ["x"]}}.get(name, {})
    data = mdtree.read(tmp_path / "table.csv", unknown=["-999", "1900-01-01"], **options)
    tree, program = mdtree.fit(data), {}
    exec(tree.to_python(), program)
    for cell in accepted + UNKNOWN:
        assert [program["predict"]({"x": cell})] == tree.predict([{"x": cell}]), cell
    for cell in HARD + [cell for _, cells in COLUMNS.values() for cell in cells]:
        expected = outcome(lambda row: tree.predict([row])[0], cell, MdtreeError)
        assert outcome(program["predict"], cell, ValueError) in (expected, "refused"), cell


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_export_shows_a_threshold_as_a_date():
    tree = mdtree.fit(mdtree.Dataset([["2024-03-30"], ["2024-04-01"]], ["a", "b"], ["x"]))
    assert "if row['x'] <= time('2024-03-31'):" in tree.to_python()
