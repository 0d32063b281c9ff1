"""A file as people save it gives the clean file's table, or a message that names the cause."""

import cProfile
import io
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mdtree
from mdtree import MdtreeError
from mdtree.files import parse, read_rows
from mdtree.files.new_rows import labels_in
from mdtree.files.options import ReadingOptions
from mdtree.files.source import bundled_names, locate
from mdtree.files.training import training_set
from mdtree.inputs.rows import rows_in

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def read(tmp_path):
    def read_content(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return mdtree.read(path, **options)

    return read_content


def text_of(name):
    return Path(locate(name)).read_text(encoding="utf-8")


def contents(data):
    return data.schema, data.rows, data.labels


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def column_file(cells, separator=","):
    """A column named x beside a class."""
    rows = [f'"{cell}"{separator}{"NY"[i % 2]}\n' for i, cell in enumerate(cells)]
    return f"x{separator}class\n" + "".join(rows)


def values(data):
    return [row[0] for row in data.rows]


def shout_last_row(text):
    *lines, last = text.splitlines()
    return "\n".join([*lines, last.upper()])


DRESSES = {
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "tabs and decimal commas": lambda text: text.replace(",", "\t").replace(".", ","),
    "spaces": lambda text: text.replace(",", "  "),
    "markdown": lambda text: each_line(lambda line: f"| {line.replace(',', ' | ')} |")(
        text.replace("\n", "\n" + ",".join(["---"] * len(text.split()[0].split(","))) + "\n", 1)
    ),
    "byte-order mark": lambda text: "\ufeff" + text,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "quotes": each_line(lambda line: '"' + line.replace(",", '", "') + '"'),
    "single quotes": each_line(lambda line: "'" + line.replace(",", "','") + "'"),
    "stray spaces": each_line(lambda line: line.replace(",", " , ") + " "),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n \n,,\n"),
    "title": lambda text: "Field notes\n\n" + text,
    "title with commas": lambda text: "Notes, by me, from the field\n" + text,
    "padded title": lambda text: "Field notes,,,,\n,,,,\nWeek,12,,,\n" + text,
    "group headings": lambda text: "Sepal,,Petal,,Kind\n" + text,
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "empty columns": each_line(lambda line: f",{line},,"),
    "footnote": lambda text: text + "\nSource: our own count\n",
    "totals": lambda text: text + "Total" + "," * text.split()[0].count(",") + "\n",
    "two files joined": lambda text: text + text.split()[0] + "\n",
    "case": shout_last_row,
    "pandas index": lambda text: "".join(
        f"{i - 1 if i else ''},{line}\n" for i, line in enumerate(text.splitlines())
    ),
    "R row names": lambda text: "".join(
        f'"{i}",{line}\n' if i else '"' + line.replace(",", '","') + '"\n'
        for i, line in enumerate(text.splitlines())
    ),
}


@pytest.mark.parametrize("name", ["golf", "iris", "penguins"])
@pytest.mark.parametrize("dress", DRESSES)
def test_same_as_the_clean_file(read, name, dress):
    assert contents(read(DRESSES[dress](text_of(name)))) == contents(mdtree.read(name))


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_table_needs_no_note(name):
    data = mdtree.read(name, regression=name == "rent")
    assert (len(data), data.notes) == (len(text_of(name).splitlines()) - 1, ())


def test_own_file_before_bundled_table_but_not_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("golf").write_text(text_of("xor"))
    Path("iris").mkdir()
    assert (len(mdtree.read("golf")), len(mdtree.read("iris"))) == (4, 150)
    with pytest.raises(MdtreeError, match="no file penguins.csv.*did you mean 'penguins'"):
        mdtree.read("penguins.csv")


def test_a_title_as_wide_as_the_table(read):
    assert read("Heights, spring\n\nx,kind\n1,Y\n2,N\n").names == ["x"]


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text_of("golf").encode())))
    assert cli("fit", "-") == cli("fit", "golf")


def test_zero_and_one_are_classes_as_typed(read):
    data = read("x,class\n1,0\n2,1\n3,1\n")
    assert data.schema.classes == ("0", "1")
    assert str(mdtree.fit(data)) == "x <= 1.5: 0 (1 row)\nx > 1.5: 1 (2 rows)"


def test_none_is_a_value_like_any_other(read):
    cells = ["None", "Some", "", "?", "null", "N/A", "Some"]
    assert values(read(column_file(cells))) == [c if c.strip("?") else None for c in cells]


def test_na_is_unknown_among_numbers(read):
    assert values(read(column_file(["1", "NA", "N/A", "NaN", "2"]))) == [1, None, None, None, 2]
    assert read("x,class\n1,0\n2,NaN\n3,1\n").labels == ["0", "1"]


def test_the_commonest_spelling_stands(read):
    data = read(column_file(["light  RAIN", "fog", "Light rain", "Light rain", "fog.", "ｆｏｇ"]))
    assert data.schema.attributes[0].values == ("Light rain", "fog")
    assert "'light  RAIN' as 'Light rain'" in data.notes[0]


@pytest.mark.parametrize(
    "cells, separator, expected",
    [
        (["1,234.5", "1,234", "7"], ",", [1234.5, 1234, 7]),
        (["1.234,5", "1.234", "7"], ";", [1234.5, 1234, 7]),
        (["1,234,567", "1,234"], ",", [1234567, 1234]),
        (["1 234,5", "1\xa0000"], ";", [1234.5, 1000]),
        (["1,234", "2,500"], ";", [1.234, 2.5]),
        (["1.234", "2.500"], "\t", [1.234, 2.5]),
        (["101.125", "300"], ",", [101.125, 300]),
        (["$1,200", "$950"], ",", [1200, 950]),
        (["12%", "7.5 %"], ",", [12, 7.5]),
        (["$5", "-$1,200.50"], ",", [5, -1200.5]),
        (["\u22121.5", "１２", "+.5", "1E3"], ",", [-1.5, 12, 0.5, 1000]),
        (["1_000", "2_000"], ",", ["1_000", "2_000"]),
        (["2", "3", "4", "5more"], ",", ["2", "3", "4", "5more"]),
        (["1", "few", "many"] * 3, ",", ["1", "few", "many"] * 3),
    ],
)
def test_numbers(read, cells, separator, expected):
    assert values(read(column_file(cells, separator))) == expected


def test_other_columns_settle_the_decimal_mark(read):
    assert read("mass;bill;class\n3.750;39,1;A\n950;40;B\n").rows == [(3750, 39.1), (950, 40)]
    assert read('mass,bill,class\n"3,750",39.1,A\n950,40,B\n').rows == [(3750, 39.1), (950, 40)]


@pytest.mark.parametrize(
    "content, message",
    [
        (column_file([*range(20), "n.d."]), "row 22, column 'x': 'n.d.' is a word.*--categorical"),
        (column_file([1, 2, 3] * 9 + ["3x"]), "row 29, column 'x': '3x' is a word"),
        (column_file([1.5, 2.5, "-", "-"] * 3 + [1.5]), "row 4, column 'x': '-' is a word"),
        (column_file([0.5, 0.7, "<0.1"]), "'<0.1' is a word"),
        ("a,class\nr,Y\ng,N\nb\n", "row 4 ends after column 1"),
        ("a,class\n1,2,Y\n", "row 2 has a value in column 3"),
        (column_file([*range(20), "1_000"]), "'1_000' is a word"),
        (column_file([f"{n} kg" for n in range(20)]), "'0 kg' is a number with a unit"),
        (column_file([1, "-inf"]), "row 3, column 'x': '-inf' is infinite"),
        (column_file([1, "1e999"]), "'1e999' is infinite"),
        (column_file(["1,234", 950]), "row 2, column 'x': '1,234' could hold decimals or thous"),
        (column_file([0.5, "1,234"]), "'1,234' could hold decimals or thousands"),
        (column_file([0.5, "1,5"]), "row 3, column 'x': '1,5' has a decimal comma"),
        (column_file(["12%", 0.5]), "'0.5' is not written like the column's percentages"),
        ("a,b,class\n1,2,Y\n\n3,N\n5,6,N\n", "row 4 ends after column 2"),
        ("a,b,class\n1,2,Y\n5,6,N\n3\n", "row 4 ends after column 1"),
        ("a;b;c\n1;2;A\n2;3;A\n5;6;B\n6;7;B\n3,5,4,A\n", "row 6 ends after column 1"),
        ("a,b,class\n1,2,Y\n3,4,5,N\n5,6,N\n", "row 3 has a value in column 4"),
        ('a,class\n1,Y\n2,"N\n3,Y\n', 'row 3 has a " that is not closed'),
        pytest.param(f"a,class\n1,Y\n{'x' * 140_000},N\n", "row 3 has a cell of over", id="long"),
        ("a,b,a,class\n1,2,3,Y\n", "columns 1 and 3 are each named 'a'"),
        (" \n\n", "empty"),
        (",' ',,", "empty"),
        ("a,class\n", "no rows"),
        ("a\n1\n2\n", "two columns or more"),
        ("a,b,notes\n1,Y,\n2,N,\n", "'notes', is empty.*--target"),
        ("a,class\n1,Y\n2,é\n".encode("cp1252"), "row 3 is not UTF-8.*--encoding"),
        ("a,class\n1,Y\n".encode("utf-16"), "--encoding"),
        ("a,class\n1,Y\n".encode("utf-16-le"), "--encoding"),
        (b"PK\x03\x04\x14\x00", "workbook.*save it as .xlsx or CSV"),
        ('[\n  {"a": 1}\n]', "JSON"),
    ],
)
def test_a_message_names_the_cause(read, content, message):
    with pytest.raises(MdtreeError, match=f"table.csv: .*{message}"):
        read(content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_encoding(read, encoding):
    assert read("a,class\n1,Y\n2,é\n".encode(encoding), encoding=encoding).labels == ["Y", "é"]


def test_choosing_columns(read):
    data = mdtree.read("penguins", target="SEX", ignore="island,Body mass g", categorical=["year"])
    assert (data.schema.target, len(data.names), len(data)) == ("sex", 5, 333)
    assert data.schema.attributes[3].values == ("2007", "2008", "2009")
    assert mdtree.read("golf", ignore=["Class"]).schema.target == "Windy"
    assert values(read(column_file([*range(20), "n.d."]), categorical="x"))[-1] == "n.d."


@pytest.mark.parametrize(
    "options, message",
    [
        ({"target": "Clas"}, "no column 'Clas' for --target; did you mean 'Class'"),
        ({"ignore": ["Wind"]}, "for --ignore; did you mean 'Windy'"),
        ({"target": "Class", "ignore": ["Class"]}, "take it out of --ignore"),
        ({"encoding": "utf-9"}, "no encoding 'utf-9'"),
    ],
)
def test_a_wrong_option(options, message):
    with pytest.raises(MdtreeError, match=message):
        mdtree.read("golf", **options)


def test_rows_without_a_class_are_counted_for_library_and_command(read, cli, tmp_path):
    with pytest.warns(UserWarning, match="left out 2 rows with no value in 'class': rows 3, 5"):
        assert values(read("x,class\n1,Y\n2,\n3,N\n4,?\n")) == [1, 3]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert cli("fit", tmp_path / "table.csv")[2].count("left out 2 rows") == 1


@pytest.mark.parametrize("name", sorted({*bundled_names()} - {"rent"}))
def test_a_file_with_no_header_keeps_its_first_row(read, name):
    text = text_of(name).partition("\n")[2]
    with pytest.raises(MdtreeError, match="row 1 .* looks like data.*--no-header"):
        read(text)
    data = read(text, header=False)
    assert (data.rows, data.names[0]) == (mdtree.read(name).rows, "x1")


@pytest.mark.parametrize("text", ["g,N\nr,Y\nr,Y\n", "g,N\n" + "r,Y\n" * 6])
def test_a_first_row_that_could_be_either_is_mentioned(read, text):
    assert "--no-header" in read(text).notes[0]


@pytest.mark.parametrize("names", ["2019,2020,2021,2022,kind", "0,1,2,3,4", "a,b,c,d,setosa"])
def test_names_that_look_like_data(read, names):
    text = names + "\n" + text_of("iris").partition("\n")[2]
    for header in (None, True):
        try:
            assert read(text, header=header).names == names.split(",")[:4]
        except MdtreeError as error:
            assert header is None and "--header" in str(error)


def test_public_files_with_and_without_their_headers(reference, read):
    for path in sorted(reference.glob("data/*/*.csv")):
        lines = path.read_text(encoding="utf-8").splitlines()
        data = mdtree.read(path)
        assert (len(data), data.notes) == (len(lines) - 1, ())
        with pytest.raises(MdtreeError, match="--no-header"):
            read("\n".join(lines[1:500]))


PIECES = [*",,,;\t\n\n\n\"' ?%{}\\.-$", "1", "2.5", "1,234", "x1", "Y", "NA", "inf", "Total", "²"]
STARTS = ["", "x1,class\n", "@relation r\n@attribute ", "@attribute x1 real\n@data\n"]


@settings(max_examples=500)
@given(
    st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES)), st.sampled_from([None, True, False])
)
def test_any_text_is_read_or_refused_in_one_line(start, pieces, header):
    schema = mdtree.Dataset([[1]], ["Y"]).schema
    content = (start + "".join(pieces)).encode()
    for is_training in (True, False):
        try:
            table = parse(content, ReadingOptions(header=header), None if is_training else schema)
            if is_training:
                data = training_set(table, ReadingOptions())
                assert len(data.rows) == len(data.labels) > 0
            else:
                assert len(rows_in(schema, table)) == len(labels_in(schema, table)) > 0
        except MdtreeError as error:
            assert "\n" not in str(error)


def test_the_work_grows_in_step_with_the_columns(read, tmp_path):
    """The calls are counted, since timing is not reliable. 1.234 consults other columns."""

    def calls(width):
        names = "".join(f"a{i},b{i}," for i in range(width))
        text = f"{names}n,class\n{'1.234,Low,' * width}1,a\n{'2.345,Hi,' * width}NA,b\n"
        with cProfile.Profile() as profile:
            read_rows(tmp_path / "table.csv", read(text, header=True).schema)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(400) < 4.5 * calls(100)


def test_a_plain_table_imports_nothing_that_is_slow_to_start():
    program = (
        "import sys, mdtree; before = set(sys.modules); mdtree.read('iris'); "
        "print(*{'datetime', 'statistics'} & before, *set(sys.modules) - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == []
