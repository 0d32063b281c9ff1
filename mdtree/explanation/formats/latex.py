"""A document as LaTeX, for pdflatex, lualatex or xelatex."""

import re
import unicodedata
from collections.abc import Sequence

from mdtree.explanation.blocks import (
    Block,
    Figure,
    Formula,
    Heading,
    Inline,
    Items,
    Math,
    Paragraph,
    Preformatted,
    Space,
    Span,
    Strong,
    Table,
    spans,
)
from mdtree.explanation.formats.text import Writer
from mdtree.explanation.notation import LOWERED, RAISED, SYMBOLS, as_latex
from mdtree.show.text import one_line

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,array,booktabs,graphicx,iftex,longtable}
% \uni{0416}{...} is a letter that the font may lack. If it does, the letter's number is printed:
% then use lualatex or xelatex, and name a font that has it in \setmainfont and \setmonofont.
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
  \DeclareRobustCommand\uni[2]{\ifcsname u8:\detokenize{#2}\endcsname#2\else[U+#1]\fi}
\else
  \usepackage{fontspec}
  \DeclareRobustCommand\uni[2]{\iffontchar\font"#1 #2\else[U+#1]\fi}
\fi
\setlength\parindent{0pt}
\setlength\parskip{0.6em}
\raggedright
\makeatletter\@beginparpenalty=10000\makeatother% keep a table with the words that lead to it
\DeclareRobustCommand\_{\textunderscore\penalty9000\relax}% a long name may break, if it must"""
PICTURE = r"""
% \fitted{file} is a picture at 3/4 of its own size, or smaller if that would not fit the page.
\newcommand\fitted[1]{\sbox0{\includegraphics[scale=0.75]{#1}}%
  \ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
  \ifdim\ht0>0.8\textheight\resizebox{!}{0.8\textheight}{\usebox0}\else\usebox0\fi}"""

SECTIONS = {1: "section", 2: "subsection", 3: "subsubsection"}
EQUATION = "\n\\begin{equation*}"  # after a blank line, this would leave a gap
LINE = 96  # about how many characters of a table fit across the page

ESCAPES = {character: f"\\{character}" for character in "#$%&_{}"}
ESCAPES |= {"[": "{[}", "]": "{]}", "*": "{*}"}  # after a line break, these would be its options
ESCAPES |= {
    character: f"\\text{name}{{}}"
    for character, name in zip(
        "\\~^<>|\"`'",
        ["backslash", "asciitilde", "asciicircum", "less", "greater", "bar", "quotedbl"]
        + ["asciigrave", "quotesingle"],
    )
}
ESCAPES |= {symbol: f"${spelling}$" for symbol, (spelling, _) in SYMBOLS.items()}
ESCAPES |= {"Σ": r"$\Sigma$"}
ESCAPES |= {small: rf"\textsubscript{{{usual}}}" for usual, small in LOWERED.items()}
ESCAPES |= {small: rf"\textsuperscript{{{usual}}}" for usual, small in RAISED.items()}
GREEK = "beta zeta eta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi psi omega Omega"
ESCAPES |= {letter: f"$\\{name}$" for letter, name in zip("βζηικλμνξπρστυφψωΩ", GREEK.split())}


def latex_form(title: str, blocks: Sequence[Block]) -> str:
    """Return a document as a whole LaTeX file."""
    drawn = any(isinstance(block, Figure) and block.tikz for block in blocks)
    preamble = PREAMBLE + ("\n\\usepackage{tikz}" if drawn else "")
    preamble += PICTURE * any(isinstance(block, Figure) and block.address for block in blocks)
    parts = [rf"{{\LARGE\bfseries {escape(title)}\par}}", *map(block_latex, blocks)]
    body = "\n\n".join(filter(None, parts)).replace("\n" + EQUATION, EQUATION)
    return preamble + "\n\n" + environment("document", body)


def block_latex(block: Block) -> str:
    match block:
        case Heading(text, level):
            return rf"\{SECTIONS[level]}*{{{inline(text)}}}"
        case Paragraph(text, aside):
            return rf"{{\footnotesize {inline(text)}\par}}" if aside else inline(text)
        case Items(items, numbered):
            body = "\n".join(rf"\item {inline(item)}" for item in items)
            return environment("enumerate" if numbered else "itemize", body) if items else ""
        case Formula(number=number):
            tag = rf" \tag{{{number}}}" if number else ""
            return environment("equation*", aligned(block) + tag)
        case Table():
            return table(block)
        case Figure(caption, tikz=tikz, address=address) if tikz or address:
            picture = tikz or rf"\fitted{{{address}}}"
            return environment("center", f"{picture}\n\n\\nopagebreak{{\\small {escape(caption)}}}")
        case Preformatted(text) | Figure(text=text):
            return preformatted(text) if text else ""
        case Space(lines):
            return rf"\vspace*{{{lines}\baselineskip}}"


def environment(name: str, body: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}"


def aligned(formula: Formula) -> str:
    """Return the lines of a formula, lined up at their equals signs."""
    lines = [f"{as_latex(left)} &{as_latex(right)}".strip() for left, right in formula.halves()]
    if len(lines) == 1:
        return as_latex(formula.lines[0])
    return environment("aligned", " \\\\\n".join(lines))


def table(table: Table) -> str:
    header, *rows = (" & ".join(map(inline, row)) + r" \\" for row in [table.header, *table.rows])
    is_long = len(rows) > 16  # only such a table may break across pages
    rule = r"\midrule\endhead" if is_long else r"\midrule"
    body = "\n".join([r"\toprule", header, rule, *rows, r"\bottomrule"])
    grid = environment("longtable" if is_long else "tabular", body, f"{{{columns(table)}}}")
    return f"{{\\small\n{grid}}}" if is_long else environment("center", f"\\small\n{grid}")


def columns(table: Table) -> str:
    """Return the format of a table's columns. If the page is too narrow, the widest ones wrap."""
    cells = zip(table.header, *table.rows)
    sizes = [max(len(Writer().inline(cell)) for cell in column) for column in cells]
    limit = max(sizes)
    while limit > 4 and sum(min(size, limit) + 3 for size in sizes) > LINE:
        limit -= 1
    ragged = {"l": "raggedright", "r": "raggedleft"}
    return "".join(
        side
        if size <= limit
        else rf">{{\{ragged[side]}\arraybackslash}}p{{{limit / LINE:.2f}\linewidth}}"
        for size, side in zip(sizes, table.sides)
    )


def preformatted(text: str) -> str:
    """Return lines in a typewriter font. The verbatim environment could not wrap a long line."""
    lines = [escape(line).replace(" ", "\\ ") for line in text.split("\n")]
    body = "\n".join(rf"\hangindent=4em\mbox{{}}{line}\par" for line in lines)
    return environment("flushleft", "\\small\\ttfamily\\setlength\\parskip{0pt}\n" + body)


def inline(text: Inline) -> str:
    return "".join(map(span_latex, spans(text)))


def span_latex(span: Span) -> str:
    if isinstance(span, Math):
        return f"${as_latex(span.source)}$"
    return rf"\textbf{{{escape(span.text)}}}" if isinstance(span, Strong) else escape(span)


def escape(text: str) -> str:
    r"""Return text in a form that LaTeX will show as it is.

    >>> print(escape("R&D <5 é 字"))
    R\&D \textless{}5 é \uni{5B57}{字}
    """
    letters = unicodedata.normalize("NFC", one_line(text))
    escaped = "".join(ESCAPES.get(letter) or any_letter(letter) for letter in letters)
    return re.sub(r"([-,])(?=\1)", r"\1\\/", escaped)  # or two hyphens would join into a dash


def any_letter(letter: str) -> str:
    """Return a character, inside the preamble's uni command if the font may not have it."""
    is_safe = letter.isascii() or "À" <= letter <= "ÿ"
    return letter if is_safe else rf"\uni{{{ord(letter):04X}}}{{{letter}}}"
