"""Finding fonts for users' labels. A PNG or a PDF would show a box for each letter with no font."""

import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec

from mdtree.errors import MdtreeError, require_extra


def require_no_missing(letters: set[str]) -> None:
    """Refuse to draw if there are letters that no font has."""
    if letters:
        raise MdtreeError(
            f"no installed font has the letter {min(letters)} (U+{ord(min(letters)):04X}) of a "
            "label; install a font for that script, such as one of the Noto fonts, or write an .svg"
        )


def unusual_letters(text: str) -> set[str]:
    """Return the visible characters of a text that are beyond Latin-1, so a font may lack them."""
    return {letter for letter in set(text) if letter > "ÿ" and letter.isprintable()}


def require_system_fonts(text: str) -> None:
    """Refuse a text that Graphviz cannot draw. Windows and macOS have fonts for every script."""
    letters = unusual_letters(text)
    if not letters or sys.platform != "linux":
        return
    if program := shutil.which("fc-list"):  # it prints ranges of character codes, such as 20-7e
        listed = subprocess.run([program, "--format=%{charset} "], capture_output=True).stdout
        for codes in (codes.split(b"-") for codes in set(listed.split())):
            low, high = int(codes[0], 16), int(codes[-1], 16)
            letters = {letter for letter in letters if not low <= ord(letter) <= high}
        require_no_missing(letters)
    elif find_spec("matplotlib"):
        require_no_missing(fallback_fonts(text)[1])


def fallback_fonts(text: str) -> tuple[list[str], set[str]]:
    """Return the fonts that matplotlib needs beside its own, and the letters that no font has."""
    fonts = require_extra("matplotlib.font_manager", "figures")
    usual = fonts.get_font(fonts.findfont(fonts.FontProperties()))
    families, letters = [], {c for c in unusual_letters(text) if not usual.get_char_index(ord(c))}
    for path in sorted(fonts.findSystemFonts()) if letters else []:
        with suppress(OSError, RuntimeError):  # matplotlib cannot use every kind of font file
            font = fonts.get_font(path)
            found = {letter for letter in letters if font.get_char_index(ord(letter))}
            has_only_boxes = "lastresort" in font.postscript_name.lower()
            if found and not has_only_boxes:
                fonts.fontManager.addfont(path)
                families.append(font.family_name)
                letters -= found
    return families, letters
