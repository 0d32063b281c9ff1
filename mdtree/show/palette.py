"""A colour and a marker for each class, the same in every diagram and plot.

The colours are Paul Tol's, chosen for readers with colour blindness. The first three are dark,
light and middling, so that they differ in grey too.
Colour is never the only sign: a diagram names each class, and a plot gives it a shape.
"""

COLOURS = [
    *["#004488", "#ddaa33", "#bb5566"],
    *["#88ccee", "#117733", "#ee7733", "#aa4499", "#44aa99", "#882255", "#999933", "#ffaabb"],
]
MARKERS = "o^sDvPX*<>"  # with 11 colours, 110 classes pass before a pairing comes round again

INK, GREY, FAINT, PAPER = "#222222", "#666666", "#bbbbbb", "#eeeeee"


def colour(label: int) -> str:
    return COLOURS[label % len(COLOURS)]


def marker(label: int) -> str:
    return MARKERS[label % len(MARKERS)]


def tint(label: int) -> str:
    """A class's colour, pale enough to lie behind its points.

    >>> colour(0), tint(0)
    ('#004488', '#c7d6e5')
    """
    return "#" + "".join(f"{round(255 - 0.22 * (255 - c)):02x}" for c in channels(colour(label)))


def ink_on(background: str) -> str:
    """Black or white, whichever is easier to read on this colour.

    >>> ink_on(colour(0)), ink_on(colour(1))
    ('white', 'black')
    """
    red, green, blue = (pow(channel / 255, 2.2) for channel in channels(background))
    return "black" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else "white"


def channels(code: str) -> bytes:
    return bytes.fromhex(code.removeprefix("#"))
