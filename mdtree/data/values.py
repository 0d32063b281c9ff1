"""Writing a number as text."""


def number_text(number: float) -> str:
    """Return the shortest text that reads back as exactly this number.

    >>> number_text(4.0), number_text(-0.0), number_text(0.000002)
    ('4', '0', '2e-06')
    """
    return repr(number + 0.0).removesuffix(".0")
