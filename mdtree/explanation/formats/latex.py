"""A document as LaTeX, for pdflatex, lualatex or xelatex."""

import re
import unicodedata
from collections.abc import Sequence

from mdtree.explanation import blocks
from mdtree.explanation.formats import template
from mdtree.explanation.formats.text import Writer
from mdtree.explanation.notation import LOWERED, RAISED, SYMBOLS, as_latex
from mdtree.show.text import one_line

SECTIONS = {1: "section", 2: "subsection", 3: "subsubsection"}
EQUATION = "\n\\begin{equation*}"  # after a blank line, this would leave a gap
TABLE_WIDTH = 96  # about how many characters of a table fit across the page

ESCAPES = {character: f"\\{character}" for character in "#$%&_{}"}
ESCAPES |= {"[": "{[}", "]": "{]}", "*": "{*}"}  # after a line break, these would be its options
NAMES = "backslash asciitilde asciicircum less greater bar quotedbl asciigrave quotesingle"
ESCAPES |= {sign: f"\\text{name}{{}}" for sign, name in zip("\\~^<>|\"`'", NAMES.split())}
ESCAPES |= {symbol: f"${spelling}$" for symbol, (spelling, _) in SYMBOLS.items()}
ESCAPES |= {"Σ": r"$\Sigma$"}
ESCAPES |= {small: rf"\textsubscript{{{usual}}}" for usual, small in LOWERED.items()}
ESCAPES |= {small: rf"\textsuperscript{{{usual}}}" for usual, small in RAISED.items()}
GREEK = "beta zeta eta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi psi omega Omega"
ESCAPES |= {letter: f"$\\{name}$" for letter, name in zip("βζηικλμνξπρστυφψωΩ", GREEK.split())}


def latex_form(title: str, body: Sequence[blocks.Block]) -> str:
    """Return a document as a whole LaTeX file."""
    has_tikz = any(isinstance(block, blocks.Figure) and block.tikz for block in body)
    preamble = template("preamble.tex") + ("\n\\usepackage{tikz}" if has_tikz else "")
    parts = [rf"{{\LARGE\bfseries {escape(title)}\par}}", *map(block_latex, body)]
    text = "\n\n".join(filter(None, parts)).replace("\n" + EQUATION, EQUATION)
    return preamble + "\n\n" + environment("document", text)


def block_latex(block: blocks.Block) -> str:
    """Return one block as LaTeX."""
    match block:
        case blocks.Heading(text, level):
            return rf"\{SECTIONS[level]}*{{{inline(text)}}}"
        case blocks.Paragraph(text, aside):
            return rf"{{\footnotesize {inline(text)}\par}}" if aside else inline(text)
        case blocks.Items(items, numbered):
            body = "\n".join(rf"\item {inline(item)}" for item in items)
            return environment("enumerate" if numbered else "itemize", body) if items else ""
        case blocks.Formula(number=number):
            tag = rf" \tag{{{number}}}" if number else ""
            return environment("equation*", aligned(block) + tag)
        case blocks.Table():
            return table_latex(block)
        case blocks.Figure(caption, tikz=tikz, address=address) if tikz or address:
            picture = tikz or rf"\fitted{{{address}}}"
            return environment("center", f"{picture}\n\n\\nopagebreak{{\\small {escape(caption)}}}")
        case blocks.Preformatted(text) | blocks.Figure(text=text):
            return preformatted(text) if text else ""
        case blocks.Space(lines):
            return rf"\vspace*{{{lines}\baselineskip}}"


def environment(name: str, body: str, options: str = "") -> str:
    """Return some LaTeX between the begin and the end of an environment."""
    return f"\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}"


def aligned(formula: blocks.Formula) -> str:
    """Return the lines of a formula, lined up at their equals signs."""
    lines = [f"{as_latex(left)} &{as_latex(right)}".strip() for left, right in formula.halves()]
    if len(lines) == 1:
        return as_latex(formula.lines[0])
    return environment("aligned", " \\\\\n".join(lines))


def table_latex(table: blocks.Table) -> str:
    """Return a table, with rules above and below it and under its header."""
    header, *rows = (" & ".join(map(inline, row)) + r" \\" for row in [table.header, *table.rows])
    is_long = len(rows) > 16  # only such a table may break across pages
    rule = r"\midrule\endhead" if is_long else r"\midrule"
    body = "\n".join([r"\toprule", header, rule, *rows, r"\bottomrule"])
    grid = environment("longtable" if is_long else "tabular", body, f"{{{column_formats(table)}}}")
    return f"{{\\small\n{grid}}}" if is_long else environment("center", f"\\small\n{grid}")


def column_formats(table: blocks.Table) -> str:
    """Return the format of a table's columns. If the page is too narrow, the widest ones wrap."""
    sizes = Writer().widths(table)
    limit = max(sizes)
    while limit > 4 and sum(min(size, limit) + 3 for size in sizes) > TABLE_WIDTH:
        limit -= 1
    width = rf"\arraybackslash}}p{{{limit / TABLE_WIDTH:.2f}\linewidth}}"
    wrapping = {"l": r">{\raggedright" + width, "r": r">{\raggedleft" + width}
    return "".join(wrapping[s] if size > limit else s for size, s in zip(sizes, table.sides))


def preformatted(text: str) -> str:
    """Return lines in a typewriter font. The verbatim environment could not wrap a long line."""
    lines = [escape(line).replace(" ", "\\ ") for line in text.split("\n")]
    body = "\n".join(rf"\hangindent=4em\mbox{{}}{line}\par" for line in lines)
    return environment("flushleft", "\\small\\ttfamily\\setlength\\parskip{0pt}\n" + body)


def inline(text: blocks.Inline) -> str:
    """Return a line of text as LaTeX."""
    if isinstance(text, blocks.Math):
        return f"${as_latex(text.source)}$"
    if isinstance(text, blocks.Strong):
        return rf"\textbf{{{escape(text.text)}}}"
    return escape(text) if isinstance(text, str) else "".join(map(inline, text))


def escape(text: str) -> str:
    r"""Return text in a form that LaTeX will show as it is.

    >>> print(escape("R&D <5 é 字"))
    R\&D \textless{}5 é \uni{5B57}{字}
    """
    letters = unicodedata.normalize("NFC", one_line(text))
    escaped = "".join(ESCAPES.get(letter) or protected_letter(letter) for letter in letters)
    return re.sub(r"([-,])(?=\1)", r"\1\\/", escaped)  # or two hyphens would join into a dash


def protected_letter(letter: str) -> str:
    """Return a character, inside the preamble's uni command if the font may not have it."""
    is_safe = letter.isascii() or "À" <= letter <= "ÿ"
    return letter if is_safe else rf"\uni{{{ord(letter):04X}}}{{{letter}}}"
