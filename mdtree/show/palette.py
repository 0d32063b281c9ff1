"""A colour and a marker for each class, the same in every diagram and plot.

The first seven colours are Okabe and Ito's and the rest are Paul Tol's, both chosen for readers
with colour blindness. They go dark, light, middling, so that the first few also differ in grey.
Colour is never the only sign: a diagram names each class, and a plot gives it a shape.
"""

COLOURS = [
    *["#0072b2", "#e69f00", "#009e73", "#f0e442", "#d55e00", "#56b4e9", "#cc79a7"],
    *["#332288", "#999933", "#882255", "#44aa99", "#117733", "#aa4499"],
]
MARKERS = "o^sDvPX*<>"  # with 13 colours, 130 classes pass before a pairing comes round again

INK, GREY, FAINT, PAPER = "#222222", "#666666", "#bbbbbb", "#eeeeee"


def colour(label: int) -> str:
    return COLOURS[label % len(COLOURS)]


def marker(label: int) -> str:
    return MARKERS[label % len(MARKERS)]


def tint(label: int) -> str:
    """A class's colour, pale enough to lie behind its points.

    >>> colour(0), tint(0)
    ('#0072b2', '#c7e0ee')
    """
    return "#" + "".join(f"{round(255 - 0.22 * (255 - c)):02x}" for c in channels(colour(label)))


def ink_on(background: str) -> str:
    """Black or white, whichever is easier to read on this colour.

    >>> ink_on(colour(0)), ink_on(colour(1))
    ('white', 'black')
    """
    red, green, blue = (pow(channel / 255, 2.2) for channel in channels(background))
    return "black" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "white"


def channels(code: str) -> bytes:
    return bytes.fromhex(code.removeprefix("#"))
