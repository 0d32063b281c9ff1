"""Writing a number as text."""


def number_text(number: float) -> str:
    """Return the shortest text that reads back as exactly this number.

    >>> number_text(4.0), number_text(-0.0), number_text(0.000002)
    ('4', '0', '2e-06')
    """
    return repr(number + 0.0).removesuffix(".0")


def rounded(number: float, digits: int) -> float:
    """Return a number rounded to so many decimal places, or significant digits if that keeps more.

    >>> rounded(2.749512, 4), rounded(0.000123456, 4)
    (2.7495, 0.0001235)
    """
    return round(number, digits) if abs(number) >= 1 else float(f"{number:.{digits}g}")
