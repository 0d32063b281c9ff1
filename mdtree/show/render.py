"""Making picture files: their formats, the fonts that they need, and running Graphviz."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec

from mdtree.errors import MdtreeError, require_ending, require_extra

MOST_EDGES = 10_000  # Graphviz's time grows faster than the tree
PNG_SETTINGS = 'dpi=144; size="110,110";'  # sharp on a slide, yet never over 16,000 pixels a side


def format_of(path: str | os.PathLike[str]) -> str:
    """Return the kind of picture that a file's name asks for.

    >>> format_of("slides/Tree.PNG")
    'png'
    """
    return require_ending(path, ["svg", "png", "pdf"])


def require_few(count: int, most: int, things: str) -> None:
    """Refuse to draw a tree that would need more than `most` of something."""
    if count > most:
        raise MdtreeError(f"over {most:,} {things} are too many to draw; lower depth (--depth)")


def has_graphviz() -> bool:
    """Return whether this computer has a copy of Graphviz, and the package that writes DOT."""
    return bool(find_spec("graphviz") and (shutil.which("dot") or find_spec("pygraphviz")))


def render(dot: str, format: str) -> bytes:
    """Return the picture that Graphviz draws from DOT source. The `dot` program is tried first."""
    require_few(dot.count(" -> "), MOST_EDGES, "branches")
    if format != "svg":  # an SVG file is drawn with the fonts of whoever opens it
        refuse_letters(letters_graphviz_lacks(dot))
    if format == "png":
        dot = dot.replace("{", "{" + PNG_SETTINGS, 1)
    if not (program := shutil.which("dot")):
        return run_pygraphviz(dot, format)
    try:
        done = subprocess.run([program, f"-T{format}"], input=dot.encode(), capture_output=True)
        if done.returncode == 0:
            return done.stdout
        reason = " ".join(done.stderr.decode(errors="replace").split())
    except OSError as error:
        reason = f"it cannot start ({error.strerror})"
    raise MdtreeError(f"Graphviz's {program} failed; try reinstalling it: {reason}")


def run_pygraphviz(dot: str, format: str) -> bytes:
    """Return the picture that pygraphviz draws.

    On Linux, its old copy of Fontconfig prints a harmless warning about the system's newer
    settings. That comes from C code, so we can only hide it by redirecting file descriptor 2.
    """
    graph = require_extra("pygraphviz", "graphviz").AGraph(string=dot)
    if sys.platform != "linux":
        return bytes(graph.draw(format=format, prog="dot"))
    with open(os.dup(2), "wb") as standard_error, open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            return bytes(graph.draw(format=format, prog="dot"))
        finally:
            os.dup2(standard_error.fileno(), 2)


def refuse_letters(letters: set[str]) -> None:
    """Refuse to draw any letters that no font has. A PNG or a PDF would show each as a box."""
    if letters:
        raise MdtreeError(
            f"no installed font has the letter {min(letters)} (U+{ord(min(letters)):04X}) of a "
            "label; install a font for that script, such as one of the Noto fonts, or write an .svg"
        )


def unusual_letters(text: str) -> set[str]:
    """Return the visible characters of a text that are beyond Latin-1, so a font may lack them."""
    return {letter for letter in set(text) if letter > "ÿ" and letter.isprintable()}


def letters_graphviz_lacks(text: str) -> set[str]:
    """Return the letters that Graphviz has no font for. Windows and macOS have every script."""
    letters = unusual_letters(text)
    if not letters or sys.platform != "linux":
        return set()
    if not (program := shutil.which("fc-list")):
        return fallback_fonts(text)[1] if find_spec("matplotlib") else set()
    listed = subprocess.run([program, "--format=%{charset} "], capture_output=True).stdout
    for codes in set(listed.split()):  # each is a range of character codes, such as 20-7e
        ends = [int(code, 16) for code in codes.split(b"-")]
        letters = {letter for letter in letters if not ends[0] <= ord(letter) <= ends[-1]}
    return letters


def fallback_fonts(text: str) -> tuple[list[str], set[str]]:
    """Return the fonts that matplotlib needs beside its own, and the letters that no font has."""
    fonts = require_extra("matplotlib.font_manager", "figures")
    usual = fonts.get_font(fonts.findfont(fonts.FontProperties()))
    letters = {letter for letter in unusual_letters(text) if not usual.get_char_index(ord(letter))}
    families = []
    for path in sorted(fonts.findSystemFonts()) if letters else []:
        with suppress(OSError, RuntimeError):  # matplotlib cannot use every kind of font file
            font = fonts.get_font(path)
            found = {letter for letter in letters if font.get_char_index(ord(letter))}
            if found and "lastresort" not in font.postscript_name.lower():  # that has only boxes
                fonts.fontManager.addfont(path)
                families.append(font.family_name)
                letters -= found
    return families, letters
