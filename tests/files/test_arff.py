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


def test_declared_numbers_are_categories_and_so_are_strings_and_dates(read):
    header = "@relation r\n@attribute n {2,1}\n@attribute s string\n@attribute d date 'yyyy-MM'\n"
    data = read(header + "@attribute c {0,1}\n@data\n1,'a b',2004-07,1\n2,c,2004-08,0\n")
    assert data.rows == [("1", "a b", "2004-07"), ("2", "c", "2004-08")]
    assert data.labels == ["1", "0"]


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
