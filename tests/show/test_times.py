"""A threshold on dates or durations is printed as one, and what is printed is true."""

from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

import mdtree
from mdtree.show.plots import plot_values

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def tree_of(cells, labels):
    return mdtree.fit(mdtree.Dataset([[cell] for cell in cells], list(labels), ["x"]))


def test_the_tree_its_rules_and_its_diagram_show_dates():
    tree = tree_of(["2024-03-30", "2024-04-01", "2024-04-02"], "aba")
    assert str(tree).startswith("x <= 2024-03-31: a")
    assert "if 2024-03-31 < x <= 2024-04-01 12:00 UTC then" in tree.rules()
    assert "≤ 2024-03-31" in tree.to_dot()


def test_a_date_may_lack_its_zeros():
    short = tree_of(["2024/3/4 9:15:02.5", "2024-3-14 9:30", "2024-12-1"], "aba")
    assert short == tree_of(["2024-03-04 09:15:02.500", "2024-03-14 09:30", "2024-12-01"], "aba")


def test_rules_put_durations_in_order_of_length():
    rules = tree_of(["8:00", "8:00", "9:00", "12:00"], "aaba").rules()
    assert "if 8:30 < x <= 10:30 then" in rules
    assert "if x > 10:30 then" in rules


def test_a_quadrant_shows_its_date():
    rows = [[date(2024, 1, day), x] for day in (1, 5) for x in (1, 2)]
    tree = mdtree.fit(mdtree.Dataset(rows, list("abba")), "je")
    assert str(tree).startswith("x1 < 2024-01-05 and x2 < 2: a")


@given(
    st.sets(st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1)), min_size=2, max_size=2)
    | st.sets(st.timedeltas(timedelta(-9), timedelta(9)), min_size=2, max_size=2)
)
def test_a_printed_threshold_is_the_real_one(cells):
    tree = tree_of(sorted(cells), "ab")
    printed = str(tree).removeprefix("x <= ").partition(": a")[0]
    cell = printed if ":" in printed or printed.count("-") == 2 else float(printed)
    read = mdtree.Dataset([[cell]], ["a"]).rows[0][0]
    assert read == tree.root.printed.value


@pytest.mark.parametrize(
    "algorithm, names, early, late, shown",
    [
        ("lac1", ["t", "x"], "0:00", "2:00", "0:00"),
        ("lac2", ["x", "t"], "2024-01-01", "2024-01-03", "2024-01-02"),
    ],
)
def test_a_line_on_one_column_is_shown_as_a_threshold(algorithm, names, early, late, shown):
    rows = [{"t": time, "x": x} for time in (early, late) for x in (1, 2)]
    tree = mdtree.fit(mdtree.Dataset(rows, list("aabb"), names), algorithm)
    assert type(tree.root.split) is mdtree.Line
    assert str(tree).startswith(f"t <= {shown}: a")
    assert f"if t > {shown} then" in tree.rules()
    assert f"≤ {shown}" in tree.to_dot()


def test_the_export_keeps_the_slack_of_a_line_on_dates():
    data = mdtree.Dataset([["1970-01-01", 1], ["1970-01-03", 2]], ["a", "b"], ["t", "x"])
    line = mdtree.Line(0, 1, a=1, b=0, c=86_400_000, slack=2.0)
    root = mdtree.Decision((1, 1), line, (mdtree.Leaf((1, 0), 0), mdtree.Leaf((0, 1), 1)))
    source, program = mdtree.Tree(data.schema, root).to_python(), {}
    assert "# t <= 1970-01-02" in source
    exec(source, program)
    moments = [datetime(1970, 1, 2) + timedelta(milliseconds=ms) for ms in (1, 3)]
    assert [program["predict"]({"t": t, "x": 1}) for t in moments] == ["a", "b"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rows", [[[1], [2]], [[1, 4], [2, 3]]])
def test_a_target_of_durations_is_said_to_be_in_seconds(rows):
    data = mdtree.Dataset(rows, ["0:30", "1:15"], target="lap", regression=True)
    tree, figure = mdtree.fit(data), Figure()
    plot_values(figure.subplots(), tree, data)
    assert figure.axes[-1].get_ylabel() == "lap, in seconds"
    assert "lap, in seconds" in tree.to_dot()
    assert "lap, in seconds" in " ".join(str(mdtree.explain(data)).split())


def test_rows_whose_target_is_in_other_units_are_not_plotted():
    tree = mdtree.fit(mdtree.Dataset([[1], [2]], [1800, 4500], regression=True))
    with pytest.warns(UserWarning):
        other = mdtree.Dataset([[1], [2]], ["30%", "75%"], regression=True)
    with pytest.raises(mdtree.MdtreeError, match="the test rows' 'class'"):
        plot_values(Figure().subplots(), tree, other)
