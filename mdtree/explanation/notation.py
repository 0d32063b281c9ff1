r"""Formulas are written once, in a little of LaTeX with real symbols, and read here into a tree.

The notation has {groups}, x_i, x^2, \frac{a}{b}, \sqrt{a} and \text{some words}. A single letter
is a variable and a longer word is a name, such as log. Spaces matter only to the text form.

>>> source = r"H = -Σ p_i log_2 p_i ≤ \frac{n + 1}{2}"
>>> as_text(source)
'H = -Σ pᵢ log₂ pᵢ ≤ (n + 1)/2'
>>> print(as_latex(source))
H = -\sum p_{i} \log_{2} p_{i} \le \frac{n + 1}{2}
>>> as_mathml("x^2")
'<mrow><msup><mi>x</mi><mn>2</mn></msup></mrow>'
"""

import re
from html import escape
from typing import NamedTuple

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
OPERATORS = {"log", "min", "max", "tan"}  # the names that LaTeX knows

TALL = re.compile(r"\(([^(){}]*(?:\\frac\{[^(){}]*\}\{[^(){}]*\}[^(){}]*)+)\)")
TALL_BRACKETS = {r"\left(": "(", r"\right)": ")"}  # those that grow to hold a fraction
COMMAND = r"\\left\(|\\right\)|\\text\{[^}]*\}|\\[a-z]+"
TOKEN = re.compile(COMMAND + r"|\d+(?:\.\d+)?(?:e[-+]\d+)?|[A-Za-z]+| +|.")
ARGUMENTS = {r"\frac": 2, r"\sqrt": 1}


class Part(NamedTuple):
    """A token with its arguments. The token is "{" for a group, "_", "^", or a command."""

    token: str
    parts: tuple["Part", ...] = ()


def parse(source: str) -> Part:
    """Return the tree of a formula. Brackets around a fraction become tall brackets."""
    tokens = TOKEN.findall(TALL.sub(r"{\\left(\1\\right)}", source))
    return parse_group(["}", *reversed(tokens)])


def parse_group(tokens: list[str]) -> Part:
    """Return the parts up to the next closing brace, taking tokens from the end of the list."""
    parts: list[Part] = []
    while (token := tokens.pop()) != "}":
        if token in "_^":
            parts.append(Part(token, (parts.pop(), parse_part(tokens.pop(), tokens))))
        else:
            parts.append(parse_part(token, tokens))
    return Part("{", tuple(parts))


def parse_part(token: str, tokens: list[str]) -> Part:
    """Return one part that starts with this token, taking its arguments from the list."""
    if token == "{":
        return parse_group(tokens)
    arguments = [parse_part(tokens.pop(), tokens) for _ in range(ARGUMENTS.get(token, 0))]
    return Part(token, tuple(arguments))


def as_text(source: str) -> str:
    """Return a formula as plain text."""
    return part_text(parse(source))


def as_latex(source: str) -> str:
    """Return a formula as LaTeX."""
    return re.sub(" +", " ", part_latex(parse(source))).strip()


def as_mathml(source: str) -> str:
    """Return a formula as MathML."""
    return part_mathml(parse(source))


def part_text(part: Part) -> str:
    """Return a part as plain text, with Unicode's small digits where they exist."""
    inner = list(map(part_text, part.parts))
    match part.token:
        case "{":
            return "".join(inner)
        case r"\frac":
            return "/".join(map(bracketed, inner))
        case r"\sqrt":
            return f"√({inner[0]})"
        case "_" | "^":
            small = LOWERED if part.token == "_" else RAISED
            if set(inner[1]) <= set(small):
                return inner[0] + "".join(small[character] for character in inner[1])
            return inner[0] + part.token + bracketed(inner[1])
    return text_argument(part.token) or TALL_BRACKETS.get(part.token, part.token)


def bracketed(term: str) -> str:
    """Return a term in brackets if it has a space or a slash, and otherwise as it is.

    >>> bracketed("Gain(S, A)"), bracketed("a + b")
    ('Gain(S, A)', '(a + b)')
    """
    return f"({term})" if re.search("[ /]", re.sub(r"\([^()]*\)", "", term)) else term


def text_argument(token: str) -> str:
    """Return the words inside a text command, or "" for any other token."""
    return token[6:-1] if token.startswith(r"\text{") else ""


def part_latex(part: Part) -> str:
    """Return a part as LaTeX."""
    token, inner = part.token, list(map(part_latex, part.parts))
    if token == "{":
        return "".join(inner)
    if token in "_^":
        return f"{inner[0].rstrip()}{token}{{{inner[1]}}}"
    if token in ARGUMENTS:
        return token + "".join(f"{{{argument}}}" for argument in inner)
    if token in SYMBOLS:
        return SYMBOLS[token][0] + " "
    if token.isalpha() and len(token) > 1:
        return f"\\{token} " if token in OPERATORS else rf"\mathrm{{{token}}}"
    if power := with_power_of_ten(token):
        return part_latex(power)
    return token


def with_power_of_ten(token: str) -> Part | None:
    """Return a number such as 2e-06 with its power of ten written out, or None for other tokens."""
    found = re.fullmatch(r"([\d.]+)e([-+]\d+)", token)
    return parse(f"{found[1]} × 10^{{{int(found[2])}}}") if found else None


ELEMENTS = {"_": "msub", "^": "msup", r"\frac": "mfrac", r"\sqrt": "msqrt"}


def part_mathml(part: Part) -> str:
    """Return a part as MathML."""
    token = part.token
    if token == "{":
        return f"<mrow>{''.join(mathml_row(part.parts))}</mrow>"
    if token in ELEMENTS:
        return f"<{ELEMENTS[token]}>{''.join(map(part_mathml, part.parts))}</{ELEMENTS[token]}>"
    if text_argument(token):
        return f"<mtext>{escape(text_argument(token)).replace(' ', '&nbsp;')}</mtext>"
    if token[0].isdigit():
        return part_mathml(power) if (power := with_power_of_ten(token)) else f"<mn>{token}</mn>"
    if token == "Σ":
        return '<mo largeop="false">∑</mo>'
    if token.isalpha() or token in "()[]|°/":  # as operators, brackets would stretch
        return f"<mi>{token}</mi>"
    return f"<mo>{escape(TALL_BRACKETS.get(token, token).replace('-', '−'))}</mo>"


def mathml_row(parts: tuple[Part, ...]) -> list[str]:
    """Return a group's parts as MathML, with spaces between factors but none after a sign."""
    row, before = [], "("
    for part in parts:
        if part.token.isspace():
            row.append('<mspace width="0.17em"></mspace>' if before[-1] not in ",=+-·×" else "")
            continue
        if row and row[-1].startswith("<mspace") and part.token in "=+-·×≤≥≈←<>":
            row.pop()
        is_sign = part.token == "-" and before in "(=,+-·×≤≥<>"
        row.append('<mo form="prefix">−</mo>' if is_sign else part_mathml(part))
        before = part.token
    return row
