"""A different sheet for each student, which they fill in and which marks itself.

`fair_tables` draws each student's table. `questions`, `trees` and kinds/ ask about it on a `paper`,
which gives both the key and the marks. `sheet` and `page` write it out. `handouts` fills the
folder, `stored` remembers who has which table, and `marking` reads what the students hand in.
"""

from functools import cache
from importlib.resources import files


@cache
def template(name: str) -> str:
    """Return the text of a file in this folder, such as page.html."""
    return (files(__name__) / name).read_text(encoding="utf-8")
