"""A different sheet for each student, which they fill in and which marks itself.

1. `fair_tables` draws each student's table, and `further_rows` the rows to classify and prune with.
2. `questions`, `trees` and kinds/ are the solution to a sheet. They ask for each step on a `paper`,
   which becomes the key. Read `paper` first.
3. `sheet` lays out the questions, and `page` makes them a form to fill in. `handouts` fills the
   folder, and `stored` remembers who has which table.
4. `marking` runs the solution again, on a paper that holds a student's answers. `criteria` names
   the usual mistakes, and `search` grows the tree of a student who keeps making one.
"""

from functools import cache
from importlib.resources import files


@cache
def template(name: str) -> str:
    """Return the text of a file in this folder, such as page.html."""
    return (files(__name__) / name).read_text(encoding="utf-8")
