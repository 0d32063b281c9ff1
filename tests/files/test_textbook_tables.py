"""Small tables as teachers type them, and as R and pandas write them. A slash parts the rows."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mdtree
from mdtree import MdtreeError
from mdtree.files import parse
from mdtree.files.options import ReadingOptions

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def read(tmp_path):
    def read_rows(text, **options):
        (tmp_path / "table.csv").write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return mdtree.read(tmp_path / "table.csv", **options)

    return read_rows


@pytest.mark.parametrize(
    "text",
    [
        "A,B,class / a,p,N / b,q,Y",
        "a,b,class / a,p,N / b,q,Y",
        "A,B,class / a,p,N / a,p,N / b,q,N / b,q,Y / b,r,Y / b,r,Y",
        "a,class / a,Y / a,Y / a,N / b,N",
        "x,y / 1,Y / 2,Y / 3,N",
        "x,class / 1,Y / 1,N",
        "Na,K,type / 13.6,0.1,A / 13.9,0.5,B",
        "age,weight,smoker,ill / 30,70,smoker,Y / 41,82,never,N",
        "x,class / " + " / ".join(f"{x},{'NY'[x > 4]}" for x in range(10)),
        "a,b,class / +++,---,+++ / ---,+++,--- / +++,+++,---",
        "damage,cost,class / partial,1,Y / none,0,N / Total,9,N",
    ],
)
def test_every_row_is_read_without_a_note(read, text):
    names, *rows = text.split(" / ")
    data = read(text)
    assert (data.names, len(data), data.notes) == (names.split(",")[:-1], len(rows), ())


def test_a_line_of_dashes_is_not_taken_for_more_names(read):
    rows = " / ".join(f"{x / 2},{x % 3}.5,{'NY'[x > 4]}" for x in range(12))
    data = read(f"height,width,class / ---,---,--- / {rows}")
    assert (len(data), data.notes) == (12, ())


@pytest.mark.parametrize(
    "text",
    [
        "x,y / r,Y / r,Y / g,N",
        "A,B,Y / a,p,N / a,p,N / b,q,Y",
        "A,B,F / T,T,F / T,F,T / F,T,T / F,F,F",
        "A,B,C / a,b,c / b,a,a / c,c,b",
    ],
)
def test_lettered_columns_are_read_with_a_note(read, text):
    data = read(text)
    assert len(data) == text.count(" / ") and "--no-header" in data.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-01,Y / 2024-01-02,N",
        "a,b,Y / a,b,N / b,a,Y",
        "1,2,Y / 3,4,N / 5,6,N",
        "1,,,,Y / 1,2,3,4,N / 2,3,4,5,Y",
        "Sunny,Hot,No / sunny,hot,no / rain,mild,yes",
        "NA,NA,NA,Rare / 1.5,2.5,1,Adelie / 3.5,4.5,2,Gentoo",
    ],
)
def test_a_first_row_of_data_is_refused(read, text):
    with pytest.raises(MdtreeError, match="row 1 .* looks like data.*--no-header"):
        read(text)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(["abc", "xy", "AB", "YN", "012"]), min_size=2, max_size=3), st.data()
)
def test_a_small_table_with_no_header_never_loses_a_row_silently(alphabets, data):
    rows = data.draw(st.lists(st.tuples(*map(st.sampled_from, alphabets)), min_size=2, max_size=5))
    try:
        said = parse("\n".join(map(",".join, rows)).encode(), ReadingOptions()).notes
    except MdtreeError as error:
        said = [str(error)]
    assert "--no-header" in " ".join(said)


@pytest.mark.parametrize(
    "text",
    [
        '"","x","y","class" / "1",1.5,2,"a" / "2",2.5,3,"b"',  # write.csv
        '"";"x";"y";"class" / "Fiat 128";1,5;2;"a" / "Valiant";2,5;3;"b"',  # write.csv2
        '"x" "y" "class" / "7" 1.5 2 "a" / "3" 2.5 3 "b"',  # write.table
        '"x" "y" "class" / "Fiat 128" 1.5 2 "a" / "Valiant" 2.5 3 "b"',
        ",x,y,class / 8,1.5,2,a / 0,2.5,3,b",  # to_csv
        "# typed by me, today, in class / # second try / x,y,class / 1.5,2,a / 2.5,3,b",
        "Week 3, Monday, group 2 /  / x,y,class / 1.5,2,a / 2.5,3,b",
    ],
)
def test_row_labels_and_titles_are_left_out(read, text):
    data = read(text)
    assert (data.names, data.rows, data.labels) == (["x", "y"], [(1.5, 2), (2.5, 3)], ["a", "b"])


@pytest.mark.parametrize(
    "text",
    [
        "age,height / 25,170,Y / 31,181,N / 47,165,N",
        '"age","height" / 25,170,"Y" / 31,181,"N"',
        "day,height" + "".join(f" / {n},170,Y" for n in range(1, 10)),
    ],
)
def test_a_forgotten_last_name_does_not_shift_the_columns(read, text):
    with pytest.raises(MdtreeError, match="row 2 has a value in column 3"):
        read(text)


def test_a_column_with_no_name_is_pointed_out(read):
    text = ",x1,class / 0,1.5,a / 1,2.5,a / 0,3,b"  # pandas, after concat
    assert "--ignore column1" in read(text).notes[0]
    assert read(text, ignore="column1").names == ["x1"]
    assert read(",,class / 1.5,2,Y / 3,4,N").names == ["column1", "column2"]


def test_spacing_counts_only_between_digits(read):
    data = read("age,class / <= 30,Y / <=30,Y / 1 1/2,N / 11/2,N")
    assert data.schema.attributes[0].values == ("<= 30", "1 1/2", "11/2")


def test_a_short_column_of_numbers_with_units_is_not_taken_for_categories(read):
    with pytest.raises(MdtreeError, match="'125K' is a number with a unit"):
        read("income,class / 125K,N / 100K,N / 70K,N / 120K,N / 95K,Y / 60K,N")


@pytest.mark.parametrize("cell", ["{}", "D{}"])
def test_a_short_table_that_may_number_its_rows_gets_a_note(read, cell):
    rows = [f"{cell.format(n)},{'ab'[n % 2]},{'NY'[n > 2]}" for n in range(1, 7)]
    assert "--ignore 'Day'" in read(" / ".join(["Day,sky,class", *rows])).notes[0]


def test_a_second_row_of_names_is_pointed_out(read):
    data = read("Q1,Q2 / Your pet,Happy" + " / cat,yes / dog,no" * 6)
    assert "row 2 may be more names" in data.notes[0]


@pytest.mark.parametrize("rows", ["d,d,d / ,,class", "sun rain,c,y n / meta,,class", "d,c,d / ,,"])
def test_oranges_declarations_are_not_taken_for_data(read, rows):
    with pytest.raises(MdtreeError, match="Orange.*--header"):
        read(f"sky,x,play / {rows} / sun,1,y / rain,2,n".replace(",", "\t"))


def test_data_that_looks_like_oranges_declarations_is_kept(read):
    assert read("q1,q2 / c,d /  / a,b", header=True).labels == ["d", "b"]
