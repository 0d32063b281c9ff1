"""A guess never drops, merges or changes data, and each refusal names a flag that cures it.

A slash with spaces around it separates the rows of a file.
"""

import pickle
import warnings
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mdtree
from mdtree import MdtreeError
from mdtree.files import read_rows
from mdtree.files.source import locate

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def file(text, name="table.csv"):
    Path(name).write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
    return name


def column(cells, separator=","):
    """Write a column named x beside a class."""
    rows = [f'"{cell}"{separator}{"ab"[i % 2]}' for i, cell in enumerate(cells)]
    return file(" / ".join([f"x{separator}class", *rows]))


def values(path, **options):
    return [row[0] for row in mdtree.read(path, **options).rows]


def golf_with(name, cell):
    names, *lines = Path(locate("golf")).read_text().splitlines()
    rows = [f"{cell.format(n)},{line}" for n, line in enumerate(lines, 1)]
    return file(" / ".join([f"{name},{names}", *rows]))


@pytest.mark.parametrize(
    "cells",
    [
        ["AA", "Aa", "aa"],
        ["AABBCC", "AaBbCc", "aabbcc"],
        ["AaBbCcDdEe", "aabbccddee"],
        ["ABC", "abc"],
        ["Ryg", "ryg", "RYG"],
        ["MBps", "Mbps"],
        ["NA", "europe", "asia"],
        ["NA", "emea", "apac"],
        ["mW", "MW"],
        ["Co", "CO"],
        ["m²", "m2"],
        ["Maße", "Masse"],
        ["NA", "EU", "AS"],
        ["NA", "Europe", "Asia"],
        ["NA", "Gd", "Ex"],
    ],
)
def test_values_that_may_differ_are_refused_until_taken_as_typed(cli, cells):
    status, _, message = cli("fit", column(cells * 2))
    assert status == 2 and "--as-typed 'x'" in message
    assert cli("fit", "table.csv", "--as-typed", "x")[0] == 0
    assert values("table.csv", as_typed="x") == cells * 2


@pytest.mark.parametrize(
    "cells, expected",
    [
        ("Yes yes YES No NO", "Yes Yes Yes No No"),
        ("Yes yes YES", "Yes Yes Yes"),
        ("HOT hot cold", "HOT HOT cold"),
        ("M F m f", "M F M F"),
        ("1 NULL 2 NULL 1", "1.0 None 2.0 None 1.0"),
        ("male NA female", "male None female"),
        ("M NA F", "M None F"),
        ("YES NA NO", "YES None NO"),
        ("0 5% 40%", "0.0 5.0 40.0"),
        ("1.5 #N/A 2.5", "1.5 None 2.5"),
        ("₹1,20,000 ₹950", "120000.0 950.0"),
        ("₩500 ₩900", "500.0 900.0"),
        ("007 042 310 7", "007 042 310 7"),
        ("12345678901234567 12345678901234568", "12345678901234567 12345678901234568"),
    ],
)
def test_clear_evidence_needs_no_flag(cells, expected):
    assert list(map(str, values(column(cells.split())))) == expected.split()


def test_na_among_numbers_does_not_erase_north_america():
    path = file("region,sales,buy / NA,10,yes / EU,10,no / NA,NA,yes / AS,10,no")
    with pytest.raises(MdtreeError, match="--as-typed 'region'.*--unknown NA"):
        mdtree.read(path)
    assert mdtree.read(path, as_typed="region").rows[2] == ("NA", None)
    assert values(path, unknown="NA") == [None, "EU", None, "AS"]


def test_a_column_cannot_be_both_numeric_and_categorical():
    with pytest.raises(MdtreeError, match="'X' is given to both"):
        mdtree.read("table-3.1", numeric="X", categorical="x")


def test_numeric_reads_codes_as_numbers():
    assert values(column(["01", "02", "12"]), numeric="x") == [1, 2, 12]


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize("mark, thousands", [("comma", "."), ("point", ",")])
def test_thousands_beside_hundreds_need_the_decimal_mark(cli, separator, mark, thousands):
    path = column([f"1{thousands}200", 950, f"2{thousands}500", 800], separator)
    status, _, message = cli("fit", path)
    assert status == 2 and "--decimal" in message
    assert cli("fit", path, "--decimal", mark, "-o", "tree.json")[1].startswith("x <= 1075: b")
    new = file(f'x / "1{thousands}100" / 900', "new.csv")
    assert cli("predict", "tree.json", new)[1].split() == ["a", "b"]


@pytest.mark.parametrize("word", ["-", "--", "None"])
def test_a_word_for_unknown_is_cured_by_the_flag_in_the_message(cli, word):
    status, _, message = cli("fit", column([1.5, 2.5, word, 4.5]))
    assert status == 2 and f"--unknown={word!r}" in message
    assert "1 unknown cell" in cli("fit", "table.csv", f"--unknown={word}")[2]


@pytest.mark.parametrize("cell", ["R$ {},50", "Rs. {}00", "USD {}5", "{}:30 AM"])
def test_amounts_and_times_do_not_become_categories_or_ids(cell):
    with pytest.raises(MdtreeError, match="row 2, column 'x'.*--categorical 'x'"):
        mdtree.read(column([cell.format(n) for n in range(1, 10)]))


def test_every_row_of_a_single_column_gets_a_label(cli):
    cli("fit", file("x;class / 1,5;a / 2,5;a / 7,5;b"), "-o", "tree.json")
    assert cli("predict", "tree.json", file('x / 8,5 / "" / 0,5'))[1].split() == ["b", "a", "a"]


@pytest.mark.parametrize(("trained", "tested"), [("10%", "0.1"), ("0.1", "10%"), ("$10", "€10")])
def test_a_regression_tree_is_not_scored_in_other_units(cli, trained, tested):
    file(f"x,y\n1,{trained}\n2,{trained.replace('1', '2')}\n", "train.csv")
    file(f"x,y\n1,{tested}\n", "test.csv")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        train, test = (mdtree.read(name, regression=True) for name in ("train.csv", "test.csv"))
    mdtree.fit(train).save("tree.json")
    pickled = pickle.dumps(mdtree.forest(train, trees=2))
    for model in mdtree.load("tree.json"), pickle.loads(pickled):
        assert model.rmse(train) < 10
        with pytest.raises(MdtreeError, match="the test rows' 'y' is not written like"):
            model.rmse(test)
    assert f"{tested!r} is not written like" in cli("predict", "tree.json", "test.csv")[2]


def test_a_stored_regression_tree_knows_that_it_predicts_percentages(cli):
    stored = Path(__file__).parents[1] / "fixtures" / "version-3-percent-target.json"
    assert cli("predict", stored, file("x,y\n1,15%\n"))[:2] == (0, "15.0\n")
    assert "not written like" in cli("predict", stored, file("x,y\n1,0.15\n"))[2]


def test_a_regression_tree_says_in_what_units_it_predicts_times(cli):
    file("x,y\n1,1:30\n2,2:00\n")
    assert "predictions will be in seconds" in cli("fit", "table.csv", "--regression")[2]


def test_a_saved_tree_remembers_percentages(cli):
    cli("fit", file("x,class / 12%,a / 15%,a / 40%,b / 55%,b"), "-o", "tree.json")
    tree, fractions = mdtree.load("tree.json"), file("x,class / 0.12,a / 0.55,b", "new.csv")
    status, _, message = cli("predict", "tree.json", fractions)
    assert status == 2 and "'0.12' is not written like the column's percentages" in message
    for rows in (mdtree.read(fractions), [[0.12]], [["0.12"]]):
        with pytest.raises(MdtreeError, match="percentages"):
            tree.predict(rows)
    assert mdtree.Dataset(mdtree.read("table.csv").rows, list("aabb")).rows[0] == (12,)
    assert tree.predict(read_rows(file("x / 0.5% / 50 %"), tree.schema)) == ["a", "b"]


@pytest.mark.parametrize(
    "train, new", [("1 9", "5%"), ("$1 $9", "€5"), ("2024-01-01 2024-03-01", "5"), ("AA BB", "aa")]
)
def test_a_cell_that_is_written_in_another_way_is_refused(train, new):
    mdtree.fit(mdtree.read(column(train.split()))).save("tree.json")
    with pytest.raises(MdtreeError, match=f"row 1, column 'x': '{new}'"):
        mdtree.load("tree.json").predict([[new]])


def test_a_saved_tree_remembers_unknown_values_and_exact_spellings():
    path = file("x,gene,class / 1,AA,a / -999,AA,a / 9,BB,b")
    mdtree.fit(mdtree.read(path, unknown="-999", as_typed="gene")).save("tree.json")
    schema = mdtree.load("tree.json").schema
    assert read_rows(file("x,gene / -999,aa"), schema) == [(None, None)]


def test_a_remembered_unknown_value_has_no_say_in_the_decimal_mark():
    path = column(["1,5", "-99.9", "7,5"], ";")
    assert read_rows(path, mdtree.read(path, unknown="-99.9").schema) == [(1.5,), (None,), (7.5,)]


def test_a_file_to_classify_has_its_own_unknown_values():
    schema = mdtree.read(column([1, 9])).schema
    assert read_rows(column(["-999", "-", 2]), schema, unknown=["-999", "-"]) == [
        (None,),
        (None,),
        (2,),
    ]


def test_trees_from_1_0_0_predict_as_they_did(cli):
    """Release 1.0.0 saved the tree and printed the labels."""
    folder = Path(__file__).parent.parent / "fixtures" / "tree-v1"
    mdtree.load(folder / "tree.json").save("again.json")
    for tree in (folder / "tree.json", "again.json"):
        assert cli("predict", tree, folder / "new.csv")[1] == (folder / "labels.txt").read_text()


def test_the_summary_names_the_class_and_counts_unknown_cells(cli):
    path = file("survived,age,port / 1,20,S / 0,,C / 1,?,S")
    summary = cli("fit", path)[2]
    assert "'port'" in summary and "--target" in summary and "2 unknown cells" in summary
    summary = cli("fit", path, "--target", "survived")[2]
    assert "'survived'" in summary and "--target" not in summary


@pytest.mark.parametrize(
    "text, message, cure",
    [
        ("class,x,colour / Y,1,red / N,5,blue", "--target 'class'", ["--target", "class"]),
        ("x,y,notes" + " / 1,a,ok / 2,b,ok" * 4, "only one value.*--target", ["--target", "y"]),
        (
            "years,salary" + "".join(f" / {n % 7},{500 + 35 * n}" for n in range(40)),
            "regression.*--categorical 'salary'",
            ["--categorical", "salary"],
        ),
        (
            "Beispiel,x,y" + "".join(f" / {n},{n % 3},{'ab'[n % 2]}" for n in range(1, 10)),
            "row numbers.*--numeric 'Beispiel'",
            ["--numeric", "Beispiel"],
        ),
        (
            "name,x,y / Al,1,0 / Bo,2,1 / Cy,6,0 / Average,7,0.5",
            "row 5 looks like totals.*--categorical 'name'",
            ["--categorical", "name", "--categorical", "y"],
        ),
        (
            "Ort,x,y / a,1,0 / a,2,0 / b,6,1 / b,7,1 / Summe,16,2",
            "row 6 looks like totals.*--categorical 'Ort'",
            ["--categorical", "Ort"],
        ),
        ("day,y / 01/02/2024,a / 03/02/2024,b", "--dates day-first", ["--dates", "day-first"]),
        ("day,y / 25/02/2024,a / 2/25/2024,b", "--categorical 'day'", ["--categorical", "day"]),
        ("t,y / 45:10,a / 59:40,a / 1:01:15,b", "'1:01:15'.*--categorical", ["--categorical", "t"]),
        ("x,y" + " / 1,a / 2,b / 3,a / n.d.,b" * 9, "--unknown='n.d.'", ["--unknown", "n.d."]),
        ("sky,y,count / sun,a,2 / fog,b,3", "--count 'count'", ["--count", "count"]),
        ("Freq,y / 2,a / 3,b", "--count 'Freq'.*--numeric 'Freq'", ["--numeric", "Freq"]),
    ],
)
def test_a_doubtful_table_is_refused_with_a_cure(cli, text, message, cure):
    with pytest.raises(MdtreeError, match=message):
        mdtree.read(file(text))
    assert cli("fit", "table.csv", *cure)[0] == 0


@pytest.mark.parametrize("classes", [range(10), range(3, 9), range(-2, 3), [*range(40)] * 3])
def test_grades_and_codes_are_not_a_measurement(classes):
    data = mdtree.Dataset([[n] for n in classes], classes)
    assert len(data.schema.classes) == len(set(classes))


def test_a_count_that_starts_from_zero_is_a_measurement():
    with pytest.raises(MdtreeError, match="regression"):
        mdtree.Dataset([[n] for n in range(40)], [n * 5 // 4 for n in range(40)])


@pytest.mark.parametrize(
    "name, cell",
    [
        ("Day", "D{}"),
        ("RID", "{}"),
        ("Tag", "Juli {}"),
        ("PatientId", "7{}3"),
        ("user_id", "7{}3"),
    ],
)
def test_ids_are_left_out_unless_asked_for(cli, name, cell):
    _, tree, messages = cli("fit", golf_with(name, cell))
    assert tree == cli("fit", "golf")[1] and f"left out column {name!r}" in messages
    assert cli("fit", "table.csv", "--categorical", name)[1].startswith(f"{name} = ")


def test_names_are_left_out_though_two_people_share_one():
    rows = [f"{name},1,a" for name in ["Ann", "Bob", "Ann", "Cy", "Di", "Ed", "Flo"]]
    assert mdtree.read(file(" / ".join(["name,x,class", *rows]))).names == ["x"]


@pytest.mark.parametrize(
    "name, cell", [("Day", "{}5"), ("mass index", "2{}.5"), ("letters_in_name", "{}5")]
)
def test_a_measurement_is_not_an_id(name, cell):
    assert mdtree.read(golf_with(name, cell)).names[0] == name


@pytest.mark.parametrize(
    "last_rows, size",
    [
        ("Total,100,3,1", 4),
        ("Average,100,3,1", 4),
        ("Total,140,1,0", 4),
        ("Median,140,1,0", 3),
        ("Total,400,3,1", 3),
        ("Average,133.3,1,0.33", 3),
        ("Min,110,0,0 / Mean,133.33,1,0.33 / Max,150,2,1 / Source: the boxes", 3),
        ("Total,100,3,1 / Sum,500,6,2", 4),
    ],
)
def test_a_row_is_totals_only_if_it_adds_up(last_rows, size):
    cereals = "cereal,calories,fibre,good / Oats,110,2,1 / Flakes,150,0,0 / Puffs,140,1,0 / "
    assert len(mdtree.read(file(cereals + last_rows))) == size


def test_a_category_called_average_is_not_a_row_of_averages():
    rows = "Good,2,1 / Average,3,1 / Poor,4,1 / Average,3,1"
    data = mdtree.read(file(f"rating,x,class / {rows}"))
    assert len(data) == 4
    assert len(read_rows(file("rating,x / Good,2 / Poor,4 / Average,3"), data.schema)) == 3


@pytest.mark.parametrize("others", [" / never,well", " / smoker,well / never,ill" * 9])
def test_a_row_that_equals_the_names_may_be_data(others):
    data = mdtree.read(file(f"smoker,ill / smoker,ill{others}"), header=True)
    assert (data.rows[0], data.labels[0]) == (("smoker",), "ill")
    assert len(read_rows(file("smoker / smoker" + " / never" * 20), data.schema)) == 21


@pytest.mark.parametrize("last_row, size", [("Dune: Part Two,,", 2), ("Source: a library,,", 1)])
def test_a_row_of_only_a_title_gets_a_label(cli, last_row, size):
    cli("fit", file("title,year,pages,class / a,1965,412,Y / a,1895,84,N"), "-o", "tree.json")
    new = file(f"title,year,pages / Dune,1965,412 / {last_row}")
    assert len(cli("predict", "tree.json", new)[1].split()) == size


@pytest.mark.parametrize("first_name", ["name", ""])
@pytest.mark.parametrize("second_row", ["Ann,Aldi,,yes", "", "Ann,,,yes / "])
def test_a_later_row_does_not_become_the_header(first_name, second_row):
    rows = "Bob,Target,York,yes / Cy,Aldi,Hull,no / Di,Lidl,Hull,no / Ed,Lidl,Leeds,no"
    data = mdtree.read(file(f"{first_name},store,town,loyal / {second_row} / {rows}"))
    assert (data.names, data.schema.target) == (["store", "town"], "loyal")


def test_advice_on_encodings_names_none(cli):
    Path("table.csv").write_bytes("天气,玩\n晴,是\n雨,否\n".encode("gbk"))
    status, _, message = cli("fit", "table.csv")
    assert status == 2 and "CSV UTF-8" in message and "1252" not in message
    assert "天气 = 晴" in cli("fit", "table.csv", "--encoding", "gbk")[1]


def test_variance_on_classes_that_are_numbers_is_not_taken_for_regression(cli):
    path = file("x,y / 1,1 / 2,1 / 3,2 / 4,3 / 5,9 / 6,10")
    command = ["fit", path, "-a", "cart", "--criterion", "variance"]
    status, _, message = cli(*command)
    assert status == 2 and "--regression" in message and "--categorical 'y'" in message
    assert cli(*command, "--categorical", "y")[0] == 0


def test_regression_reads_the_labels_as_numbers():
    data = mdtree.read(file("x;y / 1;$1,5 / 2;NA / 3;$20 / 4;$7"), regression=True)
    assert (data.regression, data.labels, data.schema.classes) == (True, [1.5, 20, 7], ())
    assert all(part.regression for part in data.split()) and not mdtree.read("golf").regression
    labels = mdtree.Dataset([[1], [2]], [3, 4], regression=True).labels
    assert list(map(repr, labels)) == ["3.0", "4.0"]
    with pytest.raises(MdtreeError, match="'Class' holds categories.*--target"):
        mdtree.read("golf", regression=True)


@given(
    st.integers(0, 3) | st.just(5000),
    st.lists(st.integers(0, 2), min_size=2, max_size=12),
    st.sampled_from(
        ["day", "hours", "weight", "letters_in_name", "No.", "Student", "index", "name"]
    ),
)
def test_the_name_of_a_column_of_numbers_changes_nothing(start, steps, name):
    def outcome(name):
        rows = [
            f"{x},{'lr'[x % 2]},{'ab'[x > start + 3]}" for x in accumulate(steps, initial=start)
        ]
        try:
            data = mdtree.read(file(" / ".join([f"{name},side,class", *rows])))
        except MdtreeError as error:
            return str(error).replace(repr(name), "")
        assert data.names == [name, "side"]
        return mdtree.fit(data).root

    assert outcome(name) == outcome("x")


@pytest.mark.parametrize("name", ["day", "hours", "weight"])
def test_a_first_column_that_counts_the_rows_is_refused_whatever_its_name(name):
    with pytest.raises(MdtreeError, match=f"--ignore '{name}', or --numeric '{name}'"):
        mdtree.read(golf_with(name, "{}"))


def test_a_first_column_that_might_hold_ids_is_pointed_out():
    rows = [f"{n * 7919 % 10**5 + 10**5},{n % 3},{'ab'[n > 4]}" for n in range(10)]
    data = mdtree.read(file(" / ".join(rows)), header=False)
    assert data.names == ["x1", "x2"] and "--ignore 'x1'" in data.notes[0]


COUNTS = "sky,play,count / sun,yes,40 / sun,no,2 / rain,yes,3 / rain,no,30"


def test_a_count_says_how_often_a_row_occurs(cli):
    status, _, message = cli("fit", file(COUNTS), "--target", "play")
    assert status == 2 and "--count 'count'" in message and "--numeric 'count'" in message
    tree = "sky = sun: yes (42 rows, 2 wrong)\nsky = rain: no (33 rows, 3 wrong)\n"
    assert cli("fit", "table.csv", "--count", "count")[1] == tree
    pruning = file("sky,play,count / sun,no,5 / rain,yes,1 / sun,yes,9 / rain,yes,0", "prune.csv")
    pruned = cli("fit", "table.csv", "--count", "count", "--prune-data", pruning)[1]
    assert pruned == "yes (75 rows, 32 wrong)\n"
    data = mdtree.Dataset([["sun", 2], ["fog", 0], ["fog", 1]], list("abc"), count="x2")
    assert (data.rows, data.labels) == ([("sun",), ("sun",), ("fog",)], list("aac"))


def test_the_counts_apply_even_if_their_column_is_ignored():
    assert len(mdtree.read(file(COUNTS), count="count", ignore="count")) == 75


def test_a_second_column_of_counts_is_refused():
    with pytest.raises(MdtreeError, match="--count takes one column, not 2"):
        mdtree.read(file("sky,men,women,play / sun,4,2,yes / fog,1,3,no"), count="men,women")


def test_a_category_with_one_line_of_counts_is_not_an_id():
    rows = "".join(f" / town {n},{'lr'[n % 2]},{'ab'[n > 4]},50" for n in range(10))
    assert mdtree.read(file("town,side,class,n" + rows), count="n").names == ["town", "side"]


def test_a_programs_column_called_count_is_pointed_out():
    rows = [{"sky": "sun", "count": 40}, {"sky": "fog", "count": 2}]
    assert "count=['count']" in mdtree.Dataset(rows, ["a", "b"]).notes[0]
    assert len(mdtree.Dataset(rows, ["a", "b"], count=["count"])) == 42


@pytest.mark.parametrize(
    "count, message",
    [("2.5", "not a count"), ("-1", "not a count"), ("", "not a count"), ("1e12", "1,000,000")],
)
def test_a_bad_count_is_refused(count, message):
    with pytest.raises(MdtreeError, match=message):
        mdtree.read(file(f"{COUNTS} / fog,no,{count}"), count="count")


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["25/03/2024", "1/4/2024"], ["2024-03-25", "2024-04-01"]),
        (["25.03.24", "01.04.24"], ["2024-03-25", "2024-04-01"]),
        (["3/24/2024 10:15:05", "4/1/2024"], ["2024-03-24 10:15:05 UTC", "2024-04-01"]),
        (["11-Mar-24", "2-Jan-99"], ["2024-03-11", "1999-01-02"]),
        (["March 11, 2024", "May 2, 2024"], ["2024-03-11", "2024-05-02"]),
        (["May 11, 2024", "May 2, 2024"], ["2024-05-11", "2024-05-02"]),
        (["2023-01", "2022-12"], ["2023-01-01", "2022-12-01"]),
        (["2024/03/11 5:12:56 PM EST"], ["2024-03-11 22:12:56 UTC"]),
        (["2024/03/11 12:12:56 AM GMT+1"], ["2024-03-10 23:12:56 UTC"]),
        (["2024/03/11 5:12:56 p.m. GMT+5:30"], ["2024-03-11 11:42:56 UTC"]),
        (["2024-03-11T12:00:00-03:30"], ["2024-03-11 15:30 UTC"]),
    ],
)
def test_a_column_of_dates_in_one_style_needs_no_flag(cells, expected):
    data = mdtree.read(column(cells))
    assert [data.schema.attributes[0].text(value) for [value] in data.rows] == expected


def test_a_saved_tree_remembers_which_comes_first_in_a_date(cli):
    cli("fit", column(["01/02/2024", "01/06/2024"]), "--dates", "day-first", "-o", "tree.json")
    tree = mdtree.load("tree.json")
    assert tree.predict([["05/03/2024"], ["03/05/2024"]]) == ["a", "b"]
    assert tree.predict([["2024-03-05"], ["2024-05-03"]]) == ["a", "b"]


@pytest.mark.parametrize("cell, order", [("13/01/2024", "month-first"), ("24/03/11", "year-first")])
def test_a_date_is_never_read_against_the_flag(cell, order):
    with pytest.raises(MdtreeError, match=f"'{cell}' cannot be put in order"):
        mdtree.read(column([cell]), dates=order)


def test_a_remark_below_a_first_column_of_classes_is_not_a_class():
    data = mdtree.read(file("kind,x / a,1 / b,2 / Typed by Ann,"), target="kind")
    assert data.labels == ["a", "b"]


@pytest.mark.parametrize(
    "cell", ["11-Mar-55", "2024-03-11 17:00 JST", "2024-03-11 17:00 CET", "2024-03-11 17:00 EST+1"]
)
def test_a_date_with_a_doubtful_century_or_zone_is_refused(cell):
    with pytest.raises(MdtreeError, match="cannot be put in order.*--ignore 'x'"):
        mdtree.read(column([cell]))
    tree = mdtree.fit(mdtree.read(column(["11-Mar-75", "11-Mar-95"])))
    with pytest.raises(MdtreeError, match="cannot be put in order"):
        tree.predict([[cell]])


def test_a_date_with_no_zone_is_not_put_in_order_with_those_that_have_one():
    with pytest.raises(MdtreeError, match="'2024-03-11 17:00' has no time zone"):
        mdtree.read(column(["2024-03-11 17:00", "2024-03-11 19:00+05:00"]))
    first, second = values(column(["2024-03-11T17:00Z", "2024-03-11 19:00+05:00"]))
    assert first - second == 3 * 3_600_000


def test_a_threshold_on_times_is_written_as_the_cells_are():
    tree = mdtree.fit(mdtree.read(file("lap,kind / 1:30,fast / 1:45,fast / 2:10,slow / 2:25,slow")))
    assert str(tree).startswith("lap <= 1:57.5: fast")
    assert tree.predict([["1:57.5"], ["1:58"]]) == ["fast", "slow"]
    with pytest.raises(MdtreeError, match="'1:01:15'.* as h:mm"):
        tree.predict([["1:01:15"]])
