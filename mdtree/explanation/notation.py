r"""A formula is written once, in a little of LaTeX with real symbols, and turned into each form.

The notation has {groups}, x_i, x^2, \frac{a}{b}, \sqrt{a} and \text{some words}. A single letter
is a variable and a longer word is a name, such as log. Put a space after the minus of "a - b", and
none after the sign of "-b".

>>> source = r"H = -Σ p_i log_2 p_i ≤ \frac{n + 1}{2}"
>>> as_text(source)
'H = -Σ pᵢ log₂ pᵢ ≤ (n + 1)/2'
>>> print(as_latex(source))
H = -\sum p_i \log_2 p_i \le \frac{n + 1}{2}
>>> as_mathml("x^2")
'<mrow><msup><mi>x</mi><mn>2</mn></msup></mrow>'
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape

SYMBOLS = {  # each symbol's spelling in LaTeX's mathematics, and in ASCII
    "Σ": (r"\sum", "sum"),
    "·": (r"\cdot", "*"),
    "×": (r"\times", "x"),
    "−": ("-", "-"),
    "≤": (r"\le", "<="),
    "≥": (r"\ge", ">="),
    "≈": (r"\approx", "~"),
    "←": (r"\leftarrow", "<-"),
    "→": (r"\rightarrow", "->"),
    "…": (r"\dots", "..."),
    "°": (r"{}^\circ", " deg"),
    "√": (r"\surd", "sqrt"),
    "α": (r"\alpha", "alpha"),
    "γ": (r"\gamma", "gamma"),
    "δ": (r"\delta", "delta"),
    "Δ": (r"\Delta", "Delta "),
    "ε": (r"\varepsilon", "epsilon"),
    "θ": (r"\theta", "theta"),
    "χ": (r"\chi", "chi"),
}
LOWERED = dict(zip("0123456789ijr", "₀₁₂₃₄₅₆₇₈₉ᵢⱼᵣ"))
RAISED = dict(zip("0123456789-T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ"))
FUNCTIONS = {"log", "ln", "min", "max", "tan"}  # the names that LaTeX knows
ARGUMENTS = {r"\frac": 2, r"\sqrt": 1}  # how many each command takes
ELEMENTS = {"{": "mrow", "_": "msub", "^": "msup", r"\frac": "mfrac", r"\sqrt": "msqrt"}
MATHML = {  # the tokens that need an element of their own
    " ": '<mspace width="0.17em"></mspace>',
    "-": '<mo form="prefix">−</mo>',
    "Σ": '<mo largeop="false">∑</mo>',
    r"\left(": "<mo>(</mo>",
    r"\right)": "<mo>)</mo>",
}

COMMAND = r"\\left\(|\\right\)|\\text\{[^}]*\}|\\[a-z]+"
OPERATOR = r" ?[=+·×≤≥≈←<>,] ?| ?- "  # with its spaces, which only the text form needs
TOKEN = re.compile(rf"{COMMAND}|{OPERATOR}|\d+(?:\.\d+)?|[A-Za-z]+|.")
BRACKETED_FRACTION = re.compile(r"\(([^(){}]*(?:\\frac\{[^(){}]*\}\{[^(){}]*\}[^(){}]*)+)\)")


@lru_cache(1024)  # a formula is also turned into text to measure it
def as_text(source: str) -> str:
    """Return a formula as plain text."""
    return converted("{", iter(TOKEN.findall(source)), part_text)


def as_latex(source: str) -> str:
    """Return a formula as LaTeX. Only its symbols and its names need to change."""
    latex = "".join(map(token_latex, re.findall(rf"{COMMAND}|[A-Za-z]+|.", typeset(source))))
    return re.sub(" +(?=[ _^])", "", latex).strip()


def as_mathml(source: str) -> str:
    """Return a formula as MathML."""
    return converted("{", iter(TOKEN.findall(typeset(source))), part_mathml)


def typeset(source: str) -> str:
    r"""Return a formula with powers of ten written out, and tall brackets around fractions.

    >>> print(typeset(r"2e-06 (\frac{1}{2})"))
    2 × 10^{-6} {\left(\frac{1}{2}\right)}
    """
    source = re.sub(r"(?<=\d)e([-+]\d+)", lambda power: f" × 10^{{{int(power[1])}}}", source)
    return BRACKETED_FRACTION.sub(r"{\\left(\1\\right)}", source)


def token_latex(token: str) -> str:
    """Return one command, word or character as LaTeX."""
    if token in SYMBOLS:
        return SYMBOLS[token][0] + " "
    if token.isalpha() and len(token) > 1:
        return f"\\{token} " if token in FUNCTIONS else rf"\mathrm{{{token}}}"
    return token


def converted(token: str, rest: Iterator[str], write: Callable[[str, list[str]], str]) -> str:
    """Return the part of a formula that starts with a token, and goes on into the `rest`.

    A part is a group in braces, a command with its arguments, or a lone token. We convert the parts
    inside it first. Then `write` puts them together.
    """
    inner = [converted(next(rest), rest, write) for _ in range(ARGUMENTS.get(token, 0))]
    while token == "{" and (following := next(rest, "}")) != "}":
        if following in "_^":  # this joins the part before it to the part after it
            inner[-1] = write(following, [inner[-1], converted(next(rest), rest, write)])
        else:
            inner.append(converted(following, rest, write))
    return write(token, inner)


def part_text(token: str, inner: list[str]) -> str:
    """Return a part as plain text, with Unicode's small digits where they exist."""
    match token:
        case "{":
            return "".join(inner)
        case r"\frac":
            return "/".join(map(bracketed, inner))
        case r"\sqrt":
            return f"√({inner[0]})"
        case "_" | "^":
            small = LOWERED if token == "_" else RAISED
            if set(inner[1]) <= set(small):
                return inner[0] + "".join(small[character] for character in inner[1])
            return inner[0] + token + bracketed(inner[1])
    return token.removeprefix(r"\text{").removesuffix("}")


def bracketed(term: str) -> str:
    """Return a term in brackets if it has a space or a slash, and otherwise as it is.

    >>> bracketed("Gain(S, A)"), bracketed("a + b")
    ('Gain(S, A)', '(a + b)')
    """
    return f"({term})" if re.search("[ /]", re.sub(r"\([^()]*\)", "", term)) else term


def part_mathml(token: str, inner: list[str]) -> str:
    """Return a part as MathML."""
    if token in ELEMENTS:
        return f"<{ELEMENTS[token]}>{''.join(inner)}</{ELEMENTS[token]}>"
    if token in MATHML:
        return MATHML[token]
    if token.startswith(r"\text{"):
        return f"<mtext>{escape(part_text(token, [])).replace(' ', '&nbsp;')}</mtext>"
    if token[0].isdigit():
        return f"<mn>{token}</mn>"
    if token.isalpha() or token in "()[]|°/":  # as operators, brackets would stretch
        return f"<mi>{token}</mi>"
    sign = escape(token.strip().replace("-", "−"))
    return f'<mo form="infix">{sign}</mo>'  # so a + that starts a line keeps its spaces
