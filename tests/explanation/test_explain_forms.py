"""One document in four forms: users' text stays text, LaTeX compiles, and the page stands alone."""

import io
import os
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest

from mdtree import Dataset, MdtreeError, explain, read
from mdtree.explanation.blocks import Figure, Formula, Items, Paragraph, Preformatted, Space
from mdtree.explanation.document import Document
from mdtree.explanation.wording import prose
from mdtree.fitting.options import ALGORITHMS

COLUMN = '6" pipe\\'
CLASSES = ["R&D", "<5", "&lt;", "a:b", "50%_x"]


def awkward(algorithm="id3", **options):
    rows = [[i + j / 4, (i * 2 + j) % 5] for i in range(5) for j in range(2)]
    data = Dataset(rows, [label for label in CLASSES for _ in "12"], [COLUMN, "$x^{2}~|#[*]"])
    return explain(data, algorithm, **options)


def shown_by_a_browser(page):
    return unescape(re.sub("<[^>]*>", "", page))


def test_awkward_names_in_text():
    assert all(name in str(awkward()) for name in [COLUMN, *CLASSES])


def test_awkward_names_in_markdown():
    page = awkward().render("md")
    assert r'| 6" pipe\\ | \$x\^{2}\~\|\#\[\*\] |' in page
    assert all(f"| {name} |" in page for name in [r"R\&D", r"\<5", r"\&lt;", r"a\:b", r"50%\_x"])


def test_awkward_names_in_html():
    page = awkward(nodes=1).render("html")
    assert all(name in shown_by_a_browser(page) for name in [COLUMN, *CLASSES])
    assert "<5" not in page
    assert "&amp;lt;" in page


def test_markdown_keeps_a_list_mark_and_a_fence_as_text():
    page = Document("t", [Paragraph("1. <b>"), Items(["- x"]), Preformatted("```")]).render("md")
    assert page == "# t\n\n1\\. \\<b\\>\n\n- \\- x\n\n````text\n```\n````\n"


def test_control_characters_are_spelt_out():
    document = explain(Dataset([["a\x1b[2J"], ["b\nc"]], ["x\ty", "z"]))
    for form in "txt", "md", "tex":
        assert not re.search("[\x1b\t]|b\nc", document.render(form))


def compiled(document, folder):
    """The text of the PDF that pdflatex makes, and its log."""
    if not shutil.which("pdflatex") or not shutil.which("pdftotext"):
        pytest.skip("needs pdflatex and pdftotext")
    document.save(folder / "notes.tex")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "notes.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, encoding="latin-1")
    assert log.returncode == 0, log.stdout[-1500:]
    text = subprocess.check_output(["pdftotext", "-layout", "notes.pdf", "-"], cwd=folder)
    return text.decode(), log.stdout


def test_latex_compiles_for_every_algorithm_and_any_alphabet(tmp_path):
    documents = [awkward(name, nodes=1, significance=0.9) for name in ALGORITHMS]
    documents += [awkward(prune=way) for way in ("cost-complexity", "error-based")]
    documents += [awkward(criterion="weak-learning", nodes=1), awkward(predict=[None, 1])]
    foreign = Dataset([["Łódź"], ["天気"], ["😀"]], ["Größe", "λ", "Ж"], ["température"])
    documents.append(explain(foreign))
    blocks = [
        block for document in documents for block in document.blocks if type(block) is not Figure
    ]
    text, log = compiled(Document(COLUMN, [*blocks, Space()]), tmp_path)
    assert all(name in text for name in [COLUMN, *CLASSES, "$x^{2}~|#[*]"])
    assert all(word in text for word in ["température", "Größe", "ódź", "[U+5929]"])
    assert "Missing character" not in log


@pytest.fixture(scope="module")
def lac2_page():
    return explain(read("table-3.1"), "lac2").render("html")


def test_the_page_stands_alone(lac2_page):
    page = lac2_page
    images = re.findall('src="data:image/svg.xml;base64,([^"]*)"', page)
    assert len(images) == page.count("src=") == 4
    assert all(ElementTree.fromstring(b64decode(image)).tag.endswith("svg") for image in images)
    assert not re.search("<script|<link|href=|@import|url\\(", page)
    assert all(
        ElementTree.fromstring(m).tag == "math" for m in re.findall("<math>.*?</math>", page)
    )


@pytest.mark.parametrize("algorithm", ["lac1", "lac2"])
def test_only_the_root_has_a_second_picture_of_its_construction(algorithm):
    blocks = explain(read("iris"), algorithm, nodes=2).blocks
    assert sum(isinstance(block, Figure) and block.beside for block in blocks) == 3


def test_notes_keep_their_figures_in_a_folder(tmp_path):
    explain(read("golf"), max_depth=1).save(tmp_path / "week 5.md")
    links = re.findall(r"!\[.*\]\((.*)\)", (tmp_path / "week 5.md").read_text(encoding="utf-8"))
    assert links == [f"week-5-figures/figure-{n}.svg" for n in (1, 2)]
    assert b"Overcast" in (tmp_path / links[0]).read_bytes()
    text, log = compiled(explain(read("table-3.1"), "lac1"), tmp_path)
    assert "lines tried" in text and "Overfull" not in log


def test_the_page_in_a_browser(browser, lac2_page):
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.set_content(lac2_page)
    steps, figure = (
        page.locator(f".beside > {tag}").first.bounding_box() for tag in ("div", "figure")
    )
    assert figure["x"] >= steps["x"] + steps["width"] and figure["y"] < steps["y"] + 50
    assert not page.get_by_text("def pivot(").is_visible()
    page.get_by_role("button", name="4.6", exact=True).click()
    assert page.get_by_text("def pivot(").is_visible()


@pytest.mark.parametrize("has_dot", [False, True])
def test_a_page_without_the_figures_extra(has_dot, tmp_path):
    if has_dot and not shutil.which("dot"):
        pytest.skip("needs Graphviz's dot")
    command = ["-S", "-m", "mdtree", "explain", "table-3.1", "-o", tmp_path / "notes.html"]
    root, path = os.path.dirname(__file__) + "/../..", {} if has_dot else {"PATH": str(tmp_path)}
    subprocess.run([sys.executable, *command], check=True, cwd=root, env=os.environ | path)
    page = (tmp_path / "notes.html").read_text(encoding="utf-8")
    assert page.count("pip install") == 1
    assert "Y &lt;= 2.6" in page


def test_a_notebook_gets_part_of_a_page():
    fragment = Document(
        "t", [Formula([r"H = -\frac{5}{14} log_2 \frac{5}{14}"]), prose("Let $p_1$")]
    )._repr_html_()
    assert "<math" not in fragment  # JupyterLab would remove its tags
    assert "-5/14 log₂ 5/14" in fragment and "Let p₁" in fragment
    assert "<body>" not in fragment


def test_a_figure_in_each_form():
    figure = Figure("A grid", "<svg/>", r"\begin{tikzpicture}\end{tikzpicture}", ". . .")
    document = Document("t", [figure])
    assert '<img alt="A grid"' in document.render("html")
    assert r"\usepackage{tikz}" in document.render("tex")
    assert ". . ." in document.render("md")
    assert ". . ." in str(document)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_every_symbol_has_a_plain_spelling(encoding):
    for name in ALGORITHMS:
        document = explain(read("table-3.1"), name, significance=0.5, prune="cost-complexity")
        assert b"\\" not in document.text(encoding).encode(encoding)


def test_a_pipe_that_is_not_utf_8(tmp_path):
    table = tmp_path / "weather.csv"
    table.write_text("天気,class\nrain,Größe\nsun,b\n", encoding="utf-8")
    command = [sys.executable, "-m", "mdtree", "explain", table]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert all(word in output.decode("cp1252") for word in ["sum p_i log2", "Größe", r"\u5929"])


def test_print_on_a_stream_that_is_not_utf_8(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    print(explain(read("golf")), flush=True)
    assert b"sum p_i log2" in sys.stdout.buffer.getvalue()


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(MdtreeError, match=r"\.html"):
        Document("t", []).save(tmp_path / "notes.pdf")
