"""ARFF files as Weka writes them."""

import pytest

import mdtree
from mdtree import MdtreeError
from mdtree.data.schema import Attribute

HEADER = r"""% A comment, with an odd ' quote
@RELATION 'a relation'

@attribute 'pipe size'	NUMERIC [0, 10]  % a range
@attribute owner{'O\'Neil', "a, b", A, a, '?', '50\%', unused}
@attribute class {yes, never, no}
@DATA
"""


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        (tmp_path / "table.arff").write_text(text, encoding="utf-8")
        return mdtree.read(tmp_path / "table.arff", **options)

    return read_text


def test_declared_values_stay_apart_and_in_order(read):
    rows = r"""1.5,'O\'Neil',no
        % between rows
        ?, "a, b", yes % after a row

        3 a no
        4,'?',no
        5,?,yes
    """
    data = read(HEADER + rows)
    values = ("O'Neil", "a, b", "A", "a", "?", "50%", "unused")
    assert data.schema.attributes == (Attribute("pipe size"), Attribute("owner", values))
    assert data.schema.classes == ("yes", "never", "no")
    assert data.rows == [(1.5, "O'Neil"), (None, "a, b"), (3, "a"), (4, "?"), (5, None)]


def test_declared_numbers_are_categories_and_strings_are_as_written(read):
    header = "@relation r\n@attribute n {2,1}\n@attribute s string\n@attribute c {0,1}\n@data\n"
    data = read(header + "1,007,1\n2,7,0\n1,'A/5 21171',0\n1,a\u3000b,1\n2,NA,1\n")
    assert data.schema.attributes[1].values == ("007", "7", "A/5 21171", "a\u3000b", "NA")
    assert (data.rows[0], data.labels[0]) == (("1", "007"), "1")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "declaration, cell",
    [("", "2004-07-01T00:00:00"), ("'dd/MM/yyyy'", "01/07/2004"), ("yyyyMMdd", "20040701")],
)
def test_a_date_is_wekas_number(read, declaration, cell):
    header = f"@relation r\n@attribute d date {declaration}\n@attribute c {{a,b}}\n@data\n"
    data = read(f"{header}{cell},a\n{cell.replace('2004', '2005')},b\n")
    assert data.rows[0] == (1_088_640_000_000,)
    assert mdtree.fit(data).predict([["2004-08-01"], ["2005-06-01"]]) == ["a", "b"]
    with pytest.raises(MdtreeError, match="row 5, column 'd': 'soon' cannot be read as"):
        read(header + "soon,a\n")


@pytest.mark.parametrize(
    "text, message",
    [
        (HEADER + "{0 1, 2 no}", "row 8 is a sparse"),
        (HEADER + "1,A,no,{2}", "row 8 has an instance weight"),
        (HEADER + "1,A", "row 8 has 2 values"),
        (HEADER + "1,B,no", "row 8, column 'owner': 'B' is not declared"),
        (HEADER + "big,A,no", "row 8, column 'pipe size': 'big' is not a number"),
        (HEADER + "1,'A,no", "row 8 has a quote"),
        (HEADER, "no rows"),
        ("@relation r\n@attribute bag relational\n", "'relational' of attribute 'bag'"),
        ("@relation r\n@attribute x real\n", "no @data"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(MdtreeError, match=message):
        read(text)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_public_files_agree_with_their_csv_copies(reference):
    tables = {path.stem: mdtree.read(path) for path in reference.glob("j48/*.arff")}
    assert len(tables) == 14
    for name in ["numeric/diabetes", "numeric/glass", "mixed/vote", "mixed/labor"]:
        ours, copy = tables[name.split("/")[1]], mdtree.read(reference / f"data/{name}.csv")
        assert (ours.rows, ours.labels) == (copy.rows, copy.labels)
