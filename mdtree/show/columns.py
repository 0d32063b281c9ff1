"""Lining up text in columns on a terminal, where some letters are twice as wide as others."""

import unicodedata


def padded(text: str, size: int, side: str) -> str:
    """Return text with spaces added to fill a column, aligned to the left or to the right."""
    room = " " * (size - width(text))
    return text + room if side == "l" else room + text


def width(text: str) -> int:
    """Return the columns that text takes on a terminal: two for a wide letter, none for an accent.

    >>> width("天気"), width("rain")
    (4, 4)
    """
    if text.isascii():
        return len(text)
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
