"""The colour and the marker of each class, which are the same in every diagram and plot.

The colours are Paul Tol's, chosen for readers with colour blindness. The first three are dark,
light and medium, so they also differ when printed in grey. Colour is never the only sign of a
class: a diagram names each class, and a plot gives it a shape.
"""

from mdtree.data.schema import Schema

COLOURS = [
    *["#004488", "#ddaa33", "#bb5566"],
    *["#88ccee", "#117733", "#ee7733", "#aa4499", "#44aa99", "#882255", "#999933", "#ffaabb"],
]
MARKERS = "o^sDvPX*<>"  # with 11 colours, 110 classes each get their own colour and marker

INK, GREY, FAINT, PAPER, RED = "#222222", "#666666", "#bbbbbb", "#eeeeee", "#cc3311"


def class_colours(schema: Schema) -> list[str]:
    """Return the colour of each class of a schema. The order of the rows has no effect on it.

    >>> class_colours(Schema((), ("no", "yes"))), class_colours(Schema((), ("yes", "no")))
    (['#004488', '#ddaa33'], ['#ddaa33', '#004488'])
    """
    return [colour(rank) for rank in class_ranks(schema)]


def class_tints(schema: Schema) -> list[str]:
    """Return the pale colour of each class, to shade its regions with."""
    return [tint(code) for code in class_colours(schema)]


def class_ranks(schema: Schema) -> list[int]:
    """Return the place of each class in alphabetical order, which decides how it is drawn."""
    ranks = {name: rank for rank, name in enumerate(sorted(schema.classes, key=str))}
    return [ranks[name] for name in schema.classes]


def colour(rank: int) -> str:
    """Return a colour by its number. After the last colour, the list starts again."""
    return COLOURS[rank % len(COLOURS)]


def marker(rank: int) -> str:
    """Return one of matplotlib's marker shapes by its number."""
    return MARKERS[rank % len(MARKERS)]


def tint(code: str) -> str:
    """Return a pale form of a colour, to use behind points of that colour.

    >>> tint("#004488")
    '#c7d6e5'
    """
    return "#" + "".join(f"{round(255 - 0.22 * (255 - c)):02x}" for c in bytes.fromhex(code[1:]))


def ink_on(background: str) -> str:
    """Return black or white, whichever is easier to read on this colour.

    >>> ink_on(colour(0)), ink_on(colour(1))
    ('white', 'black')
    """
    red, green, blue = (pow(channel / 255, 2.2) for channel in bytes.fromhex(background[1:]))
    return "black" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else "white"
